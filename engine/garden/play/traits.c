#include "garden/play/traits.h"

enum { COUNT_BITS = 6, LARGEST_NUMBER_TOLD = 7 };

/* The bits of the shape, after the count of conditions. */
enum { FIRST_OPERATOR = COUNT_BITS, USES_NOT = FIRST_OPERATOR + 3 };

typedef enum kind { COUNTS, PARITY, COMPARES, ORDERS, TOUCHES, ALIGNS, UNIVERSAL } kind;

/* After the three aspects. */
enum { BARE_SQUARES = ASPECTS, ANY_PIECES, SOME_PLACE };

/* Where each topic's bits begin. */
static const uint8_t starts[TOPICS + 1] = {0, 10, 17, 23, 35, 42, 51, 62};

static traits in_topic(topic which, uint64_t bits) {
    return bits << starts[which];
}

traits traits_on(topic which) {
    return (UINT64_C(1) << starts[which + 1]) - (UINT64_C(1) << starts[which]);
}

static unsigned kinds_of(const rule_node *node) {
    unsigned every = node->every ? 1U << UNIVERSAL : 0;
    if (!is_relation(node)) {
        return 1U << (is_count(node) ? COUNTS : is_parity(node) ? PARITY : COMPARES);
    }
    return node->keyword == IS         ? every
           : node->keyword <= BELOW    ? every | 1U << ORDERS
           : node->keyword == ADJACENT ? every | 1U << TOUCHES
                                       : every | 1U << ALIGNS;
}

static unsigned keyword_bit(keyword word) {
    return word <= AS_MANY                  ? 1U << word
           : word <= BELOW                  ? 1U << (LEFT_OF + (word - LEFT_OF) / 2)
           : word == ADJACENT || word == IS ? 0
                                            : 1U << (word - SAME_ROW + LEFT_OF + 2);
}

traits traits_of_condition(const rule_node *condition) {
    property_set words = thing_words(condition->subject | condition->object);
    unsigned places =
        (1U << thing_place(condition->subject) | 1U << thing_place(condition->object)) >> 1;
    unsigned aspects = places ? 1U << SOME_PLACE : 0;
    for (property_set rest = words; rest; rest &= rest - 1) {
        aspects |=
            1U << (first_word(rest) >= FEATURE ? ANY_PIECES : property_aspect(first_word(rest)));
    }
    unsigned number =
        condition->number > LARGEST_NUMBER_TOLD ? LARGEST_NUMBER_TOLD + 1 : condition->number;
    return in_topic(TOPIC_SHAPE, (condition->negations & 1U) << USES_NOT) |
           in_topic(TOPIC_KINDS, kinds_of(condition)) | in_topic(TOPIC_ASPECTS, aspects) |
           in_topic(TOPIC_WORDS, words) | in_topic(TOPIC_PLACES, places) |
           in_topic(TOPIC_NUMBERS, (unsigned)is_count(condition) << number) |
           in_topic(TOPIC_KEYWORDS, keyword_bit(condition->keyword));
}

traits traits_of_rule(const parlor_rule *rule) {
    traits all = 0;
    unsigned conditions = 0;
    for (const rule_node *node = rule->nodes; node < after(rule->nodes); node++) {
        conditions += !is_operator(node);
        all |= is_operator(node) ? 1U << (FIRST_OPERATOR + node->keyword - AND) |
                                       (node->negations & 1U) << USES_NOT
                                 : traits_of_condition(node);
    }
    return all | conditions;
}

/* What a hint calls one bit of a topic. Of the shape, only the operators are listed. */
static const char *item_name(topic which, unsigned bit) {
    static const char *const names[TOPICS][RULE_WORDS] = {
        [TOPIC_SHAPE] = {[FIRST_OPERATOR] = "\"and\"", "\"xor\"", "\"or\""},
        [TOPIC_KINDS] = {"how many there are of something", "odd and even",
                         "which of two things there are more of",
                         "which column or row things are in", "what touches what",
                         "what shares a row or a column", "what holds for every one of a kind"},
        [TOPIC_ASPECTS] = {"size", "colour", "type (Buddha, Plant or Stone)",
                           "squares without a feature (Water or Empty)",
                           "features or pieces of any sort",
                           "a part of the garden (such as its corners)"},
        [TOPIC_NUMBERS] = {"0", "1", "2", "3", "4", "5", "6", "7", "one above 7"},
        [TOPIC_KEYWORDS] = {"\"at least\"", "\"at most\"", "\"exactly\"", "\"odd\"", "\"even\"",
                            "\"more\"", "\"as many\"", "\"left of\" or \"right of\"",
                            "\"above\" or \"below\"", "\"same row\"", "\"same column\""},
    };
    return which == TOPIC_WORDS    ? property_name(bit)
           : which == TOPIC_PLACES ? place_name(bit + 1)
                                   : names[which][bit];
}

/* Adds the items whose bits are set, as "a", "a and b" or "a, b and c". */
static void add_list(topic which, unsigned chosen, buffer *out) {
    while (chosen) {
        buffer_add(out, item_name(which, (unsigned)__builtin_ctz(chosen)));
        chosen &= chosen - 1;
        buffer_add(out, !chosen ? "" : bits_in(chosen) == 1 ? " and " : ", ");
    }
}

static void tell_shape(unsigned bits, buffer *out) {
    unsigned conditions = bits & ((1U << COUNT_BITS) - 1);
    if (conditions > 1) {
        buffer_printf(out, "The rule has %u conditions, joined by ", conditions);
        add_list(TOPIC_SHAPE, bits & 7U << FIRST_OPERATOR, out);
    } else {
        buffer_add(out, "The rule is a single condition");
    }
    buffer_printf(out, ". It %s \"not\".", bits >> USES_NOT ? "uses" : "does not use");
}

void traits_tell(traits known, topic which, buffer *out) {
    static const struct {
        const char *before;
        const char *after;
        const char *if_none; /* every rule has some kind and some aspect */
    } wordings[TOPICS] = {
        [TOPIC_KINDS] = {"looks only at", ""},
        [TOPIC_ASPECTS] = {"speaks only of", ""},
        [TOPIC_WORDS] = {"names", ", and no other property", "names no property"},
        [TOPIC_PLACES] = {"names", ", and no other place", "names no place"},
        [TOPIC_NUMBERS] = {"names", ", and no other number", "names no number"},
        [TOPIC_KEYWORDS] = {"says", "", "neither counts nor speaks of rows or columns"},
    };
    unsigned bits = (unsigned)((known & traits_on(which)) >> starts[which]);
    if (which == TOPIC_SHAPE) {
        tell_shape(bits, out);
    } else if (bits) {
        buffer_printf(out, "The rule %s ", wordings[which].before);
        add_list(which, bits, out);
        buffer_printf(out, "%s.", wordings[which].after);
    } else {
        buffer_printf(out, "The rule %s.", wordings[which].if_none);
    }
}

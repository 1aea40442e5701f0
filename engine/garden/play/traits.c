#include "garden/play/traits.h"

enum { COUNT_BITS = 6, LARGEST_NUMBER_TOLD = 7 };

/* The bits of the shape, after the count of conditions. */
enum { FIRST_OPERATOR = COUNT_BITS, USES_NOT = FIRST_OPERATOR + 3 };

typedef enum kind { COUNTS, PARITY, COMPARES, ORDERS, TOUCHES, ALIGNS, UNIVERSAL, KINDS } kind;

/* After the three aspects. */
enum { BARE_SQUARES = ASPECTS, ANY_PIECES, SOME_PLACE };

static const char *const keywords[] = {
    "\"at least\"",
    "\"at most\"",
    "\"exactly\"",
    "\"odd\"",
    "\"even\"",
    "\"more\"",
    "\"as many\"",
    "\"left of\" or \"right of\"",
    "\"above\" or \"below\"",
    "\"same row\"",
    "\"same column\"",
};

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

/* Adds the items whose bits are set, as "a", "a and b" or "a, b and c". */
static void add_list(const char *const *items, unsigned chosen, buffer *out) {
    while (chosen) {
        buffer_add(out, items[__builtin_ctz(chosen)]);
        chosen &= chosen - 1;
        buffer_add(out, !chosen ? "" : bits_in(chosen) == 1 ? " and " : ", ");
    }
}

static void tell_shape(unsigned bits, buffer *out) {
    static const char *const operators[] = {"\"and\"", "\"xor\"", "\"or\""};
    unsigned conditions = bits & ((1U << COUNT_BITS) - 1);
    if (conditions > 1) {
        buffer_printf(out, "The rule has %u conditions, joined by ", conditions);
        add_list(operators, bits >> FIRST_OPERATOR & 7, out);
    } else {
        buffer_add(out, "The rule is a single condition");
    }
    buffer_printf(out, ". It %s \"not\".", bits >> USES_NOT ? "uses" : "does not use");
}

static void tell_kinds(unsigned bits, buffer *out) {
    static const char *const kinds[KINDS] = {
        "how many there are of something",
        "odd and even",
        "which of two things there are more of",
        "which column or row things are in",
        "what touches what",
        "what shares a row or a column",
        "what holds for every one of a kind",
    };
    buffer_add(out, "The rule looks only at ");
    add_list(kinds, bits, out);
    buffer_add_char(out, '.');
}

static void tell_aspects(unsigned bits, buffer *out) {
    static const char *const aspects[] = {
        "size",
        "colour",
        "type (Buddha, Plant or Stone)",
        "squares without a feature (Water or Empty)",
        "features or pieces of any sort",
        "a part of the garden (such as its corners)",
    };
    buffer_add(out, "The rule speaks only of ");
    add_list(aspects, bits, out);
    buffer_add_char(out, '.');
}

void traits_tell(traits known, topic which, buffer *out) {
    static const char *const numbers[] = {"0", "1", "2", "3", "4", "5", "6", "7", "one above 7"};
    static const char *const nouns[TOPICS] = {[TOPIC_WORDS] = "property", "place", "number"};
    unsigned bits = (unsigned)((known & traits_on(which)) >> starts[which]);
    if (which <= TOPIC_ASPECTS) {
        (which == TOPIC_SHAPE   ? tell_shape
         : which == TOPIC_KINDS ? tell_kinds
                                : tell_aspects)(bits, out);
        return;
    }
    if (which == TOPIC_KEYWORDS) {
        buffer_add(out, bits ? "The rule says "
                             : "The rule neither counts nor speaks of rows or columns");
        add_list(keywords, bits, out);
        buffer_add_char(out, '.');
        return;
    }
    const char *names[RULE_WORDS];
    for (unsigned i = 0; i < RULE_WORDS; i++) {
        names[i] = which == TOPIC_WORDS || i + 1 >= PLACES ? property_name(i) : place_name(i + 1);
    }
    buffer_add(out, "The rule names ");
    add_list(which == TOPIC_NUMBERS ? numbers : names, bits, out);
    buffer_printf(out, bits ? ", and no other %s." : "no %s.", nouns[which]);
}

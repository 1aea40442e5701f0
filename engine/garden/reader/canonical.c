/*     run       = operand { ("and" | "xor" | "or") operand }
 *     operand   = "not" operand | "(" run ")" | condition
 *     condition = ("atleast" | "atmost" | "exactly") number thing | ("odd" | "even") thing
 *               | "more" thing "than" thing | "asmany" thing "as" thing
 *               | ["every"] thing relation thing | "every" thing "is" (description | "in" place)
 *     thing     = description ["in" place]
 *
 * A run is read flat, and then grouped: `and` binds most tightly, then `xor`, then `or`.
 *
 * Depth is what the printed form will have, in which brackets that only restate the precedence do
 * not count. So whatever is accepted is accepted again when it has been printed. */
#include "garden/reader/canonical.h"

#include <string.h>

#include "base/fail.h"
#include "common/utf8.h"

typedef struct parser {
    const char *text;
    const char *start; /* of the next word, number or sign */
    const char *end;
    parlor_error *error;
    bool is_past_limit;

    rule_node *nodes;
    size_t node_count;
    unsigned condition_count;
    unsigned open;          /* the brackets and `not`s around the next word */
    const char *first_deep; /* the first of them past the limit */
} parser;

/* Words */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static void advance(parser *state) {
    const char *start = state->start = utf8_skip_space(state->end);
    state->end = is_digit(*start) ? start + strspn(start, "0123456789") : garden_word_end(start);
    state->end += state->end == start && *start;
}

static bool skip(parser *state, const char *word) {
    bool found = (*state->start | 0x20) == (*word | 0x20) &&
                 spelling_matches(state->start, (size_t)(state->end - state->start), word);
    if (found) {
        advance(state);
    }
    return found;
}

static bool skip_keyword(parser *state, keyword first, keyword last, uint8_t *found) {
    for (keyword each = first; each <= last; each++) {
        if (skip(state, rule_keyword_name(each))) {
            *found = (uint8_t)each;
            return true;
        }
    }
    return false;
}

/* Conditions */

static bool read_number(parser *state, uint8_t *number) {
    unsigned value = 0;
    for (const char *at = state->start; is_digit(*at) && value <= RULE_LARGEST_NUMBER; at++) {
        value = 10 * value + (unsigned)(*at - '0');
    }
    *number = (uint8_t)value;
    bool found = is_digit(*state->start) && value <= RULE_LARGEST_NUMBER;
    advance(state);
    return found;
}

static bool read_description(parser *state, thing *read) {
    property_set words = 0;
    for (property each = 0; each < RULE_WORDS;) {
        if (!skip(state, property_name(each))) {
            each++;
        } else if (description_add(&words, each)) {
            each = 0;
        } else {
            return false;
        }
    }
    *read = thing_of(words, ANYWHERE);
    return words != 0;
}

static bool read_place(parser *state, thing *placed) {
    for (place each = CORNER; each < PLACES; each++) {
        if (skip(state, place_name(each))) {
            *placed = thing_of(*placed, each);
            return true;
        }
    }
    return false;
}

static bool read_thing(parser *state, thing *read) {
    return read_description(state, read) && (!skip(state, "in") || read_place(state, read));
}

static bool read_condition(parser *state, rule_node *node) {
    *node = (rule_node){.extent = 1};
    if (skip_keyword(state, AT_LEAST, AS_MANY, &node->keyword)) {
        return (!is_count(node) || read_number(state, &node->number)) &&
               read_thing(state, &node->subject) &&
               (!is_comparison(node) || (skip(state, node->keyword == MORE ? "than" : "as") &&
                                         read_thing(state, &node->object)));
    }
    node->every = skip(state, "every");
    if (!read_thing(state, &node->subject) ||
        !skip_keyword(state, LEFT_OF, node->every ? IS : SAME_COLUMN, &node->keyword)) {
        return false;
    }
    return node->keyword != IS ? read_thing(state, &node->object)
           : skip(state, "in") ? read_place(state, &node->object)
                               : read_description(state, &node->object);
}

/* Grouping */

/* A part of the rule that has been read. */
typedef struct part {
    uint8_t depth;
    bool is_bracket;
    uint8_t joiner; /* what joins it to the part before */
} part;

static uint8_t deeper(unsigned depth) {
    return (uint8_t)(depth < UINT8_MAX ? depth + 1 : depth);
}

/* Puts `count` parts, whose nodes start at `root`, under one operator. */
static part join(parser *state, size_t root, const part *parts, unsigned count, keyword joiner) {
    part joined = {.joiner = parts[0].joiner};
    rule_node *node = &state->nodes[root];
    for (unsigned i = 0; i < count; i++) {
        bool is_bare_operator = is_operator(node) && node->negations == 0;
        bool restates_precedence =
            parts[i].is_bracket && is_bare_operator && node->keyword < joiner;
        uint8_t depth = (uint8_t)(parts[i].depth - restates_precedence);
        joined.depth = depth > joined.depth ? depth : joined.depth;
        size_t extent = node->extent;
        if (is_bare_operator && node->keyword == joiner) {
            size_t later = --state->node_count - (size_t)(node - state->nodes);
            memmove(node, node + 1, later * sizeof *node);
            extent--;
        }
        node += extent;
    }
    size_t extent = (size_t)(node - &state->nodes[root]) + 1;
    node = &state->nodes[root];
    memmove(node + 1, node, (state->node_count++ - root) * sizeof *node);
    *node = (rule_node){.keyword = (uint8_t)joiner, .extent = (uint8_t)extent};
    return joined;
}

static part group(parser *state, size_t first_root, part *parts, unsigned count) {
    for (keyword joiner = AND; count > 1; joiner++) {
        unsigned kept = 0;
        size_t root = first_root;
        for (unsigned first = 0, end = 1; first < count; first = end++) {
            while (end < count && parts[end].joiner == joiner) {
                end++;
            }
            parts[kept++] = end - first == 1
                                ? parts[first]
                                : join(state, root, &parts[first], end - first, joiner);
            root += state->nodes[root].extent;
        }
        count = kept;
    }
    return parts[0];
}

/* Runs */

static bool refuse_past_limit(parser *state, const char *start, const char *verb, int limit,
                              const char *units) {
    const char *end = garden_word_end(start);
    parlor_span span = span_within(state->text, start, end + (end == start && *start));
    error_set(state->error, PARLOR_BAD_RULE, &span, "A rule may %s %d %s and no more; simplify it.",
              verb, limit, units);
    state->is_past_limit = true;
    return false;
}

static bool refuse_depth(parser *state) {
    return refuse_past_limit(state, state->first_deep ? state->first_deep : state->start,
                             "nest brackets and \"not\"", PARLOR_RULE_MAX_DEPTH, "deep");
}

static bool read_run(parser *state, part *whole);

static bool read_operand(parser *state, part *read) {
    const char *start = state->start;
    size_t root = state->node_count;
    bool is_bracket = skip(state, "(");
    *read = (part){0};
    if (!is_bracket && !skip(state, "not")) {
        return ++state->condition_count > PARLOR_RULE_MAX_ATOMS
                   ? refuse_past_limit(state, start, "have", PARLOR_RULE_MAX_ATOMS, "conditions")
                   : read_condition(state, &state->nodes[state->node_count++]);
    }
    if (++state->open > PARLOR_RULE_MAX_DEPTH && !state->first_deep) {
        state->first_deep = start;
    }
    if (state->open > PARLOR_RULE_MAX_DEPTH + PARLOR_RULE_MAX_ATOMS) {
        return refuse_depth(state);
    }
    if (!(is_bracket ? read_run(state, read) && skip(state, ")") : read_operand(state, read))) {
        return false;
    }
    state->open--;
    if (!is_bracket) {
        state->nodes[root].negations = deeper(state->nodes[root].negations);
    }
    *read = (part){deeper(read->depth), is_bracket};
    return true;
}

static bool read_run(parser *state, part *whole) {
    size_t root = state->node_count;
    part parts[PARLOR_RULE_MAX_ATOMS];
    unsigned count = 0;
    uint8_t joiner = 0;
    do {
        part operand;
        if (!read_operand(state, &operand)) {
            return false;
        }
        operand.joiner = joiner;
        parts[count++] = operand;
    } while (skip_keyword(state, AND, OR, &joiner));
    *whole = group(state, root, parts, count);
    return true;
}

canonical_result read_canonical(const char *text, parlor_rule *rule, parlor_error *error) {
    parser state = {.text = text, .end = text, .error = error, .nodes = rule->nodes};
    part whole;
    advance(&state);
    bool is_read = read_run(&state, &whole);
    skip(&state, ".");
    if (is_read && !*state.start &&
        (whole.depth <= PARLOR_RULE_MAX_DEPTH || refuse_depth(&state))) {
        return CANONICAL;
    }
    return state.is_past_limit ? CANONICAL_PAST_LIMIT : NOT_CANONICAL;
}

/* Reading a rule's operators, brackets and lists.
 *
 *     run     = operand { joiner operand }
 *     operand = "not" operand | "(" run ")" | heading label run { ";" label run } | condition
 *
 * A run is read flat, and then grouped: `and` binds most tightly, then `xor`, then `or`. Everyday
 * wordings such as "either ... or" and "but" have no precedence that people agree on, so a run that
 * has one must have only one operator.
 *
 * Depth is what the canonical form will have, in which brackets that only restate the precedence do
 * not count. So whatever is accepted is accepted again when it has been printed. */
#include <string.h>

#include "base/fail.h"
#include "garden/reader/rule_reader.h"

typedef struct parser {
    rule_reader *reader;
    rule_node *nodes;
    size_t node_count;
    unsigned condition_count;
    unsigned open;         /* the brackets, lists and `not`s around the token */
    unsigned lists;        /* how many of those are lists */
    rule_token first_deep; /* the first of them past the limit */
} parser;

/* A part of the rule that has been read. */
typedef struct part {
    uint8_t depth;
    bool is_bracket;
    uint8_t joiner; /* what joins it to the part before */
} part;

typedef struct run {
    size_t root; /* where its nodes start */
    part parts[PARLOR_RULE_MAX_ATOMS];
    unsigned count;
    rule_token everyday; /* the first wording that needs the run to have one operator, if any */
    bool is_negated;
} run;

static bool parse_run(parser *state, part *whole);

static bool refuse_past_limit(parser *state, rule_token token, const char *verb, int limit,
                              const char *units) {
    refuse_span(state->reader, token.start, token.end,
                "A rule may %s %d %s and no more; simplify it.", verb, limit, units);
    return false;
}

static bool refuse_depth(parser *state) {
    rule_token token = state->first_deep.start ? state->first_deep : state->reader->token;
    return refuse_past_limit(state, token, "nest brackets and \"not\"", PARLOR_RULE_MAX_DEPTH,
                             "deep");
}

static bool refuse_wording(parser *state, rule_token token, const char *reason) {
    refuse_span(state->reader, token.start, token.end, "\"%.*s\" %s.",
                garden_quoted_length(token.start, token.end), token.start, reason);
    return false;
}

/* Grouping */

static uint8_t deeper(unsigned depth, unsigned more) {
    return (uint8_t)(depth + more < UINT8_MAX ? depth + more : UINT8_MAX);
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

static part group(parser *state, run *read) {
    for (keyword joiner = AND; read->count > 1; joiner++) {
        unsigned kept = 0;
        size_t root = read->root;
        for (unsigned first = 0, end = 1; first < read->count; first = end++) {
            while (end < read->count && read->parts[end].joiner == joiner) {
                end++;
            }
            read->parts[kept++] = end - first == 1
                                      ? read->parts[first]
                                      : join(state, root, &read->parts[first], end - first, joiner);
            root += state->nodes[root].extent;
        }
        read->count = kept;
    }
    part whole = read->parts[0];
    if (read->is_negated) {
        state->nodes[read->root].negations++;
        whole.depth = deeper(whole.depth, 2);
    }
    return whole;
}

/* Operands */

static bool parse_condition(parser *state, part *read) {
    if (++state->condition_count > PARLOR_RULE_MAX_ATOMS) {
        return refuse_past_limit(state, state->reader->token, "have", PARLOR_RULE_MAX_ATOMS,
                                 "conditions");
    }
    rule_node *node = &state->nodes[state->node_count++];
    bool sound = read_condition(state->reader, node);
    *read = (part){.depth = sound ? node->negations : 0};
    return sound;
}

/* Whether the label of another item of the innermost list comes next. */
static bool list_goes_on(const parser *state) {
    rule_token label = peek(state->reader);
    return stands_at(state->reader, TOKEN_SEMICOLON) && label.kind == TOKEN_LABEL &&
           label.value == state->lists;
}

static bool parse_list(parser *state, rule_token heading, part *whole) {
    run list = {.root = state->node_count, .is_negated = heading.value & HEADING_NEGATED};
    state->lists++;
    do {
        part item;
        if (!take(state->reader, TOKEN_LABEL, "the first item's number, such as \"(1)\"") ||
            !parse_run(state, &item)) {
            return false;
        }
        item.joiner = (uint8_t)(heading.value & ~(unsigned)(HEADING_NEGATED | HEADING_OF_TWO));
        list.parts[list.count++] = item;
    } while (list_goes_on(state) && skip(state->reader, TOKEN_SEMICOLON));
    state->lists--;
    if (list.count < 2 || (heading.value & HEADING_OF_TWO && list.count > 2)) {
        return refuse_wording(state, heading, "does not fit the number of items after it");
    }
    for (unsigned i = 0; i < list.count; i++) {
        list.parts[i].depth = deeper(list.parts[i].depth, !list.is_negated);
    }
    *whole = group(state, &list);
    return true;
}

static bool parse_operand(parser *state, part *read) {
    rule_reader *reader = state->reader;
    rule_token first = reader->token;
    if (first.kind != TOKEN_NOT && first.kind != TOKEN_OPEN && first.kind != TOKEN_HEADING) {
        return parse_condition(state, read);
    }
    if (++state->open > PARLOR_RULE_MAX_DEPTH && !state->first_deep.start) {
        state->first_deep = first;
    }
    if (state->open > PARLOR_RULE_MAX_DEPTH + PARLOR_RULE_MAX_ATOMS) {
        return refuse_depth(state);
    }
    size_t root = state->node_count;
    *read = (part){0};
    advance(reader);
    bool sound = first.kind == TOKEN_HEADING ? parse_list(state, first, read)
                 : first.kind == TOKEN_NOT
                     ? parse_operand(state, read)
                     : parse_run(state, read) &&
                           take(reader, TOKEN_CLOSE,
                                "\"and\", \"or\", \"xor\", or \")\" to close the bracket");
    if (!sound) {
        return false;
    }
    state->open--;
    state->nodes[root].negations = deeper(state->nodes[root].negations, first.kind == TOKEN_NOT);
    *read = (part){deeper(read->depth, first.kind != TOKEN_HEADING), first.kind == TOKEN_OPEN};
    return true;
}

/* Runs */

static void note_everyday(run *read, rule_token token) {
    read->everyday = read->everyday.start ? read->everyday : token;
}

static bool ends_run(rule_token token) {
    return token.kind == TOKEN_END || token.kind == TOKEN_CLOSE || token.kind == TOKEN_SEMICOLON ||
           token.kind == TOKEN_FULL_STOP;
}

/* Reads what may stand between an operand and its joiner: a comma, "or both", "but not both". */
static bool parse_afterthought(parser *state, run *read) {
    rule_reader *reader = state->reader;
    if (stands_at(reader, TOKEN_COMMA) && !ends_run(peek(reader))) {
        rule_token_kind next = peek(reader).kind;
        if (next == TOKEN_OPERATOR || (next >= TOKEN_BUT && next <= TOKEN_BUT_NOT_BOTH)) {
            note_everyday(read, reader->token);
            advance(reader);
        }
    }
    rule_token token = reader->token;
    part *last = &read->parts[read->count - 1];
    bool follows_or = read->count > 1 && last->joiner == OR && !read->is_negated;
    if (token.kind == TOKEN_BUT_NOT_BOTH) {
        advance(reader);
        note_everyday(read, token);
        last->joiner = XOR;
        return follows_or ||
               refuse_wording(state, token, "belongs after two conditions and an \"or\"");
    }
    if (follows_or && token.kind == TOKEN_OPERATOR && token.value == OR) {
        rule_token both = peek(reader);
        if (both.kind == TOKEN_PAIR && both.value == BOTH_AND &&
            ends_run(rule_token_read(both.end))) {
            note_everyday(read, both);
            advance(reader);
            advance(reader);
        }
    }
    return true;
}

/* Reads the second word of a pair, if `opening` was the first. */
static bool expect_second_word(parser *state, rule_token opening) {
    static const char *const names[] = {"\"and\"", "\"or\"", "\"and\"", "\"nor\""};
    rule_token token = state->reader->token;
    bool is_due = opening.value == NEITHER_NOR
                      ? token.kind == TOKEN_NOR
                      : token.kind == TOKEN_OPERATOR &&
                            token.value == (opening.value == EITHER_OR ? OR : AND);
    return is_due || expected(state->reader, names[opening.value]);
}

static bool has_one_operator(const run *read) {
    for (unsigned i = 2; i < read->count; i++) {
        if (read->parts[i].joiner != read->parts[1].joiner || read->is_negated) {
            return false;
        }
    }
    return true;
}

static bool parse_run(parser *state, part *whole) {
    rule_reader *reader = state->reader;
    run read = {.root = state->node_count};
    for (uint8_t joiner = 0;; advance(reader)) {
        rule_token opening = reader->token;
        bool is_pair = skip(reader, TOKEN_PAIR);
        if (is_pair) {
            note_everyday(&read, opening);
            read.is_negated |= opening.value >= NOT_BOTH_AND;
        }
        part operand;
        if (!parse_operand(state, &operand)) {
            return false;
        }
        operand.joiner = joiner;
        read.parts[read.count++] = operand;
        if (!parse_afterthought(state, &read) || (is_pair && !expect_second_word(state, opening))) {
            return false;
        }
        if (stands_at(reader, TOKEN_BUT)) {
            note_everyday(&read, reader->token);
        } else if (!stands_at(reader, TOKEN_OPERATOR) && !is_pair) {
            break;
        }
        joiner = (uint8_t)reader->token.value;
    }
    if (read.everyday.start && !has_one_operator(&read)) {
        return refuse_wording(state, read.everyday,
                              "stands beside another operator, so it is not clear what it joins. "
                              "Add brackets");
    }
    *whole = group(state, &read);
    return true;
}

bool read_rule(rule_reader *reader, parlor_rule *rule) {
    parser state = {.reader = reader, .nodes = rule->nodes};
    reader->token = rule_token_read(reader->text);
    skip(reader, TOKEN_PREAMBLE);
    part whole;
    if (!parse_run(&state, &whole)) {
        return false;
    }
    bool has_stopped = skip(reader, TOKEN_FULL_STOP);
    return take(reader, TOKEN_END,
                has_stopped ? "nothing after the full stop"
                            : "\"and\", \"or\", \"xor\" or the end of the rule") &&
           (whole.depth <= PARLOR_RULE_MAX_DEPTH || refuse_depth(&state));
}

/* Reading a rule, by recursive descent. Each function returns false once the error is filled in.
 *
 *     rule  = xor { "or" xor }           xor   = and { "xor" and }
 *     and   = unary { "and" unary }      unary = "not" unary | "(" rule ")" | atom
 *
 * Brackets that only restate the precedence do not count towards the limit on depth. The canonical
 * form adds just those, so whatever is accepted is accepted again when it has been printed. */
#include <string.h>

#include "base/fail.h"
#include "garden/rule_token.h"

#define A_PROPERTY                                                                                 \
    "a property: Small, Large, White, Black, Grey, Buddha, Plant, Stone, Water or Empty"

typedef struct parser {
    const char *text;
    rule_token token;
    parlor_rule rule;
    size_t node_count;
    unsigned atom_count;
    unsigned open;         /* the brackets and `not`s around the token */
    rule_token first_deep; /* the first of them past the limit */
    parlor_error *error;
} parser;

/* How a part of the rule was nested. */
typedef struct nesting {
    unsigned depth;
    bool is_bracket;
} nesting;

static bool parse_run(parser *reader, keyword joiner, nesting *nested);

static void advance(parser *reader) {
    reader->token = rule_token_read(reader->token.end);
}

static bool expect(parser *reader, unsigned kinds, const char *wanted) {
    if (!(reader->token.kind & kinds)) {
        rule_token_blame(reader->text, reader->token, kinds, wanted, reader->error);
        return false;
    }
    return true;
}

static bool take(parser *reader, rule_token_kind kind, const char *wanted, uint8_t *value) {
    if (!expect(reader, kind, wanted)) {
        return false;
    }
    *value = (uint8_t)reader->token.value;
    advance(reader);
    /* "Black Stone" is the commonest slip, and deserves more than what was expected next. */
    return kind != TOKEN_PROPERTY || reader->token.kind != TOKEN_PROPERTY ||
           expect(reader, TOKEN_UNKNOWN,
                  "a keyword: a count, and each side of a relation, names just one property");
}

static bool refuse_past_limit(parser *reader, rule_token token, const char *verb, int limit,
                              const char *units) {
    parlor_span span = span_within(reader->text, token.start, token.end);
    error_set(reader->error, PARLOR_BAD_RULE, &span,
              "A rule may %s %d %s and no more; simplify it.", verb, limit, units);
    return false;
}

static bool refuse_depth(parser *reader) {
    return refuse_past_limit(reader, reader->first_deep, "nest brackets and \"not\"",
                             PARLOR_RULE_MAX_DEPTH, "deep");
}

static bool parse_atom(parser *reader) {
    if (++reader->atom_count > PARLOR_RULE_MAX_ATOMS) {
        return refuse_past_limit(reader, reader->token, "have", PARLOR_RULE_MAX_ATOMS,
                                 "atoms (counts and relations)");
    }
    rule_node *node = &reader->rule.nodes[reader->node_count++];
    *node = (rule_node){.extent = 1};
    if (reader->token.kind == TOKEN_COMPARISON) {
        return take(reader, TOKEN_COMPARISON, "a comparison", &node->keyword) &&
               take(reader, TOKEN_NUMBER, "a whole number from 0 to 99, in digits",
                    &node->number) &&
               take(reader, TOKEN_PROPERTY, A_PROPERTY, &node->property);
    }
    return take(reader, TOKEN_PROPERTY, A_PROPERTY, &node->property) &&
           take(reader, TOKEN_RELATION, "a relation: leftof, rightof, above, below or adjacent",
                &node->keyword) &&
           take(reader, TOKEN_PROPERTY, A_PROPERTY, &node->other);
}

static bool parse_unary(parser *reader, nesting *nested) {
    if (!expect(reader, TOKEN_COMPARISON | TOKEN_PROPERTY | TOKEN_NOT | TOKEN_OPEN,
                "a count such as \"atleast 2 Stone\", a relation such as \"Black leftof Grey\", "
                "\"not\" or \"(\"")) {
        return false;
    }
    if (reader->token.kind & (TOKEN_COMPARISON | TOKEN_PROPERTY)) {
        *nested = (nesting){0};
        return parse_atom(reader);
    }
    if (++reader->open > PARLOR_RULE_MAX_DEPTH && !reader->first_deep.start) {
        reader->first_deep = reader->token;
    }
    if (reader->open > PARLOR_RULE_MAX_DEPTH + PARLOR_RULE_MAX_ATOMS) {
        return refuse_depth(reader);
    }
    size_t root = reader->node_count;
    bool is_bracket = reader->token.kind == TOKEN_OPEN;
    advance(reader);
    if (is_bracket) {
        if (!parse_run(reader, OR, nested) ||
            !expect(reader, TOKEN_OPERATOR | TOKEN_CLOSE,
                    "\"and\", \"or\", \"xor\", or \")\" to close the bracket")) {
            return false;
        }
        advance(reader);
    } else {
        if (!parse_unary(reader, nested)) {
            return false;
        }
        reader->rule.nodes[root].negations++;
    }
    reader->open--;
    *nested = (nesting){nested->depth + 1, is_bracket};
    return true;
}

static bool parse_operand(parser *reader, keyword joiner, nesting *nested) {
    return joiner == AND ? parse_unary(reader, nested) : parse_run(reader, joiner - 1, nested);
}

static bool stands_at(const parser *reader, keyword joiner) {
    return reader->token.kind == TOKEN_OPERATOR && reader->token.value == joiner;
}

/* Makes the last part read, which starts at `root`, an operand of `joiner`; returns its depth. */
static unsigned adopt(parser *reader, size_t root, keyword joiner, nesting nested) {
    rule_node *node = &reader->rule.nodes[root];
    bool is_bare_operator = is_operator(node) && node->negations == 0;
    bool restates_precedence = nested.is_bracket && is_bare_operator && node->keyword < joiner;
    if (is_bare_operator && node->keyword == joiner) {
        memmove(node, node + 1, (--reader->node_count - root) * sizeof *node);
    }
    return nested.depth - restates_precedence;
}

static bool parse_run(parser *reader, keyword joiner, nesting *nested) {
    size_t root = reader->node_count;
    if (!parse_operand(reader, joiner, nested)) {
        return false;
    }
    if (!stands_at(reader, joiner)) {
        return true;
    }
    unsigned deepest = adopt(reader, root, joiner, *nested);
    while (stands_at(reader, joiner)) {
        advance(reader);
        size_t operand = reader->node_count;
        if (!parse_operand(reader, joiner, nested)) {
            return false;
        }
        unsigned depth = adopt(reader, operand, joiner, *nested);
        deepest = depth > deepest ? depth : deepest;
    }
    rule_node *node = &reader->rule.nodes[root];
    memmove(node + 1, node, (reader->node_count++ - root) * sizeof *node);
    *node = (rule_node){.keyword = (uint8_t)joiner, .extent = (uint8_t)(reader->node_count - root)};
    *nested = (nesting){.depth = deepest};
    return true;
}

parlor_status parlor_rule_parse(const char *text, parlor_rule **rule, parlor_error *error) {
    parser reader = {.text = text, .token = rule_token_read(text), .error = error};
    nesting nested = {0};
    bool parsed = parse_run(&reader, OR, &nested) &&
                  expect(&reader, TOKEN_OPERATOR | TOKEN_END,
                         "\"and\", \"or\", \"xor\" or the end of the rule") &&
                  (nested.depth <= PARLOR_RULE_MAX_DEPTH || refuse_depth(&reader));
    *rule = NULL;
    return parsed ? rule_copy(&reader.rule, rule, error) : PARLOR_BAD_RULE;
}

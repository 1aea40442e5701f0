/* Operators, loosest first:
 *
 *     disjunction = conjunction { "or" conjunction }
 *     conjunction = comparison { "and" comparison }
 *     comparison  = sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum ]
 *     sum         = product { ("+" | "-") product }
 *     product     = signed { ("*" | "/" | "%") signed }
 *     signed      = ("-" | "+") signed | term [ "^" signed ] */
#include <string.h>

#include "common/array.h"
#include "parser/parser.h"

static const dice_spelled_op sums[] = {{"+", DICE_ADD}, {"-", DICE_SUBTRACT}};
static const dice_spelled_op products[] = {
    {"*", DICE_MULTIPLY},
    {FOLDED_TIMES, DICE_MULTIPLY},
    {"/", DICE_DIVIDE},
    {"%", DICE_REMAINDER},
};

/* Whether digits are next that a minus before them joins. Only so can -2147483648 be written. */
static bool sees_bare_digits(dice_scanner ahead) {
    if (!folded_is_digit(scanner_peek(&ahead)) || dice_sees_decimal(&ahead)) {
        return false;
    }
    ahead.at = scanner_next_span(&ahead).end;
    const char *label_end = scanner_sees(&ahead, "[") ? strchr(ahead.folded + ahead.at, ']') : NULL;
    if (label_end) {
        ahead.at = (size_t)(label_end - ahead.folded) + 1;
    }
    return !scanner_sees(&ahead, "d") && !scanner_sees(&ahead, "of") &&
           !scanner_sees(&ahead, "^") && !scanner_sees(&ahead, "**");
}

static bool read_signed(dice_parser *parser);

/* What follows a unary minus. */
static bool read_negated(dice_parser *parser) {
    size_t start = parser->scanner.at - 1;
    if (sees_bare_digits(parser->scanner)) {
        int32_t value = dice_take_digits(parser, start, true);
        parlor_span span = span_since(parser, start);
        uint32_t node = dice_add_number(parser, value, span);
        bool ok = dice_read_label(parser, span);
        parser->last = (dice_last_term){span, parser->scanner.at, node};
        return ok;
    }
    uint32_t first = parser->tree->node_count;
    if (!read_signed(parser)) {
        return false;
    }
    uint32_t operand = dice_root(parser->tree);
    dice_add_node(parser, DICE_NEGATE, first, span_since(parser, start))->left = operand;
    return true;
}

static bool read_signed(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    if (scanner_take(scanner, "-")) {
        return dice_descend(parser, read_negated);
    }
    if (scanner_take(scanner, "+")) {
        parser->expression->has_plus_sign = true;
        return dice_descend(parser, read_signed);
    }
    if (!dice_read_term(parser)) {
        return false;
    }
    if (scanner_take(scanner, "^") || scanner_take(scanner, "**")) {
        if (!dice_descend(parser, read_signed)) {
            return false;
        }
        dice_join(parser, DICE_POWER, start);
    }
    return true;
}

/* One or more of what `read` reads, joined from the left. */
static bool read_run(dice_parser *parser, bool (*read)(dice_parser *),
                     const dice_spelled_op *spellings, size_t count) {
    size_t start = scanner_next(&parser->scanner);
    if (!read(parser)) {
        return false;
    }
    for (dice_op op; dice_take_op(&parser->scanner, spellings, count, &op);) {
        if (!read(parser)) {
            return false;
        }
        dice_join(parser, op, start);
    }
    return true;
}

static bool read_product(dice_parser *parser) {
    return read_run(parser, read_signed, products, COUNT_OF(products));
}

static bool read_sum(dice_parser *parser) {
    return read_run(parser, read_product, sums, COUNT_OF(sums));
}

/* Elsewhere a test after dice counts those that pass, and `>` may include its number. Every
 * reading agrees only on one plain die, alone on the left of `>=` or `<=`. */
static bool is_clear_after_pool(const dice_parser *parser, dice_op test) {
    const dice_tree *tree = parser->tree;
    const dice_pool *pool = dice_last_pool(parser);
    return (test == DICE_AT_LEAST || test == DICE_AT_MOST) &&
           parser->last.node == dice_root(tree) && pool->source == SOURCE_DICE &&
           pool->clause_count == 0 && tree->nodes[pool->count].op == DICE_NUMBER &&
           tree->nodes[pool->count].value == 1;
}

static bool read_comparison(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    if (!read_sum(parser)) {
        return false;
    }
    bool follows_pool = dice_follows_term(parser) && parser->last.is_pool;
    size_t symbol = scanner_next(scanner);
    dice_op test;
    if (!dice_take_comparison(scanner, &test)) {
        return true;
    }
    if (follows_pool &&
        (!is_clear_after_pool(parser, test) || dice_sees_more_after_successes(parser))) {
        return dice_refuse_test_after_pool(parser, start, span_since(parser, symbol));
    }
    if (test == DICE_EQUAL && !scanner_has(scanner, symbol, "==")) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Compare two values with `==`, `<=` or `>=`. To name a value, write "
                      "`let {x} = 1d6; {x}` or `{x}@(1d6)`.");
    }
    if (!read_sum(parser)) {
        return false;
    }
    dice_join(parser, test, start);
    symbol = scanner_next(scanner);
    if (dice_take_comparison(scanner, &test)) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Comparisons do not chain. For a value between two others, write "
                      "`1 < {x}@(3d6) and {x} < 9`; to compare a result, bracket it.");
    }
    return true;
}

static bool read_conjunction(dice_parser *parser) {
    return read_run(parser, read_comparison, &(dice_spelled_op){"and", DICE_AND}, 1);
}

bool dice_read_disjunction(dice_parser *parser) {
    return read_run(parser, read_conjunction, &(dice_spelled_op){"or", DICE_OR}, 1);
}

/* Operators, loosest first:
 *
 *     comparison = sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum ]
 *     sum        = product { ("+" | "-") product }
 *     product    = signed { ("*" | "/" | "%") signed }
 *     signed     = "-" signed | term [ "^" signed ] */
#include <string.h>

#include "common/array.h"
#include "language/parser.h"

static const dice_spelled_op comparisons[] = {
    {"==", DICE_EQUAL},    {"=", DICE_EQUAL},
    {"!=", DICE_UNEQUAL},  {FOLDED_UNEQUAL, DICE_UNEQUAL},
    {"<=", DICE_AT_MOST},  {FOLDED_AT_MOST, DICE_AT_MOST},
    {">=", DICE_AT_LEAST}, {FOLDED_AT_LEAST, DICE_AT_LEAST},
    {"<", DICE_LESS},      {">", DICE_GREATER},
};
static const dice_spelled_op sums[] = {{"+", DICE_ADD}, {"-", DICE_SUBTRACT}};
static const dice_spelled_op products[] = {
    {"*", DICE_MULTIPLY},
    {FOLDED_TIMES, DICE_MULTIPLY},
    {"/", DICE_DIVIDE},
    {"%", DICE_REMAINDER},
};

bool dice_take_op(dice_scanner *scanner, const dice_spelled_op *table, size_t count, dice_op *op) {
    for (size_t i = 0; i < count; i++) {
        if (scanner_take(scanner, table[i].symbol)) {
            *op = table[i].op;
            return true;
        }
    }
    return false;
}

bool dice_take_comparison(dice_scanner *scanner, dice_op *test) {
    return dice_take_op(scanner, comparisons, COUNT_OF(comparisons), test);
}

void dice_join(dice_parser *parser, dice_op op, size_t start) {
    const dice_node *nodes = parser->tree->nodes;
    uint32_t right = dice_root(parser->tree);
    uint32_t left = nodes[right].first - 1;
    dice_node *node = dice_add_node(parser, op, nodes[left].first, span_since(parser, start));
    node->left = left;
    node->right = right;
    if ((op == DICE_DIVIDE || op == DICE_REMAINDER) && nodes[right].op == DICE_NUMBER &&
        nodes[right].value == 0) {
        dice_warn(parser, nodes[right].span, "division_by_zero", "Dividing by 0 always gives 0.");
    }
}

/* Calls `read` one level deeper than the symbol that was just taken. */
static bool descend(dice_parser *parser, bool (*read)(dice_parser *)) {
    if (parser->depth == parser->expression->limits.depth) {
        return REFUSE(parser, span_since(parser, parser->scanner.at - 1),
                      "This nests more than %zu deep. Use fewer brackets, signs and powers inside "
                      "one another.",
                      parser->depth);
    }
    parser->depth++;
    bool ok = read(parser);
    parser->depth--;
    return ok;
}

/* Whether digits are next that a minus before them joins. Only so can -2147483648 be written. */
static bool sees_bare_digits(dice_scanner ahead) {
    if (!folded_is_digit(scanner_peek(&ahead))) {
        return false;
    }
    ahead.at = scanner_next_span(&ahead).end;
    const char *label_end = scanner_sees(&ahead, "[") ? strchr(ahead.folded + ahead.at, ']') : NULL;
    if (label_end) {
        ahead.at = (size_t)(label_end - ahead.folded) + 1;
    }
    return !scanner_sees(&ahead, "d") && !scanner_sees(&ahead, "^") && !scanner_sees(&ahead, "**");
}

static bool read_signed(dice_parser *parser);

/* What follows a unary minus. */
static bool read_negated(dice_parser *parser) {
    size_t start = parser->scanner.at - 1;
    if (sees_bare_digits(parser->scanner)) {
        int32_t value = dice_take_digits(parser, start, true);
        parlor_span span = span_since(parser, start);
        uint32_t node = dice_add_number(parser, value, span);
        bool ok = dice_read_label(parser);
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
        return descend(parser, read_negated);
    }
    if (!dice_read_term(parser)) {
        return false;
    }
    if (scanner_take(scanner, "^") || scanner_take(scanner, "**")) {
        if (!descend(parser, read_signed)) {
            return false;
        }
        dice_join(parser, DICE_POWER, start);
    }
    return true;
}

/* One or more of what `read` reads, joined from the left. */
static bool read_run(dice_parser *parser, bool (*read)(dice_parser *), const dice_spelled_op *table,
                     size_t count) {
    size_t start = scanner_next(&parser->scanner);
    if (!read(parser)) {
        return false;
    }
    for (dice_op op; dice_take_op(&parser->scanner, table, count, &op);) {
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
static bool is_clear_after_dice(const dice_parser *parser, dice_op test) {
    const dice_tree *tree = parser->tree;
    const dice_pool *pool = &tree->pools[tree->nodes[parser->last.node].pool];
    const dice_node *count = &tree->nodes[pool->count];
    return (test == DICE_AT_LEAST || test == DICE_AT_MOST) &&
           parser->last.node == dice_root(tree) && pool->clause_count == 0 &&
           count->op == DICE_NUMBER && count->value == 1;
}

bool dice_read_comparison(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    if (!read_sum(parser)) {
        return false;
    }
    bool follows_dice = dice_follows_term(parser) && parser->last.is_dice;
    size_t symbol = scanner_next(scanner);
    dice_op test;
    if (!dice_take_comparison(scanner, &test)) {
        return true;
    }
    if (follows_dice && !is_clear_after_dice(parser, test)) {
        return dice_refuse_test_after_dice(parser, start, span_since(parser, symbol), test);
    }
    if (test == DICE_EQUAL && !scanner_has(scanner, symbol, "==")) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Compare two values with `==`, `<=` or `>=`. To name a value, write "
                      "`{name}@(value)`.");
    }
    if (!read_sum(parser)) {
        return false;
    }
    dice_join(parser, test, start);
    symbol = scanner_next(scanner);
    if (dice_take_comparison(scanner, &test)) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Comparisons do not chain. For a value between two others, write "
                      "`(1 < {x}@(3d6)) * ({x} < 9)`; to compare a result, bracket it.");
    }
    return true;
}

bool dice_read_nested(dice_parser *parser) {
    return descend(parser, dice_read_comparison);
}

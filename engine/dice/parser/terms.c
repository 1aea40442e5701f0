/* Terms:
 *
 *     term     = (pool | atom | range | function) [ label ]
 *     range    = "[" disjunction ":" disjunction "]"
 *     function = word "(" disjunction { "," disjunction } ")" */
#include "language/arithmetic.h"
#include "parser/parser.h"

static bool read_range(dice_parser *parser, size_t start) {
    if (!dice_read_nested(parser) ||
        !dice_expect(parser, ":", "the `:` of a range such as `[1:6]`") ||
        !dice_read_nested(parser) || !dice_close(parser, start, "]")) {
        return false;
    }
    dice_join(parser, DICE_RANGE, start);
    return true;
}

static bool refuse_count(dice_parser *parser, dice_op op, parlor_span name) {
    parlor_span call = span_of(name.start, scanner_next_span(&parser->scanner).end);
    dice_quote word = scanner_quote(&parser->scanner, name);
    if (op == DICE_HIGHEST || op == DICE_LOWEST) {
        return REFUSE(parser, call,
                      "`%s` takes two or more values, as in `%s(1d6, 1d8)`. For one die of a pool, "
                      "write a keep, as in `2d20%s`.",
                      word.text, word.text, op == DICE_HIGHEST ? "kh" : "kl");
    }
    if (op == DICE_IF) {
        return REFUSE(parser, call,
                      "`if` takes three values: a condition, the value where it is true, and the "
                      "value where it is not, as in `if(d20 >= 11, 2d6, 0)`.");
    }
    if (op == DICE_TURNS) {
        return REFUSE(
            parser, call,
            "`turns` takes two or three values: one turn, the target, and perhaps a limit, "
            "as in `turns(2d6, 45)` or `turns(2d6, 45, 12)`.");
    }
    return REFUSE(parser, call, "`%s` takes one value, as in `%s(%s)`.", word.text, word.text,
                  op == DICE_ABS ? "1d6 - 1d6" : "1d6 / 2");
}

/* Adds the node of a function that has read its values, the first three of which are `parts`. */
static void add_function(dice_parser *parser, dice_op op, size_t start, const uint32_t parts[3]) {
    dice_node *node = dice_add_node(parser, dice_is_division(op) ? DICE_ROUND : op,
                                    parser->tree->nodes[parts[0]].first, span_since(parser, start));
    node->left = parts[0];
    node->right = parts[1];
    node->third = parts[2];
    node->rounding = op;
}

/* Its `(` has been taken. */
static bool read_function(dice_parser *parser, dice_op op, parlor_span name) {
    dice_scanner *scanner = &parser->scanner;
    size_t opened = scanner->at - 1;
    bool is_extreme = op == DICE_HIGHEST || op == DICE_LOWEST;
    size_t least = op == DICE_IF ? 3 : op == DICE_TURNS || is_extreme ? 2 : 1;
    size_t most = is_extreme ? SIZE_MAX : op == DICE_TURNS ? 3 : least;
    uint32_t parts[3] = {DICE_NONE, DICE_NONE, DICE_NONE};
    size_t count = 0;
    do {
        if (count == most || (count < least && scanner_sees(scanner, ")"))) {
            return refuse_count(parser, op, name);
        }
        bool is_body = op == DICE_TURNS ? count == 0 : op == DICE_IF && count > 0;
        if (!(is_body ? dice_read_body : dice_read_nested)(parser)) {
            return false;
        }
        if (!is_extreme) {
            parts[count] = dice_root(parser->tree);
        } else if (count > 0) {
            dice_join(parser, op, name.start);
        }
        count++;
    } while (scanner_take(scanner, ","));
    if (count < least && scanner_sees(scanner, ")")) {
        return refuse_count(parser, op, name);
    }
    if (!dice_close(parser, opened, ")")) {
        return false;
    }
    if (!is_extreme) {
        add_function(parser, op, name.start, parts);
    }
    parser->tree->nodes[dice_root(parser->tree)].span = span_since(parser, name.start);
    return true;
}

bool dice_read_term(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    parlor_span word = scanner_next_span(scanner);
    bool starts_with_name = dice_sees_name(scanner);
    bool is_pool = false;
    const dice_spelled_op *function = dice_take_function(scanner);
    bool ok = function                     ? read_function(parser, function->op, word)
              : scanner_take(scanner, "[") ? read_range(parser, word.start)
                                           : dice_read_pool_or_atom(parser, &is_pool);
    parlor_span span = span_since(parser, word.start);
    if (!ok || !dice_read_label(parser, span)) {
        return false;
    }
    uint32_t node = dice_root(parser->tree);
    bool is_name = starts_with_name && dice_reads_pool_name(parser->expression, node);
    parser->last = (dice_last_term){span, scanner->at, node, is_pool, is_name};
    return true;
}

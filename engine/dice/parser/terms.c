/* Terms:
 *
 *     term     = (pool | atom | range | function) [ label ]
 *     range    = "[" disjunction ":" disjunction "]"
 *     function = word "(" disjunction { "," disjunction } ")" */
#include "common/array.h"
#include "parser/parser.h"

static const dice_spelled_op functions[] = {
    {"highest", DICE_HIGHEST}, {"max", DICE_HIGHEST},        {"lowest", DICE_LOWEST},
    {"min", DICE_LOWEST},      {"floor", DICE_DIVIDE_FLOOR}, {"ceil", DICE_DIVIDE_CEIL},
    {"if", DICE_IF},           {"turns", DICE_TURNS},
};

static bool read_range(dice_parser *parser, size_t start) {
    if (!dice_read_nested(parser) ||
        !dice_expect(parser, ":", "the `:` of a range such as `[1:6]`") ||
        !dice_read_nested(parser) || !dice_close(parser, start, "]")) {
        return false;
    }
    dice_join(parser, DICE_RANGE, start);
    return true;
}

/* The terms of a sum that are divisions. */
typedef struct divisions {
    unsigned count;
    uint32_t last;
    bool is_negated; /* the last */
} divisions;

/* A long sum leans to the left, so only its right sides are followed by recursion. */
static void find_divisions(const dice_node *nodes, uint32_t at, bool is_negated, divisions *found) {
    for (;; at = nodes[at].left) {
        dice_op op = nodes[at].op;
        if (op == DICE_ADD || op == DICE_SUBTRACT) {
            find_divisions(nodes, nodes[at].right, is_negated != (op == DICE_SUBTRACT), found);
        } else if (op == DICE_NEGATE) {
            is_negated = !is_negated;
        } else {
            *found = op == DICE_DIVIDE ? (divisions){found->count + 1, at, is_negated} : *found;
            return;
        }
    }
}

/* All the other terms are whole, so rounding the one division rounds the sum that was just read. */
static bool round_division(dice_parser *parser, dice_op op, parlor_span name) {
    divisions found = {0};
    find_divisions(parser->tree->nodes, dice_root(parser->tree), false, &found);
    if (found.count != 1) {
        return REFUSE(
            parser, span_since(parser, name.start),
            "Every value is a whole number, so `%s` rounds only a division, or a sum with "
            "one division among its terms, as in `%s((1d6 + 1) / 2)`.",
            QUOTE(parser, name), QUOTE(parser, name));
    }
    dice_node *division = &parser->tree->nodes[found.last];
    division->op =
        (op == DICE_DIVIDE_FLOOR) != found.is_negated ? DICE_DIVIDE_FLOOR : DICE_DIVIDE_CEIL;
    division->span = span_since(parser, name.start);
    return true;
}

static bool read_extreme(dice_parser *parser, dice_op op, parlor_span name) {
    dice_scanner *scanner = &parser->scanner;
    if (!dice_read_nested(parser)) {
        return false;
    }
    if (scanner_sees(scanner, ")")) {
        return REFUSE(parser, span_of(name.start, scanner_next(scanner) + 1),
                      "`%s` takes two or more values, as in `%s(1d6, 1d8)`. For one die of a pool, "
                      "write `2d20%s`.",
                      QUOTE(parser, name), QUOTE(parser, name), op == DICE_HIGHEST ? "kh" : "kl");
    }
    while (scanner_take(scanner, ",")) {
        if (!dice_read_nested(parser)) {
            return false;
        }
        dice_join(parser, op, name.start);
    }
    return true;
}

/* The parts of `if` or `turns`. */
static bool read_three(dice_parser *parser, dice_op op, parlor_span name) {
    const char *comma = op == DICE_IF
                            ? "a `,`, since `if` has three parts, as in `if(d20 >= 11, 2d6, 0)`"
                            : "a `,`, since `turns` has three parts, as in `turns(2d6, 45, 12)`";
    uint32_t first = parser->tree->node_count;
    uint32_t parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bool is_body = (i == 0) == (op == DICE_TURNS);
        if ((i > 0 && !dice_expect(parser, ",", comma)) ||
            !(is_body ? dice_read_body : dice_read_nested)(parser)) {
            return false;
        }
        parts[i] = dice_root(parser->tree);
    }
    size_t end = scanner_next(&parser->scanner) + 1; /* past the bracket that must come */
    dice_node *node = dice_add_node(parser, op, first, span_of(name.start, end));
    node->left = parts[0];
    node->right = parts[1];
    node->third = parts[2];
    return true;
}

static bool read_function(dice_parser *parser, dice_op op, parlor_span name) {
    size_t opened = scanner_next(&parser->scanner);
    if (!dice_expect(parser, "(", "the `(` of a function such as `highest(1d6, 1d8)`")) {
        return false;
    }
    if (op == DICE_DIVIDE_FLOOR || op == DICE_DIVIDE_CEIL) {
        return dice_read_nested(parser) && dice_close(parser, opened, ")") &&
               round_division(parser, op, name);
    }
    return (op == DICE_IF || op == DICE_TURNS ? read_three : read_extreme)(parser, op, name) &&
           dice_close(parser, opened, ")");
}

bool dice_read_term(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    bool starts_with_name = dice_sees_name(scanner);
    bool is_pool = false;
    dice_op function;
    bool ok = scanner_take(scanner, "[") ? read_range(parser, start)
              : dice_take_op(scanner, functions, COUNT_OF(functions), &function)
                  ? read_function(parser, function, span_since(parser, start))
                  : dice_read_pool_or_atom(parser, &is_pool);
    parlor_span span = span_since(parser, start);
    if (!ok || !dice_read_label(parser)) {
        return false;
    }
    uint32_t node = dice_root(parser->tree);
    bool is_name = starts_with_name && dice_reads_pool_name(parser->expression, node);
    parser->last = (dice_last_term){span, scanner->at, node, is_pool, is_name};
    return true;
}

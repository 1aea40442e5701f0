/* Terms:
 *
 *     term     = (dice | atom | range | function) [ label ]
 *     range    = "[" comparison ":" comparison "]"
 *     function = word "(" comparison { "," comparison } ")" */
#include "common/array.h"
#include "language/parser.h"

static const dice_spelled_op functions[] = {
    {"highest", DICE_HIGHEST}, {"max", DICE_HIGHEST},        {"lowest", DICE_LOWEST},
    {"min", DICE_LOWEST},      {"floor", DICE_DIVIDE_FLOOR}, {"ceil", DICE_DIVIDE_CEIL},
};

static bool read_range(dice_parser *parser, size_t start) {
    if (!dice_read_nested(parser)) {
        return false;
    }
    if (!scanner_take(&parser->scanner, ":")) {
        return dice_refuse_unexpected(parser, "the `:` of a range such as `[1:6]`");
    }
    if (!dice_read_nested(parser) || !dice_close(parser, start, "]")) {
        return false;
    }
    dice_join(parser, DICE_RANGE, start);
    return true;
}

/* Turns the division that was just read into the rounded one, `op`. */
static bool round_division(dice_parser *parser, dice_op op, parlor_span name) {
    dice_node *division = &parser->tree->nodes[dice_root(parser->tree)];
    if (division->op != DICE_DIVIDE) {
        return REFUSE(parser, span_since(parser, name.start),
                      "Every value is a whole number, so `%s` rounds only a division that is its "
                      "outermost operator, as in `%s((1d6 + 1) / 2)`.",
                      QUOTE(parser, name), QUOTE(parser, name));
    }
    division->op = op;
    division->span = span_since(parser, name.start);
    return true;
}

static bool read_function(dice_parser *parser, dice_op op, parlor_span name) {
    dice_scanner *scanner = &parser->scanner;
    size_t opened = scanner_next(scanner);
    if (!scanner_take(scanner, "(")) {
        return dice_refuse_unexpected(parser, "the `(` of a function such as `highest(1d6, 1d8)`");
    }
    if (!dice_read_nested(parser)) {
        return false;
    }
    if (op == DICE_DIVIDE_FLOOR || op == DICE_DIVIDE_CEIL) {
        return dice_close(parser, opened, ")") && round_division(parser, op, name);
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
    return dice_close(parser, opened, ")");
}

bool dice_read_term(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    bool is_dice = false;
    bool ok = false;
    dice_op function;
    if (scanner_take(scanner, "[")) {
        ok = read_range(parser, start);
    } else if (dice_take_op(scanner, functions, COUNT_OF(functions), &function)) {
        ok = read_function(parser, function, span_since(parser, start));
    } else if (dice_sees_die(scanner)) {
        dice_add_number(parser, 1, span_of(start, start));
        ok = is_dice = dice_read_dice(parser, start);
    } else if (dice_read_atom(parser)) {
        is_dice = dice_sees_die(scanner);
        ok = !is_dice || dice_read_dice(parser, start);
    }
    parlor_span span = span_since(parser, start);
    if (!ok || !dice_read_label(parser)) {
        return false;
    }
    parser->last = (dice_last_term){span, scanner->at, dice_root(parser->tree), is_dice};
    return true;
}

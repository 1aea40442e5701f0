/* The smallest parts of an expression, and the brackets through which it nests:
 *
 *     atom  = digits | decimal | name [ "@" "(" disjunction ")" ] | "(" disjunction ")"
 *     value = integer | atom */
#include "parser/parser.h"

bool dice_expect(dice_parser *parser, const char *symbol, const char *wanted) {
    return scanner_take(&parser->scanner, symbol) || dice_refuse_unexpected(parser, wanted);
}

bool dice_close(dice_parser *parser, size_t opened, const char *closer) {
    if (scanner_take(&parser->scanner, closer)) {
        return true;
    }
    if (scanner_is_done(&parser->scanner)) {
        return REFUSE(parser, span_of(opened, opened + 1), "This `%c` is never closed. Add a `%s`.",
                      parser->scanner.folded[opened], closer);
    }
    return dice_refuse_unexpected(parser, *closer == ')' ? "a `)`" : "a `]`");
}

bool dice_descend(dice_parser *parser, bool (*read)(dice_parser *)) {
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

bool dice_read_nested(dice_parser *parser) {
    return dice_descend(parser, parser->read_inner);
}

bool dice_read_body(dice_parser *parser) {
    parlor_expression *expression = parser->expression;
    uint32_t first_name = expression->name_count;
    bool ok = dice_read_nested(parser);
    for (uint32_t i = first_name; i < expression->name_count; i++) {
        expression->names[i].is_out_of_reach = expression->names[i].kind == NAME_BINDING;
    }
    return ok;
}

static bool read_brackets(dice_parser *parser) {
    size_t opened = parser->scanner.at - 1;
    return dice_read_nested(parser) && dice_close(parser, opened, ")");
}

/* An `@` after a name binds it, unless it begins the next name, as in `explode = {a} @b times`. */
static bool sees_binding(dice_scanner ahead) {
    ahead.at = dice_name_end(&ahead);
    return ahead.at > 0 && scanner_sees(&ahead, "@") && !dice_sees_name(&ahead);
}

static bool read_binding(dice_parser *parser) {
    uint32_t name = 0;
    if (!dice_begin_binding(parser, &name)) {
        return false;
    }
    scanner_take(&parser->scanner, "@");
    if (!dice_expect(parser, "(", "the `(` of a binding such as `{x}@(1d6)`") ||
        !read_brackets(parser)) {
        return false;
    }
    dice_end_binding(parser, name);
    return true;
}

static bool read_decimal(dice_parser *parser) {
    enum { MOST_DIGITS = 18 };
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    size_t point = scanner_skip_digits(scanner, start);
    scanner->at = scanner_skip_digits(scanner, point + 1);
    parlor_span span = span_since(parser, start);
    if (span.end - start - 1 - (scanner->folded[start] == '0') > MOST_DIGITS) {
        return REFUSE(parser, span, "A decimal may have %d digits. Shorten it.", MOST_DIGITS);
    }
    dice_decimal decimal = {.places = (unsigned)(span.end - point - 1)};
    for (size_t at = start; at < span.end; at++) {
        if (at != point) {
            decimal.digits = decimal.digits * 10 + (uint64_t)(scanner->folded[at] - '0');
        } else if (decimal.digits > INT32_MAX && parser->too_large.end == 0) {
            parser->too_large = span;
        }
    }
    dice_add_node(parser, DICE_DECIMAL, parser->tree->node_count, span)->decimal = decimal;
    return true;
}

bool dice_read_atom(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    if (dice_sees_decimal(scanner)) {
        return read_decimal(parser);
    }
    if (folded_is_digit(scanner_peek(scanner))) {
        int32_t value = dice_take_digits(parser, start, false);
        dice_add_number(parser, value, span_since(parser, start));
        return true;
    }
    if (dice_sees_name(scanner)) {
        return sees_binding(*scanner) ? read_binding(parser) : dice_read_name(parser);
    }
    return dice_expect(parser, "(", dice_a_value) && read_brackets(parser);
}

bool dice_read_value(dice_parser *parser, const char *wanted) {
    size_t start = scanner_next(&parser->scanner);
    int32_t value = 0;
    if (dice_take_integer(parser, &value)) {
        dice_add_number(parser, value, span_since(parser, start));
        return true;
    }
    return dice_sees_atom(&parser->scanner) ? dice_read_atom(parser)
                                            : dice_refuse_unexpected(parser, wanted);
}

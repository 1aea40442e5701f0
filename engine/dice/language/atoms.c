/* The smallest parts of an expression:
 *
 *     atom  = digits | name [ "@" "(" comparison ")" ] | "(" comparison ")"
 *     name  = "{" any text but braces "}"
 *     label = "[" a letter, then any text "]"
 *
 * A name is one of a parameter, a variable and a binding throughout the text. */
#include <string.h>

#include "language/arithmetic.h"
#include "language/parser.h"

int32_t dice_take_digits(dice_parser *parser, size_t start, bool negative) {
    parlor_span digits = scanner_next_span(&parser->scanner);
    int64_t value = 0;
    for (size_t at = digits.start; at < digits.end && value <= UINT32_MAX; at++) {
        value = value * 10 + (parser->scanner.folded[at] - '0');
    }
    value = negative ? -value : value;
    parser->scanner.at = digits.end;
    if (value != dice_clamp(value)) {
        dice_warn(parser, span_since(parser, start), "clamped_literal",
                  negative ? "This number is too low, and counts as -2147483648."
                           : "This number is too high, and counts as 2147483647.");
    }
    return dice_clamp(value);
}

bool dice_take_integer(dice_parser *parser, int32_t *value) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    bool negative = scanner->folded[start] == '-';
    if (!folded_is_digit(scanner->folded[start + negative])) {
        return false;
    }
    scanner->at = start + negative;
    *value = dice_take_digits(parser, start, negative);
    return true;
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

/* Takes the opener that is next and the plain text after it, up to the first of `stops`, which
 * must be `stops[0]`. The text is written after the expression's strings, but not yet kept. */
static bool take_plain_text(dice_parser *parser, const char *stops, const char *what, char **text) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    size_t end = start + 1 + strcspn(scanner->folded + start + 1, stops);
    if (scanner->folded[end] != stops[0]) {
        return REFUSE(parser, span_of(start, end), "This %s is never closed. Add a `%c`.", what,
                      stops[0]);
    }
    const char *control = memchr(scanner->folded + start, FOLDED_CONTROL, end - start);
    if (control) {
        size_t at = (size_t)(control - scanner->folded);
        return REFUSE(parser, span_of(at, at + 1),
                      "A %s may not hold a control character. Remove it.", what);
    }
    size_t offset = scanner->offsets[start + 1];
    *text = parser->expression->strings + parser->expression->strings_size;
    dice_tidy_name(scanner->text + offset, scanner->offsets[end] - offset, *text);
    scanner->at = end + 1;
    return true;
}

static void keep_text(dice_parser *parser, const char *text) {
    parser->expression->strings_size += strlen(text) + 1;
}

bool dice_read_label(dice_parser *parser) {
    dice_scanner ahead = parser->scanner;
    if (!scanner_take(&ahead, "[") || !folded_is_letter(scanner_peek(&ahead))) {
        return true;
    }
    char *text = NULL;
    if (!take_plain_text(parser, "]", "label", &text)) {
        return false;
    }
    dice_node *node = &parser->tree->nodes[dice_root(parser->tree)];
    if (!node->label) { /* in `(1d6[fire])[spell]`, the nearer label says more */
        node->label = text;
        keep_text(parser, text);
    }
    return true;
}

/* Takes the name that is next, and finds it or adds it as a variable. */
static bool take_name(dice_parser *parser, uint32_t *index, bool *is_new) {
    parlor_expression *expression = parser->expression;
    size_t start = scanner_next(&parser->scanner);
    char *text = NULL;
    if (!take_plain_text(parser, "}{", "name", &text)) {
        return false;
    }
    parlor_span span = span_since(parser, start);
    if (!*text) {
        return REFUSE(parser, span, "This name is empty. Write one such as `{strength}`.");
    }
    *index = 0;
    while (*index < expression->name_count && strcmp(expression->names[*index].text, text) != 0) {
        ++*index;
    }
    *is_new = *index == expression->name_count;
    if (*is_new) {
        expression->names[expression->name_count++] =
            (dice_name){text, NAME_VARIABLE, span, DICE_NONE};
        keep_text(parser, text);
    }
    return true;
}

static bool sees_parameters(dice_scanner ahead) {
    const char *end = scanner_take(&ahead, "{") ? strchr(ahead.folded + ahead.at, '}') : NULL;
    if (!end) {
        return false;
    }
    ahead.at = (size_t)(end - ahead.folded) + 1;
    return scanner_sees(&ahead, ",") || scanner_sees(&ahead, ":");
}

bool dice_read_parameters(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    if (!sees_parameters(*scanner)) {
        return true;
    }
    do {
        if (!scanner_sees(scanner, "{")) {
            return dice_refuse_unexpected(parser, "a parameter such as `{level}`");
        }
        size_t start = scanner_next(scanner);
        uint32_t index = 0;
        bool is_new = false;
        if (!take_name(parser, &index, &is_new)) {
            return false;
        }
        parlor_span span = span_since(parser, start);
        if (!is_new) {
            return REFUSE(parser, span, "The parameter `%s` is repeated. Give each its own name.",
                          QUOTE(parser, span));
        }
        parser->expression->names[index].kind = NAME_PARAMETER;
        parser->expression->parameter_count++;
    } while (scanner_take(scanner, ","));
    return scanner_take(scanner, ":") ||
           dice_refuse_unexpected(parser, "the `:` that ends the parameters");
}

static bool refuse_rebinding(dice_parser *parser, const dice_name *name, parlor_span span) {
    if (name->kind == NAME_VARIABLE) {
        return REFUSE(parser, name->span,
                      "`%s` is read here, before it is bound. Bind it where it first stands, or "
                      "use two names.",
                      QUOTE(parser, span));
    }
    return REFUSE(parser, span, "`%s` is already %s. Bind another name.", QUOTE(parser, span),
                  name->kind == NAME_PARAMETER ? "a parameter" : "bound");
}

static bool read_brackets(dice_parser *parser) {
    size_t opened = parser->scanner.at - 1;
    return dice_read_nested(parser) && dice_close(parser, opened, ")");
}

static bool read_binding(dice_parser *parser, uint32_t index, size_t start) {
    dice_name *name = &parser->expression->names[index];
    name->kind = NAME_BINDING;
    uint32_t first = parser->tree->node_count;
    if (!scanner_take(&parser->scanner, "(")) {
        return dice_refuse_unexpected(parser, "the `(` of a binding such as `{x}@(1d6)`");
    }
    if (!read_brackets(parser)) {
        return false;
    }
    uint32_t value = dice_root(parser->tree);
    dice_node *node = dice_add_node(parser, DICE_BIND, first, span_since(parser, start));
    node->left = value;
    node->name = index;
    name->node = dice_root(parser->tree);
    return true;
}

void dice_add_name(dice_parser *parser, uint32_t index, parlor_span span) {
    dice_name *name = &parser->expression->names[index];
    dice_op op = name->kind == NAME_BINDING ? DICE_READ : DICE_INPUT;
    dice_node *node = dice_add_node(parser, op, parser->tree->node_count, span);
    node->left = name->node;
    node->name = index;
    name->is_read = true;
}

static bool read_name(dice_parser *parser) {
    size_t start = scanner_next(&parser->scanner);
    uint32_t index = 0;
    bool is_new = false;
    if (!take_name(parser, &index, &is_new)) {
        return false;
    }
    const dice_name *name = &parser->expression->names[index];
    parlor_span span = span_since(parser, start);
    if (scanner_take(&parser->scanner, "@")) {
        return is_new ? read_binding(parser, index, start) : refuse_rebinding(parser, name, span);
    }
    if (name->kind == NAME_BINDING && name->node == DICE_NONE) {
        return REFUSE(parser, span,
                      "`%s` is read inside its own binding, where it has no value yet. Use "
                      "another name.",
                      QUOTE(parser, span));
    }
    dice_add_name(parser, index, span);
    return true;
}

bool dice_sees_atom(const dice_parser *parser) {
    char next = scanner_peek(&parser->scanner);
    return folded_is_digit(next) || next == '{' || next == '(';
}

bool dice_read_atom(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    if (folded_is_digit(scanner_peek(scanner))) {
        int32_t value = dice_take_digits(parser, start, false);
        dice_add_number(parser, value, span_since(parser, start));
        return true;
    }
    if (scanner_sees(scanner, "{")) {
        return read_name(parser);
    }
    if (scanner_take(scanner, "(")) {
        return read_brackets(parser);
    }
    return dice_refuse_unexpected(parser, "a value such as `3`, `2d6` or `{name}`");
}

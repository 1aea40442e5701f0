/* Names, and the other text that people choose:
 *
 *     name  = "{" any text but braces "}" | "@" letters, digits, "_" and inner dots
 *     label = "[" a letter, then any text "]"
 *
 * A name is one of a parameter, a variable and a binding throughout the text. */
#include <string.h>

#include "parser/parser.h"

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

bool dice_read_label(dice_parser *parser, parlor_span term) {
    dice_scanner ahead = parser->scanner;
    if (!scanner_take(&ahead, "[") || !folded_is_letter(scanner_peek(&ahead))) {
        return true;
    }
    char *text = NULL;
    if (!take_plain_text(parser, "]", "label", &text)) {
        return false;
    }
    parlor_expression *expression = parser->expression;
    uint32_t node = dice_root(parser->tree);
    parser->tree->nodes[node].is_labelled = true;
    expression->labels[expression->label_count++] = (dice_label){text, term, node};
    keep_text(parser, text);
    return true;
}

/* As take_plain_text(), for a name of either form. */
static bool take_name_text(dice_parser *parser, char **text) {
    dice_scanner *scanner = &parser->scanner;
    if (scanner_sees(scanner, "{")) {
        return take_plain_text(parser, "}{", "name", text);
    }
    size_t offset = scanner->offsets[scanner_next(scanner) + 1];
    scanner->at = dice_name_end(scanner);
    *text = parser->expression->strings + parser->expression->strings_size;
    dice_tidy_name(scanner->text + offset, scanner->offsets[scanner->at] - offset, *text);
    return true;
}

/* Takes the name that is next, and finds it or adds it as a variable. */
static bool take_name(dice_parser *parser, uint32_t *index, bool *is_new) {
    parlor_expression *expression = parser->expression;
    size_t start = scanner_next(&parser->scanner);
    char *text = NULL;
    if (!take_name_text(parser, &text)) {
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
    ahead.at = scanner_sees(&ahead, "{") ? dice_name_end(&ahead) : 0;
    return ahead.at > 0 && (scanner_sees(&ahead, ",") || scanner_sees(&ahead, ":"));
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

bool dice_begin_binding(dice_parser *parser, uint32_t *index) {
    size_t start = scanner_next(&parser->scanner);
    bool is_new = false;
    if (!take_name(parser, index, &is_new)) {
        return false;
    }
    dice_name *name = &parser->expression->names[*index];
    parlor_span span = span_since(parser, start);
    if (is_new) {
        name->kind = NAME_BINDING;
        return true;
    }
    if (name->kind == NAME_VARIABLE) {
        return REFUSE(parser, name->span,
                      "`%s` is read here, before it is bound. Bind it where it first stands, or "
                      "use two names.",
                      QUOTE(parser, span));
    }
    return REFUSE(parser, span, "`%s` is already %s. Bind another name.", QUOTE(parser, span),
                  name->kind == NAME_PARAMETER ? "a parameter" : "bound");
}

void dice_end_binding(dice_parser *parser, uint32_t index) {
    dice_name *name = &parser->expression->names[index];
    uint32_t value = dice_root(parser->tree);
    dice_node *node = dice_add_node(parser, DICE_BIND, parser->tree->nodes[value].first,
                                    span_since(parser, name->span.start));
    node->left = value;
    node->name = index;
    name->node = dice_root(parser->tree);
}

bool dice_read_name(dice_parser *parser) {
    size_t start = scanner_next(&parser->scanner);
    uint32_t index = 0;
    bool is_new = false;
    if (!take_name(parser, &index, &is_new)) {
        return false;
    }
    const dice_name *name = &parser->expression->names[index];
    parlor_span span = span_since(parser, start);
    if (name->kind == NAME_BINDING && name->node == DICE_NONE) {
        return REFUSE(parser, span,
                      "`%s` is read inside its own binding, where it has no value yet. Use "
                      "another name.",
                      QUOTE(parser, span));
    }
    if (name->is_out_of_reach) {
        return REFUSE(
            parser, span,
            "`%s` was bound inside `of`, `turns` or a branch of `if`, and has no value "
            "outside it. Bind it at the start, as in `let {x} = 1d6; if({x} > 3, {x}, 0)`.",
            QUOTE(parser, span));
    }
    dice_add_name(parser, index, span);
    return true;
}

bool dice_read_rival(dice_parser *parser) {
    dice_term term = {scanner_next(&parser->scanner), parser->tree->node_count,
                      dice_pool_from(SOURCE_NAME)};
    bool is_name = dice_sees_name(&parser->scanner);
    if (is_name && !dice_read_name(parser)) {
        return false;
    }
    if (!is_name || !dice_reads_pool_name(parser->expression, dice_root(parser->tree))) {
        return REFUSE(
            parser, is_name ? span_since(parser, term.start) : scanner_next_span(&parser->scanner),
            "The other dice must be a name that `let` gave a pool, with no brackets round "
            "it, as in `let {b} = 2d6; 3d6 count pairs > {b}` or "
            "`let {b} = 2d6; 3d6 drop matching {b}`.");
    }
    dice_take_back_name(parser, &term);
    term.pool.is_held = true;
    dice_add_pool(parser, &term);
    return true;
}

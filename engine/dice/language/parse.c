/* The whole text of an expression, and the memory that it is read into:
 *
 *     text = [ name { "," name } ":" ] comparison [ comment ]
 *
 * Time and memory are linear in the text, but for looking up names. */
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "language/parser.h"

dice_node *dice_add_node(dice_parser *parser, dice_op op, uint32_t first, parlor_span span) {
    dice_node *node = &parser->tree->nodes[parser->tree->node_count++];
    *node = (dice_node){op, first, DICE_NONE, DICE_NONE, DICE_NONE, DICE_NONE, .span = span};
    return node;
}

uint32_t dice_add_number(dice_parser *parser, int32_t value, parlor_span span) {
    dice_add_node(parser, DICE_NUMBER, parser->tree->node_count, span)->value = value;
    return dice_root(parser->tree);
}

void dice_warn(dice_parser *parser, parlor_span span, const char *code, const char *message) {
    parlor_expression *expression = parser->expression;
    expression->warnings[expression->warning_count++] = (parlor_warning){code, message, span};
}

/* Some chat bots read `6 # 4d6` as six rolls. */
static void warn_of_dice_in_comment(dice_parser *parser) {
    const dice_scanner *scanner = &parser->scanner;
    size_t comment = scanner_next(scanner);
    if (comment == scanner->length || parser->tree->pool_count > 0) {
        return;
    }
    for (size_t at = comment + 1; at < scanner->length; at++) {
        const char *here = scanner->folded + at;
        bool is_fudge = folded_is_digit(here[-1]) && here[1] == 'f';
        if (*here == 'd' && !folded_is_letter(here[-1]) &&
            (folded_is_digit(here[1]) || here[1] == '%' || is_fudge)) {
            dice_warn(parser, span_of(comment, scanner->length), "dice_in_comment",
                      "`#` starts a comment, so these dice are not rolled. To repeat a roll, ask "
                      "for it again.");
            return;
        }
    }
}

static bool read_text(dice_parser *parser) {
    if (!dice_read_parameters(parser) || !dice_read_comparison(parser)) {
        return false;
    }
    if (!scanner_is_done(&parser->scanner)) {
        return dice_refuse_unexpected(parser, "an operator such as `+`");
    }
    warn_of_dice_in_comment(parser);
    return true;
}

/* The densest text, such as `dF!`, gives fewer than two nodes or faces for each byte. */
static parlor_expression *reserve(const char *text, size_t bytes, parlor_expression_limits limits) {
    parlor_expression *expression = malloc(sizeof *expression);
    if (!expression) {
        return NULL;
    }
    *expression = (parlor_expression){
        .names = calloc(bytes / 2 + 1, sizeof *expression->names),
        .warnings = calloc(bytes / 2 + 1, sizeof *expression->warnings),
        .strings = malloc(bytes + 1),
        .source = strdup(text),
        .limits = limits,
    };
    if (!dice_tree_reserve(&expression->tree, 2 * bytes, bytes / 2, bytes / 2, 2 * bytes) ||
        !expression->names || !expression->warnings || !expression->strings ||
        !expression->source) {
        parlor_expression_free(expression);
        return NULL;
    }
    return expression;
}

parlor_status parlor_expression_parse(const char *text, const parlor_expression_limits *limits,
                                      parlor_expression **expression, parlor_error *error) {
    parlor_expression_limits chosen = {
        .bytes = limits && limits->bytes ? limits->bytes : PARLOR_EXPRESSION_DEFAULT_BYTES,
        .depth = limits && limits->depth ? limits->depth : PARLOR_EXPRESSION_DEFAULT_DEPTH,
    };
    size_t bytes = strlen(text);
    if (bytes > chosen.bytes) {
        parlor_span excess = {utf8_count(text, chosen.bytes + 1) - 1, utf8_count(text, bytes)};
        return fail_at(error, PARLOR_BAD_EXPRESSION, excess,
                       "The expression is %zu bytes long, and the limit is %zu. Shorten it.", bytes,
                       chosen.bytes);
    }
    dice_parser parser = {
        .expression = reserve(text, bytes, chosen),
        .open_clauses = calloc(bytes / 2 + 1, sizeof *parser.open_clauses),
        .error = error,
    };
    parlor_status status;
    if (parser.expression && parser.open_clauses) {
        status = scanner_open(&parser.scanner, text, error);
    } else {
        status = fail_no_memory(error);
    }
    if (status == PARLOR_OK) {
        parser.tree = &parser.expression->tree;
        status = read_text(&parser) ? PARLOR_OK : PARLOR_BAD_EXPRESSION;
    }
    scanner_close(&parser.scanner);
    free(parser.open_clauses);
    if (status != PARLOR_OK) {
        parlor_expression_free(parser.expression);
        return status;
    }
    *expression = parser.expression;
    return PARLOR_OK;
}

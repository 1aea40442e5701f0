/* The whole text of an expression, and the memory that it is read into:
 *
 *     text = [ name { "," name } ":" ] { let } disjunction [ "given" disjunction ] [ comment ]
 *     let  = "let" name "=" disjunction ";"
 *
 * Time and memory are linear in the text, but for looking up names. */
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "parser/parser.h"

#define A_LET "as in `let {p} = 5d6; {p} largest set`"

static bool read_let(dice_parser *parser) {
    uint32_t name = 0;
    if (!dice_sees_name(&parser->scanner)) {
        return dice_refuse_unexpected(parser, "a name in braces, " A_LET);
    }
    if (!dice_begin_binding(parser, &name) || !dice_expect(parser, "=", "`=`, " A_LET)) {
        return false;
    }
    size_t start = scanner_next(&parser->scanner);
    if (!dice_read_disjunction(parser)) {
        return false;
    }
    dice_hold(parser, start);
    dice_end_binding(parser, name);
    parser->expression->names[name].is_let = true;
    return dice_expect(parser, ";", "the `;` that ends a `let`, " A_LET);
}

static bool read_text(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    if (!dice_read_parameters(parser)) {
        return false;
    }
    size_t start = scanner_next(scanner);
    size_t lets = 0;
    for (; scanner_take(scanner, "let"); lets++) {
        if (!read_let(parser)) {
            return false;
        }
    }
    if (!dice_read_disjunction(parser)) {
        return false;
    }
    for (; lets > 0; lets--) {
        dice_join(parser, DICE_LET, start);
    }
    if (scanner_take(scanner, "given")) {
        if (!dice_read_disjunction(parser)) {
            return false;
        }
        dice_join(parser, DICE_GIVEN, start);
    }
    return scanner_is_done(scanner) || dice_refuse_unexpected(parser, "an operator such as `+`");
}

static void note_uses_of_names(parlor_expression *expression) {
    const dice_tree *tree = &expression->tree;
    for (const dice_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        if (node->name != DICE_NONE) {
            expression->names[node->name].is_read |= node->op == DICE_READ;
            expression->names[node->name].is_read_as_pool |= node->op == DICE_POOL;
        }
    }
}

static parlor_status parse(dice_parser *parser, const char *text) {
    parlor_status status = scanner_open(&parser->scanner, text, parser->error);
    if (status != PARLOR_OK) {
        return status;
    }
    parser->tree = &parser->expression->tree;
    if (!read_text(parser)) {
        return PARLOR_BAD_EXPRESSION;
    }
    note_uses_of_names(parser->expression);
    return dice_look_over(parser) ? PARLOR_OK : fail_no_memory(parser->error);
}

/* The densest text, such as `dF!`, gives fewer than two nodes or faces for each byte. */
static parlor_expression *reserve(const char *text, size_t bytes, parlor_expression_limits limits) {
    parlor_expression *expression = malloc(sizeof *expression);
    if (!expression) {
        return NULL;
    }
    *expression = (parlor_expression){
        .names = calloc(bytes / 2 + 1, sizeof *expression->names),
        .warnings = calloc(bytes + 1, sizeof *expression->warnings),
        .strings = malloc(bytes + 1),
        .source = strdup(text),
        .limits = limits,
    };
    uint32_t few = (uint32_t)(bytes / 2);
    uint32_t many = (uint32_t)(2 * bytes);
    dice_tree room = {.node_count = many,
                      .pool_count = few,
                      .clause_count = few,
                      .entry_count = few,
                      .face_count = many};
    if (!dice_tree_reserve(&expression->tree, &room) || !expression->names ||
        !expression->warnings || !expression->strings || !expression->source) {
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
        .read_inner = dice_read_disjunction,
        .open_clauses = reallocarray(NULL, bytes / 2 + 1, sizeof *parser.open_clauses),
        .open_entries = reallocarray(NULL, bytes / 2 + 1, sizeof *parser.open_entries),
        .error = error,
    };
    parlor_status status;
    if (parser.expression && parser.open_clauses && parser.open_entries) {
        status = parse(&parser, text);
    } else {
        status = fail_no_memory(error);
    }
    scanner_close(&parser.scanner);
    free(parser.open_clauses);
    free(parser.open_entries);
    if (status != PARLOR_OK) {
        parlor_expression_free(parser.expression);
        return status;
    }
    *expression = parser.expression;
    return PARLOR_OK;
}

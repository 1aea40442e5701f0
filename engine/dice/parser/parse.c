/* The whole text of an expression, and the memory that it is read into:
 *
 *     text = [ command ] ( body | "[[" [ command ] body "]]" ) [ comment ]      perhaps in quotes
 *     body = [ name { "," name } ":" ] { let } disjunction [ "given" disjunction ]
 *     let  = "let" name "=" disjunction ";"
 *
 * Time and memory are linear in the text, but for looking up names. */
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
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

/* Where the `[` at `at` is closed, or 0. A name may hold any bracket. */
static size_t closer_of(const dice_scanner *scanner, size_t at) {
    size_t open = 0;
    for (const char *next = scanner->folded + at; *next; next++) {
        next = *next == '{' && strchr(next, '}') ? strchr(next, '}') : next;
        open += *next == '[';
        if (*next == ']' && --open == 0) {
            return (size_t)(next - scanner->folded);
        }
    }
    return 0;
}

static void blank_out_command(dice_scanner *scanner) {
    static const char *const commands[] = {"/roll", "/r", "!roll", "!r"};
    size_t at = scanner_next(scanner);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        dice_scanner after = *scanner;
        if (scanner_take(&after, commands[i]) &&
            (!folded_is_letter(after.folded[after.at]) || dice_sees_die(&after))) {
            memset(scanner->folded + at, ' ', after.at - at);
            return;
        }
    }
}

static void blank_out_quotes(dice_scanner *scanner) {
    parlor_span text = scanner_trim(scanner, span_of(0, scanner->length));
    char *folded = scanner->folded;
    while (text.end > text.start + 1 && strchr("`\"", folded[text.start]) &&
           folded[text.start] == folded[text.end - 1]) {
        folded[text.start++] = ' ';
        folded[--text.end] = ' ';
    }
}

/* Makes white space of what is typed round a roll in a chat, so that spans still count from the
 * start. */
static void blank_out_wrapping(dice_scanner *scanner) {
    blank_out_quotes(scanner);
    blank_out_command(scanner);
    size_t at = scanner_next(scanner);
    size_t end = scanner_has(scanner, at, "[[") ? closer_of(scanner, at + 1) : 0;
    dice_scanner after = *scanner;
    after.at = end + 2;
    if (end > 0 && scanner->folded[end + 1] == ']' && scanner_is_done(&after)) {
        memset(scanner->folded + at, ' ', 2);
        memset(scanner->folded + end, ' ', 2);
        blank_out_command(scanner);
    }
}

static bool read_text(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    parlor_expression *expression = parser->expression;
    blank_out_wrapping(scanner);
    expression->stated.start = scanner_next(scanner);
    if (!dice_read_parameters(parser)) {
        return false;
    }
    size_t start = expression->formula_start = scanner_next(scanner);
    size_t lets = 0;
    for (; scanner_take_word(scanner, "let"); lets++) {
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
    expression->stated.end = scanner->at;
    return scanner_is_done(scanner) || dice_refuse_unexpected(parser, dice_an_operator);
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
    bool is_read = read_text(parser);
    if (parser->too_large.end > 0 &&
        (is_read || parser->too_large.end <= parser->error->span.end)) {
        *parser->advice = (dice_advice){0};
        return fail_at(
            parser->error, PARLOR_BAD_EXPRESSION, parser->too_large,
            "This number is outside the range from -2147483648 to 2147483647. Use a smaller one.");
    }
    if (!is_read) {
        return PARLOR_BAD_EXPRESSION;
    }
    note_uses_of_names(parser->expression);
    return dice_review(parser);
}

/* The densest text, such as `dF!`, gives fewer than two nodes or faces for each byte. */
static parlor_expression *reserve(const char *text, size_t bytes, parlor_expression_limits limits) {
    parlor_expression *expression = malloc(sizeof *expression);
    if (!expression) {
        return NULL;
    }
    *expression = (parlor_expression){
        .names = calloc(bytes / 2 + 1, sizeof *expression->names),
        .labels = calloc(bytes / 3 + 1, sizeof *expression->labels),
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
    if (!dice_tree_reserve(&expression->tree, &room) || !expression->names || !expression->labels ||
        !expression->warnings || !expression->strings || !expression->source) {
        parlor_expression_free(expression);
        return NULL;
    }
    return expression;
}

parlor_status dice_parse(const char *text, const parlor_expression_limits *limits,
                         parlor_expression **expression, parlor_error *error, dice_advice *advice) {
    *advice = (dice_advice){0};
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
        .advice = advice,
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

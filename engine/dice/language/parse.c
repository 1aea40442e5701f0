/* The grammar above terms, loosest first:
 *
 *     text       = [ name { "," name } ":" ] comparison [ comment ]
 *     comparison = sum [ ("==" | "!=" | "<" | "<=" | ">" | ">=") sum ]
 *     sum        = product { ("+" | "-") product }
 *     product    = signed { ("*" | "/" | "%") signed }
 *     signed     = "-" signed | term [ "^" signed ]
 *     term       = (dice | atom | range | function) [ label ]
 *
 * Time and memory are linear in the text, but for looking up names. */
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "common/utf8.h"
#include "language/parser.h"

typedef struct spelled_op {
    const char *symbol;
    dice_op op;
} spelled_op;

/* In each table a symbol comes before any that it starts with. */
static const spelled_op comparisons[] = {
    {"==", DICE_EQUAL},    {"=", DICE_EQUAL},
    {"!=", DICE_UNEQUAL},  {FOLDED_UNEQUAL, DICE_UNEQUAL},
    {"<=", DICE_AT_MOST},  {FOLDED_AT_MOST, DICE_AT_MOST},
    {">=", DICE_AT_LEAST}, {FOLDED_AT_LEAST, DICE_AT_LEAST},
    {"<", DICE_LESS},      {">", DICE_GREATER},
};
static const spelled_op sums[] = {{"+", DICE_ADD}, {"-", DICE_SUBTRACT}};
static const spelled_op products[] = {
    {"*", DICE_MULTIPLY},
    {FOLDED_TIMES, DICE_MULTIPLY},
    {"/", DICE_DIVIDE},
    {"%", DICE_REMAINDER},
};
static const spelled_op functions[] = {
    {"highest", DICE_HIGHEST}, {"max", DICE_HIGHEST},        {"lowest", DICE_LOWEST},
    {"min", DICE_LOWEST},      {"floor", DICE_DIVIDE_FLOOR}, {"ceil", DICE_DIVIDE_CEIL},
};

static bool take_op(dice_scanner *scanner, const spelled_op *table, size_t count, dice_op *op) {
    for (size_t i = 0; i < count; i++) {
        if (scanner_take(scanner, table[i].symbol)) {
            *op = table[i].op;
            return true;
        }
    }
    return false;
}

bool dice_take_comparison(dice_scanner *scanner, dice_op *test) {
    return take_op(scanner, comparisons, COUNT_OF(comparisons), test);
}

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

/* Joins the last two subtrees, whose text began at `start`. */
static void join(dice_parser *parser, dice_op op, size_t start) {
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
    join(parser, DICE_RANGE, start);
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
        join(parser, op, name.start);
    }
    return dice_close(parser, opened, ")");
}

static bool read_term(dice_parser *parser) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    bool is_dice = false;
    bool ok = false;
    dice_op function;
    if (scanner_take(scanner, "[")) {
        ok = read_range(parser, start);
    } else if (take_op(scanner, functions, COUNT_OF(functions), &function)) {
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
    if (!read_term(parser)) {
        return false;
    }
    if (scanner_take(scanner, "^") || scanner_take(scanner, "**")) {
        if (!descend(parser, read_signed)) {
            return false;
        }
        join(parser, DICE_POWER, start);
    }
    return true;
}

/* One or more of what `read` reads, joined from the left. */
static bool read_run(dice_parser *parser, bool (*read)(dice_parser *), const spelled_op *table,
                     size_t count) {
    size_t start = scanner_next(&parser->scanner);
    if (!read(parser)) {
        return false;
    }
    for (dice_op op; take_op(&parser->scanner, table, count, &op);) {
        if (!read(parser)) {
            return false;
        }
        join(parser, op, start);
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

static bool read_comparison(dice_parser *parser) {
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
    join(parser, test, start);
    symbol = scanner_next(scanner);
    if (dice_take_comparison(scanner, &test)) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Comparisons do not chain. For a value between two others, write "
                      "`(1 < {x}@(3d6)) * ({x} < 9)`; to compare a result, bracket it.");
    }
    return true;
}

bool dice_read_nested(dice_parser *parser) {
    return descend(parser, read_comparison);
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
    if (!dice_read_parameters(parser) || !read_comparison(parser)) {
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
        .bytes = limits && limits->bytes ? limits->bytes : PARLOR_EXPRESSION_BYTES,
        .depth = limits && limits->depth ? limits->depth : PARLOR_EXPRESSION_DEPTH,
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

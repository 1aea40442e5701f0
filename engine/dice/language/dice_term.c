/* A dice term, and its clauses in long form:
 *
 *     dice   = [ atom ] "d" die { reroll } [ explode ] { select } [ "count" test ]
 *     die    = value | "%" | "F" | "[" integer { "," integer } "]"
 *     reroll = "reroll" test [ limit ]         explode = "explode" test [ limit ]
 *     select = ("drop" | "keep") ("lowest" | "highest") [ atom ]
 *     test   = ("=" | "!=" | "<" | "<=" | ">" | ">=") value
 *     limit  = (atom | "unlimited") ("time" | "times")
 *     value  = integer | atom */
#include <string.h>

#include "language/parser.h"

bool dice_sees_die(const dice_scanner *scanner) {
    size_t at = scanner_next(scanner);
    if (scanner->folded[at] != 'd') {
        return false;
    }
    char after = scanner->folded[at + 1];
    return !folded_is_letter(after) || after == 'f';
}

static bool read_value(dice_parser *parser, const char *wanted) {
    size_t start = scanner_next(&parser->scanner);
    int32_t value = 0;
    if (dice_take_integer(parser, &value)) {
        dice_add_number(parser, value, span_since(parser, start));
        return true;
    }
    return dice_sees_atom(parser) ? dice_read_atom(parser) : dice_refuse_unexpected(parser, wanted);
}

static void add_face(dice_parser *parser, dice_pool *pool, int32_t face) {
    parser->tree->faces[parser->tree->face_count++] = face;
    pool->face_count++;
}

static bool read_faces(dice_parser *parser, dice_pool *pool) {
    size_t opened = parser->scanner.at - 1;
    do {
        int32_t face = 0;
        if (!dice_take_integer(parser, &face)) {
            return dice_refuse_unexpected(parser, "a face, which is a plain number as in "
                                                  "`2d[-1, 0, 1]`");
        }
        add_face(parser, pool, face);
    } while (scanner_take(&parser->scanner, ","));
    return dice_close(parser, opened, "]");
}

static bool read_die(dice_parser *parser, dice_pool *pool) {
    dice_scanner *scanner = &parser->scanner;
    size_t start = scanner_next(scanner);
    pool->first_face = parser->tree->face_count;
    if (scanner_take(scanner, "[")) {
        return read_faces(parser, pool);
    }
    if (!scanner_sees(scanner, "floor") && scanner_take(scanner, "f")) {
        for (int32_t face = -1; face <= 1; face++) {
            add_face(parser, pool, face);
        }
        return true;
    }
    if (scanner_take(scanner, "%")) {
        dice_add_number(parser, 100, span_since(parser, start));
    } else if (!read_value(parser, "the size of the die, as in `3d6` or `3d(2 + 4)`")) {
        return false;
    }
    if (scanner->folded[start] == '-') {
        dice_warn(parser, span_since(parser, start), "negative_size",
                  "This minus belongs to the die's size, and such dice show 0. To subtract, give "
                  "the size first, as in `3d6-1`.");
    }
    pool->size = dice_root(parser->tree);
    return true;
}

static bool read_test(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    size_t symbol = scanner_next(scanner);
    if (!dice_take_comparison(scanner, &clause->test)) {
        return dice_refuse_unexpected(parser, "a test such as `= 1` or `>= 5`");
    }
    if (scanner_has(scanner, symbol, "==")) {
        return REFUSE(parser, span_since(parser, symbol), "A clause tests with a single `=`.");
    }
    if (!read_value(parser, "the number to test against")) {
        return false;
    }
    clause->operand = dice_root(parser->tree);
    return true;
}

/* Reads an atom if one is next; otherwise 1 is meant. */
static bool read_amount(dice_parser *parser, uint32_t *node) {
    if (!dice_sees_atom(parser)) {
        dice_add_number(parser, 1, span_since(parser, parser->scanner.at));
    } else if (!dice_read_atom(parser)) {
        return false;
    }
    *node = dice_root(parser->tree);
    return true;
}

static bool read_limit(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    bool is_given = dice_sees_atom(parser) || scanner_sees(scanner, "unlimited");
    if (!scanner_take(scanner, "unlimited") && !read_amount(parser, &clause->limit)) {
        return false;
    }
    return !is_given || scanner_take(scanner, "times") || scanner_take(scanner, "time") ||
           dice_refuse_unexpected(parser, "`times`, as in `reroll = 1 2 times`");
}

static bool read_selection(dice_parser *parser, bool keeps, dice_clause *clause) {
    if (scanner_take(&parser->scanner, "lowest")) {
        clause->kind = keeps ? DICE_KEEP_LOWEST : DICE_DROP_LOWEST;
    } else if (scanner_take(&parser->scanner, "highest")) {
        clause->kind = keeps ? DICE_KEEP_HIGHEST : DICE_DROP_HIGHEST;
    } else {
        return dice_refuse_unexpected(parser, "`lowest` or `highest`");
    }
    return read_amount(parser, &clause->operand);
}

bool dice_sees_long_clause(const dice_scanner *scanner) {
    return scanner_sees(scanner, "reroll") || scanner_sees(scanner, "explode") ||
           scanner_sees(scanner, "drop") || scanner_sees(scanner, "keep") ||
           scanner_sees(scanner, "count");
}

static bool read_long_clause(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    if (scanner_take(scanner, "count")) {
        clause->kind = DICE_COUNT;
        return read_test(parser, clause);
    }
    bool keeps = scanner_take(scanner, "keep");
    if (keeps || scanner_take(scanner, "drop")) {
        return read_selection(parser, keeps, clause);
    }
    clause->kind = scanner_take(scanner, "reroll") ? DICE_REROLL : DICE_EXPLODE;
    if (clause->kind == DICE_EXPLODE) {
        scanner_take(scanner, "explode");
    }
    return read_test(parser, clause) && read_limit(parser, clause);
}

void dice_add_clause(dice_parser *parser, dice_term *term, dice_clause clause) {
    parser->open_clauses[parser->open_clause_count++] = clause;
    term->pool.clause_count++;
}

static bool check_order(dice_parser *parser, const dice_clause *before, const dice_clause *clause) {
    if (clause->kind == before->kind &&
        (clause->kind == DICE_EXPLODE || clause->kind == DICE_COUNT)) {
        return REFUSE(parser, clause->span,
                      "Dice take one `%s` clause, and these already have `%s`. Use one test that "
                      "covers both.",
                      clause->kind == DICE_COUNT ? "count" : "explode",
                      QUOTE(parser, before->span));
    }
    if (clause->kind < before->kind &&
        !(dice_clause_selects(clause) && dice_clause_selects(before))) {
        return REFUSE(parser, clause->span,
                      "Put `%s` before `%s`. Clauses stand in the order that they act: reroll, "
                      "explode, drop or keep, count.",
                      QUOTE(parser, clause->span), QUOTE(parser, before->span));
    }
    return true;
}

static bool refuse_mixture(dice_parser *parser) {
    return REFUSE(parser, scanner_next_span(&parser->scanner),
                  "Short and long clauses do not mix, except for `count` at the end. Write all of "
                  "them one way: `4d6ro1kh3`, or `4d6 reroll = 1 keep highest 3`.");
}

static bool read_clauses(dice_parser *parser, dice_term *term) {
    dice_scanner *scanner = &parser->scanner;
    if (!dice_read_short_clauses(parser, term)) {
        return false;
    }
    bool has_short = term->pool.clause_count > 0;
    while (dice_sees_long_clause(scanner)) {
        if (has_short && !scanner_sees(scanner, "count")) {
            return refuse_mixture(parser);
        }
        size_t start = scanner_next(scanner);
        dice_clause clause = {.limit = DICE_NONE};
        if (!read_long_clause(parser, &clause)) {
            return false;
        }
        clause.span = span_since(parser, start);
        if (term->pool.clause_count > 0 &&
            !check_order(parser, &parser->open_clauses[parser->open_clause_count - 1], &clause)) {
            return false;
        }
        dice_add_clause(parser, term, clause);
    }
    return !dice_sees_short_clause(scanner) || refuse_mixture(parser);
}

bool dice_read_dice(dice_parser *parser, size_t start) {
    dice_tree *tree = parser->tree;
    dice_term term = {.start = start, .pool = {.count = dice_root(tree), .size = DICE_NONE}};
    scanner_take(&parser->scanner, "d");
    if (!read_die(parser, &term.pool)) {
        return false;
    }
    term.die_end = parser->scanner.at;
    if (!read_clauses(parser, &term)) {
        return false;
    }
    term.pool.first_clause = tree->clause_count;
    parser->open_clause_count -= term.pool.clause_count;
    memcpy(tree->clauses + tree->clause_count, parser->open_clauses + parser->open_clause_count,
           term.pool.clause_count * sizeof *tree->clauses);
    tree->clause_count += term.pool.clause_count;

    uint32_t first = tree->nodes[term.pool.count].first;
    dice_add_node(parser, DICE_POOL, first, span_since(parser, start))->pool = tree->pool_count;
    tree->pools[tree->pool_count++] = term.pool;
    return true;
}

/* Pools, each of which goes on with its clauses:
 *
 *     pool  = [ atom ] "d" die
 *           | atom "of" "(" disjunction ")"
 *           | "pool" "(" disjunction { "," disjunction } ")"
 *           | "draw" value "from" "[" entry { "," entry } "]"
 *           | name                                        that `let` gave a pool
 *     die   = value | "%" | "F" | "[" integer { "," integer } "]"
 *     entry = [ value "of" ] integer */
#include "parser/parser.h"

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
    } else if (!dice_read_value(parser, "the size of the die, as in `3d6` or `3d(2 + 4)`")) {
        return false;
    }
    pool->size = dice_root(parser->tree);
    return true;
}

static bool read_of(dice_parser *parser, dice_pool *pool) {
    size_t opened = scanner_next(&parser->scanner);
    if (!dice_expect(parser, "(", "the `(` of what is repeated, as in `6 of (4d6kh3)`") ||
        !dice_read_body(parser)) {
        return false;
    }
    pool->body = dice_root(parser->tree);
    return dice_close(parser, opened, ")");
}

/* The entry's node is the last one. */
static void add_entry(dice_parser *parser, dice_pool *pool, int32_t value) {
    parser->open_entries[parser->open_entry_count++] = (dice_entry){dice_root(parser->tree), value};
    pool->entry_count++;
}

static bool read_parts(dice_parser *parser, dice_pool *pool) {
    size_t opened = parser->scanner.at - 1;
    do {
        size_t start = scanner_next(&parser->scanner);
        if (!dice_read_nested(parser)) {
            return false;
        }
        dice_hold(parser, start);
        add_entry(parser, pool, 0);
    } while (scanner_take(&parser->scanner, ","));
    return dice_close(parser, opened, ")");
}

static bool sees_lone_card(dice_scanner ahead) {
    size_t digits = scanner_next(&ahead) + (scanner_peek(&ahead) == '-');
    ahead.at = scanner_skip_digits(&ahead, digits);
    return ahead.at > digits && !scanner_sees(&ahead, "of");
}

static bool read_cards(dice_parser *parser, dice_pool *pool) {
    static const char entry[] = "a card such as `5`, or copies of one such as `4 of 5`";
    if (sees_lone_card(parser->scanner)) {
        dice_add_number(parser, 1, span_since(parser, parser->scanner.at));
    } else if (!dice_read_value(parser, entry) ||
               !dice_expect(parser, "of", "`of` and a plain number, as in `{copies} of 5`")) {
        return false;
    }
    int32_t value = 0;
    if (!dice_take_integer(parser, &value)) {
        return dice_refuse_unexpected(parser, "a card's value, which is a plain number");
    }
    add_entry(parser, pool, value);
    return true;
}

#define A_DRAW "as in `draw 7 from [24 of 1, 36 of 0]`"

static bool read_draw(dice_parser *parser, dice_pool *pool) {
    if (!dice_read_value(parser, "how many cards, " A_DRAW) ||
        !dice_expect(parser, "from", "`from`, " A_DRAW)) {
        return false;
    }
    pool->count = dice_root(parser->tree);
    size_t opened = scanner_next(&parser->scanner);
    if (!dice_expect(parser, "[", "the `[` of a deck, " A_DRAW)) {
        return false;
    }
    do {
        if (!read_cards(parser, pool)) {
            return false;
        }
    } while (scanner_take(&parser->scanner, ","));
    return dice_close(parser, opened, "]");
}

/* A single `!` makes dice of their own wherever those can be told apart. */
static void separate_bang(const dice_parser *parser, dice_clause *clause) {
    const dice_scanner *scanner = &parser->scanner;
    clause->is_separate |= scanner_has(scanner, clause->span.start, "!") &&
                           !scanner_has(scanner, clause->span.start, "!!");
}

/* From the `d` or the `of` on. The count is the last node. */
static bool read_counted(dice_parser *parser, dice_pool *pool) {
    pool->count = dice_root(parser->tree);
    if (scanner_take(&parser->scanner, "of")) {
        pool->source = SOURCE_OF;
        return read_of(parser, pool);
    }
    scanner_take(&parser->scanner, "d");
    return read_die(parser, pool);
}

static bool read_source(dice_parser *parser, dice_term *term, bool *is_pool) {
    dice_scanner *scanner = &parser->scanner;
    dice_pool *pool = &term->pool;
    *is_pool = true;
    if (dice_take_call(scanner, "pool")) {
        pool->source = SOURCE_PARTS;
        return read_parts(parser, pool);
    }
    if (scanner_take_word(scanner, "draw")) {
        pool->source = SOURCE_DECK;
        return read_draw(parser, pool);
    }
    bool is_name = dice_sees_name(scanner);
    if (dice_sees_die(scanner)) {
        dice_add_number(parser, 1, span_of(term->start, term->start));
    } else if (!dice_read_atom(parser)) {
        return false;
    }
    if (dice_sees_die(scanner) || scanner_sees(scanner, "of")) {
        return read_counted(parser, pool);
    }
    *is_pool = is_name && dice_reads_pool_name(parser->expression, dice_root(parser->tree)) &&
               (dice_sees_long_clause(scanner) || dice_sees_short_clause(scanner));
    if (*is_pool) {
        dice_take_back_name(parser, term);
    }
    return true;
}

bool dice_read_pool_or_atom(dice_parser *parser, bool *is_pool) {
    dice_term term = {scanner_next(&parser->scanner), parser->tree->node_count,
                      dice_pool_from(SOURCE_DICE)};
    if (!read_source(parser, &term, is_pool) || (*is_pool && !dice_read_clauses(parser, &term))) {
        return false;
    }
    if (term.pool.clause_count > 1) {
        separate_bang(parser, dice_term_clauses(parser, &term));
    }
    if (*is_pool) {
        dice_add_pool(parser, &term);
    }
    return true;
}

void dice_hold(dice_parser *parser, size_t start) {
    dice_tree *tree = parser->tree;
    const dice_last_term *last = &parser->last;
    if (last->span.start != start || last->node != dice_root(tree) ||
        !(last->is_pool || last->is_name)) {
        return;
    }
    if (last->is_name) {
        dice_term term = {start, last->node, dice_pool_from(SOURCE_NAME)};
        bool is_labelled = tree->nodes[last->node].is_labelled;
        dice_take_back_name(parser, &term);
        dice_node *node = dice_add_pool(parser, &term);
        node->is_labelled = is_labelled;
        node->span = last->span;
    }
    dice_pool *pool = &tree->pools[tree->nodes[last->node].pool];
    pool->is_held = !dice_pool_reader(tree, pool);
    if (pool->clause_count > 0) {
        separate_bang(parser, &tree->clauses[pool->first_clause]);
    }
}

/* Hints about an answer that is right. */
#include "language/arithmetic.h"
#include "language/bounds.h"
#include "language/pool.h"
#include "parser/review/checks.h"

/* A larger die is judged by its lowest and highest faces alone. */
enum { MOST_FACES_TRIED = 256 };

static void warn(dice_parser *parser, parlor_span span, const char *code, const char *message) {
    parlor_expression *expression = parser->expression;
    expression->warnings[expression->warning_count++] = (parlor_warning){code, message, span};
}

/* Whether a die that is rolled as `value` could pass `test` at the clause `at`. Only the last
 * reroll is sure to remove a face, and an explosion can bring that back. */
static bool could_pass(const dice_tree *tree, const dice_pool *pool, const dice_clause *at,
                       dice_op test, int32_t value) {
    bool is_gone = false;
    for (const dice_clause *clause = dice_pool_clauses(tree, pool); clause < at; clause++) {
        const dice_node *operand = &tree->nodes[clause->operand];
        if (!dice_is_fixed(operand) || (clause->kind == DICE_EXPLODE && !clause->is_separate)) {
            return true;
        }
        bool matches = dice_matches(clause->test, value, operand->low);
        if (dice_clause_repeats(clause)) {
            is_gone = clause->kind == DICE_REROLL && dice_clause_is_unlimited(clause) && matches;
        } else if (dice_clause_acts_on_each(clause)) {
            value =
                (clause->kind == DICE_MINIMUM ? dice_highest : dice_lowest)(value, operand->low);
        } else {
            is_gone |= clause->kind == DICE_KEEP_VALUES && !matches;
        }
    }
    return !is_gone && dice_matches(test, value, tree->nodes[at->operand].low);
}

static bool some_face_passes(const dice_tree *tree, const dice_pool *pool, const dice_clause *at,
                             dice_op test) {
    dice_die die = {.count = pool->entry_count};
    if (pool->source == SOURCE_DICE) {
        die = dice_pool_die(tree, pool, dice_pool_size(tree, pool)->high);
    }
    bool is_known = pool->source == SOURCE_DECK ||
                    (pool->source == SOURCE_DICE &&
                     (pool->size == DICE_NONE || tree->nodes[pool->size].low > 0));
    bool passes =
        !is_known || die.count > MOST_FACES_TRIED || !dice_is_fixed(&tree->nodes[at->operand]);
    for (uint32_t i = 0; i < die.count && !passes; i++) {
        int32_t value = pool->source == SOURCE_DECK ? dice_pool_entries(tree, pool)[i].value
                                                    : dice_die_face(&die, i);
        passes = could_pass(tree, pool, at, test, value);
    }
    return passes;
}

static bool some_value_passes(dice_extent dice, dice_op test, const dice_node *operand) {
    if (test == DICE_EQUAL) {
        return dice.low <= operand->high && operand->low <= dice.high;
    }
    return dice_matches(test, dice.low, operand->high) ||
           dice_matches(test, dice.high, operand->low);
}

static void warn_of_idle_tests(dice_parser *parser, const dice_pool *pool) {
    const dice_tree *tree = parser->tree;
    dice_pool unchanged = *pool;
    unchanged.clause_count = 0;
    dice_extent rolled = dice_bound_source(tree, &unchanged);
    dice_extent dice = pool->initial;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        dice_op test = clause->was_drop ? dice_opposite(clause->test) : clause->test;
        bool repeats = dice_clause_repeats(clause);
        if ((repeats || clause->kind == DICE_KEEP_VALUES || clause->kind == DICE_COUNT) &&
            !(some_value_passes(repeats ? rolled : dice, test, &tree->nodes[clause->operand]) &&
              some_face_passes(tree, pool, clause, test))) {
            warn(parser, clause->span, "never_matches",
                 "No value that a die can have here passes this test.");
            return;
        }
        dice = dice_extent_after(tree, dice, clause);
    }
}

static void warn_of_pool(dice_parser *parser, const facts *of, const dice_node *node) {
    const dice_tree *tree = parser->tree;
    const dice_pool *pool = &tree->pools[node->pool];
    const dice_node *count = pool->count == DICE_NONE ? NULL : &tree->nodes[pool->count];
    if (count && count->high < 0 && !of[pool->count].has_name) {
        warn(parser, count->span, "negative_count",
             "This count is always below 0, so no dice are rolled. To subtract dice, put the "
             "minus outside, as in `-((1d4)d6)`.");
    }
    if (count && count->high > 1 && !of[pool->count].has_name && pool->size != DICE_NONE &&
        of[pool->size].has_dice) {
        warn(parser, node->span, "size_rolled_once",
             "The size is rolled once, and all these dice have it. For fresh values of a "
             "roll, use `of`, as in `6 of (4d6kh3)`.");
    }
    const dice_node *size = dice_pool_size(tree, pool);
    if (size->op == DICE_NUMBER && (size->value == 66 || size->value == 666)) {
        warn(parser, node->span, "tens_and_units",
             "This die has every number up to its size. Where a game reads six-sided dice as "
             "digits, write `d6 * 10 + d6`, or `d6 * 100 + d6 * 10 + d6`.");
    }
    const dice_clause *reader = dice_pool_count_clause(tree, pool);
    for (uint32_t i = 0; reader && i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (clause->kind == DICE_EXPLODE && !clause->is_separate) {
            warn(parser, span_of(clause->span.start, reader->span.end), "compounded",
                 "A die that explodes stays one die, and counts once. For each roll to count, "
                 "write a single `!`, or end the explosion with `separately`.");
        }
    }
    warn_of_idle_tests(parser, pool);
}

static void warn_of_same_roll(dice_parser *parser, const facts *of, uint32_t body) {
    if (of[body].has_rolled_name && !of[body].has_dice) {
        warn(parser, parser->tree->nodes[body].span, "same_roll",
             "A name is one roll, so every repetition has the same value. For a fresh roll "
             "each time, put the dice here, as in `3 of (1d6)`.");
    }
}

void review_warnings(dice_parser *parser, const facts *of) {
    for (uint32_t i = 0; i < parser->tree->node_count; i++) {
        if (parser->tree->nodes[i].op == DICE_POOL) {
            warn_of_pool(parser, of, &parser->tree->nodes[i]);
        }
        if (dice_repeated_body(parser->tree, i) != DICE_NONE) {
            warn_of_same_roll(parser, of, dice_repeated_body(parser->tree, i));
        }
    }
}

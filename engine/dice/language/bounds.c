#include "language/bounds.h"

#include "language/arithmetic.h"
#include "language/pool.h"

typedef struct interval {
    int32_t low;
    int32_t high;
} interval;

static interval interval_of(const dice_tree *tree, uint32_t node) {
    return (interval){tree->nodes[node].low, tree->nodes[node].high};
}

static interval widen(interval range, int32_t value) {
    return (interval){dice_lowest(range.low, value), dice_highest(range.high, value)};
}

static interval at_least_zero(interval range) {
    return (interval){dice_highest(range.low, 0), dice_highest(range.high, 0)};
}

enum { ENDS = 2, LANDMARKS = 7 };

/* Most operators peak at an end, beside one (a power's sign alternates), or around zero. */
static int32_t landmark(interval range, int index) {
    const int32_t points[LANDMARKS] = {
        range.low, range.high, dice_add(range.low, 1), dice_subtract(range.high, 1), -1, 0, 1,
    };
    return dice_highest(range.low, dice_lowest(points[index], range.high));
}

static bool peaks_at_ends(dice_op op) {
    return op == DICE_SUBTRACT || op == DICE_MULTIPLY || op == DICE_HIGHEST || op == DICE_LOWEST ||
           op == DICE_LESS || op == DICE_AT_MOST || op == DICE_GREATER || op == DICE_AT_LEAST;
}

static interval bound_operator(dice_op op, interval a, interval b) {
    if (op == DICE_EQUAL || op == DICE_UNEQUAL) {
        return (interval){0, 1};
    }
    if (op == DICE_REMAINDER) {
        int64_t divisor = -(int64_t)b.low > b.high ? -(int64_t)b.low : b.high;
        int32_t most = divisor > 0 ? (int32_t)(divisor - 1) : 0;
        return widen((interval){dice_highest(a.low, -most), dice_lowest(a.high, most)}, 0);
    }
    interval result = {INT32_MAX, INT32_MIN};
    if (op == DICE_ADD) { /* by far the commonest, and its ends are plain */
        return (interval){dice_add(a.low, b.low), dice_add(a.high, b.high)};
    }
    int landmarks = peaks_at_ends(op) ? ENDS : LANDMARKS;
    for (int i = 0; i < landmarks; i++) {
        for (int j = 0; j < landmarks; j++) {
            result = widen(result, dice_apply(op, landmark(a, i), landmark(b, j)));
        }
    }
    return result;
}

static interval bound_range(interval from, interval to) {
    if (to.high < from.low) {
        return (interval){0, 0};
    }
    interval drawn = {from.low, to.high};
    return to.low < from.high ? widen(drawn, 0) : drawn;
}

static dice_extent extent_of(interval die, interval size) {
    return (dice_extent){die.low, die.high, size.low, size.high};
}

dice_extent dice_extent_join(dice_extent a, dice_extent b) {
    return (dice_extent){dice_lowest(a.low, b.low), dice_highest(a.high, b.high),
                         dice_add(a.least, b.least), dice_add(a.most, b.most)};
}

static dice_extent bound_dice(const dice_tree *tree, const dice_pool *pool) {
    interval size = pool->size == DICE_NONE ? (interval){0} : interval_of(tree, pool->size);
    interval die = {dice_pool_die(tree, pool, size.low).lowest,
                    dice_pool_die(tree, pool, size.high).highest};
    interval count = at_least_zero(interval_of(tree, pool->count));
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (clause->kind == DICE_MINIMUM || clause->kind == DICE_MAXIMUM) {
            die = bound_operator(clause->kind == DICE_MINIMUM ? DICE_HIGHEST : DICE_LOWEST, die,
                                 interval_of(tree, clause->operand));
        } else if (clause->kind == DICE_EXPLODE) {
            int64_t rolls = (int64_t)dice_highest(dice_clause_most_times(tree, clause), 0) + 1;
            if (clause->is_separate) {
                count.high = dice_clamp(count.high * rolls);
            } else {
                die = widen(widen(die, dice_clamp(die.low * rolls)), dice_clamp(die.high * rolls));
            }
        }
    }
    return extent_of(die, count);
}

/* Of all the cards in a deck, or all the dice in the parts. */
static dice_extent bound_entries(const dice_tree *tree, const dice_pool *pool) {
    dice_extent all = {INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        const dice_entry *entry = &dice_pool_entries(tree, pool)[i];
        const dice_pool *held = dice_held_pool(tree, entry->node);
        interval number = interval_of(tree, entry->node);
        dice_extent one = held ? held->final : extent_of(number, (interval){1, 1});
        if (pool->source == SOURCE_DECK) {
            one = extent_of((interval){entry->value, entry->value}, at_least_zero(number));
        }
        all = dice_extent_join(all, one);
    }
    return all;
}

dice_extent dice_bound_source(const dice_tree *tree, const dice_pool *pool) {
    switch (pool->source) {
    case SOURCE_DICE:
        return bound_dice(tree, pool);
    case SOURCE_OF:
        return extent_of(interval_of(tree, pool->body),
                         at_least_zero(interval_of(tree, pool->count)));
    case SOURCE_DECK: {
        dice_extent deck = bound_entries(tree, pool);
        interval hand = at_least_zero(interval_of(tree, pool->count));
        return (dice_extent){deck.low, deck.high, dice_lowest(deck.least, hand.low),
                             dice_lowest(deck.most, hand.high)};
    }
    case SOURCE_PARTS:
        return bound_entries(tree, pool);
    default:
        return tree->pools[tree->nodes[pool->named].pool].final;
    }
}

/* The values of `die` that might pass the test. It runs backwards if there are none. */
static interval passing(interval die, dice_op test, interval operand) {
    if (test == DICE_EQUAL || test == DICE_AT_LEAST || test == DICE_GREATER) {
        die.low = dice_highest(die.low, dice_add(operand.low, test == DICE_GREATER));
    }
    if (test == DICE_EQUAL || test == DICE_AT_MOST || test == DICE_LESS) {
        die.high = dice_lowest(die.high, dice_subtract(operand.high, test == DICE_LESS));
    }
    return die;
}

dice_extent dice_extent_after(const dice_tree *tree, dice_extent dice, const dice_clause *clause) {
    interval die = {dice.low, dice.high};
    interval size = {dice.least, dice.most};
    interval operand = interval_of(tree, clause->operand);
    if (clause->kind == DICE_DROP_LOWEST || clause->kind == DICE_DROP_HIGHEST) {
        size = at_least_zero(bound_operator(DICE_SUBTRACT, size, at_least_zero(operand)));
    } else if (dice_clause_selects(clause)) {
        size = bound_operator(DICE_LOWEST, size, at_least_zero(operand));
    } else if (clause->kind == DICE_KEEP_VALUES) {
        interval kept = passing(die, clause->test, operand);
        size = (interval){0, kept.low <= kept.high ? size.high : 0};
        die = kept.low <= kept.high ? kept : die;
    } else if (clause->kind == DICE_KEEP_SETS) {
        size.low = 0;
    }
    return extent_of(die, size);
}

static interval bound_pool(const dice_tree *tree, dice_pool *pool) {
    dice_extent dice = pool->initial = dice_bound_source(tree, pool);
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        dice = dice_extent_after(tree, dice, &dice_pool_clauses(tree, pool)[i]);
    }
    pool->final = dice;
    const dice_clause *reader = dice_pool_reader(tree, pool);
    if (!reader) {
        return bound_operator(DICE_MULTIPLY, (interval){dice.least, dice.most},
                              (interval){dice.low, dice.high});
    }
    int32_t sets = dice_lowest(dice.most, dice_clamp((int64_t)dice.high - dice.low + 1));
    bool is_of_dice = reader->kind == DICE_COUNT || reader->kind == DICE_LARGEST_SET;
    return (interval){reader->kind >= DICE_LARGEST_SET && dice.least > 0,
                      is_of_dice ? dice.most : sets};
}

static interval bound_if(interval test, interval then, interval otherwise) {
    if (test.low > 0 || test.high < 0) {
        return then;
    }
    return test.low == test.high ? otherwise : widen(widen(then, otherwise.low), otherwise.high);
}

/* If every turn gives `each`. */
static int32_t turns_needed(int32_t each, int32_t target, int32_t limit) {
    int32_t too_many = dice_add(dice_highest(limit, 0), 1);
    if (target <= 0) {
        return 0;
    }
    return each > 0 ? dice_lowest(dice_divide_ceil(target, each), too_many) : too_many;
}

static interval bound_turns(interval each, interval target, interval limit) {
    return (interval){turns_needed(each.high, target.low, limit.low),
                      turns_needed(each.low, target.high, limit.high)};
}

static interval bound_node(const dice_tree *tree, const dice_node *node) {
    switch (node->op) {
    case DICE_NUMBER:
        return (interval){node->value, node->value};
    case DICE_INPUT:
        return (interval){INT32_MIN, INT32_MAX};
    case DICE_BIND:
    case DICE_READ:
    case DICE_GIVEN:
        return interval_of(tree, node->left);
    case DICE_NEGATE:
        return bound_operator(DICE_SUBTRACT, (interval){0, 0}, interval_of(tree, node->left));
    case DICE_POOL:
        return bound_pool(tree, &tree->pools[node->pool]);
    case DICE_RANGE:
        return bound_range(interval_of(tree, node->left), interval_of(tree, node->right));
    case DICE_IF:
    case DICE_TURNS:
        return (node->op == DICE_IF ? bound_if : bound_turns)(interval_of(tree, node->left),
                                                              interval_of(tree, node->right),
                                                              interval_of(tree, node->third));
    default:
        return bound_operator(node->op, interval_of(tree, node->left),
                              interval_of(tree, node->right));
    }
}

void dice_bound_node(dice_tree *tree, uint32_t index) {
    dice_node *node = &tree->nodes[index];
    interval range = bound_node(tree, node);
    node->low = range.low;
    node->high = range.high;
}

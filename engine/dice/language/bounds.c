#include "language/bounds.h"

#include "language/arithmetic.h"
#include "language/fraction.h"
#include "language/pool.h"

typedef struct interval {
    int32_t low;
    int32_t high;
} interval;

/* Bounds stop at the ends of the range. */
static int32_t plus(int32_t a, int32_t b) {
    return dice_clamp((int64_t)a + b);
}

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
        range.low, range.high, plus(range.low, 1), plus(range.high, -1), -1, 0, 1,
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
        return (interval){plus(a.low, b.low), plus(a.high, b.high)};
    }
    int landmarks = peaks_at_ends(op) ? ENDS : LANDMARKS;
    for (int i = 0; i < landmarks; i++) {
        for (int j = 0; j < landmarks; j++) {
            result = widen(result, dice_apply(op, landmark(a, i), landmark(b, j)));
        }
    }
    return result;
}

static bool operator_may_fault(dice_op op, interval a, interval b) {
    if (op > DICE_POWER) {
        return false;
    }
    int landmarks = op <= DICE_MULTIPLY ? ENDS : LANDMARKS;
    for (int i = 0; i < landmarks * landmarks; i++) {
        if (dice_check(op, landmark(a, i / landmarks), landmark(b, i % landmarks)) != PARLOR_OK) {
            return true;
        }
    }
    return false;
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
                         plus(a.least, b.least), plus(a.most, b.most)};
}

static dice_extent bound_dice(const dice_tree *tree, const dice_pool *pool) {
    const dice_node *size = dice_pool_size(tree, pool);
    interval die = {dice_pool_die(tree, pool, size->low).lowest,
                    dice_pool_die(tree, pool, size->high).highest};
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
        die.low = dice_highest(die.low, plus(operand.low, test == DICE_GREATER));
    }
    if (test == DICE_EQUAL || test == DICE_AT_MOST || test == DICE_LESS) {
        die.high = dice_lowest(die.high, plus(operand.high, -(test == DICE_LESS)));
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
    } else if (clause->kind == DICE_DROP_MATCHING) {
        size.low = dice_highest(size.low - dice_node_pool(tree, clause->operand)->final.most, 0);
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
    if (reader->kind == DICE_COUNT_PAIRS) {
        return (interval){
            0, dice_lowest(dice.most, dice_node_pool(tree, reader->operand)->final.most)};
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
    int32_t too_many = plus(dice_highest(limit, 0), 1);
    if (target <= 0) {
        return 0;
    }
    return each > 0 ? dice_lowest(dice_apply(DICE_DIVIDE_CEIL, target, each), too_many) : too_many;
}

static interval bound_turns(const dice_tree *tree, const dice_node *node) {
    interval each = interval_of(tree, node->left);
    interval target = interval_of(tree, node->right);
    int32_t most = dice_most_turns(tree, node);
    int32_t least = node->third == DICE_NONE ? most : tree->nodes[node->third].low;
    return node->is_endless ? (interval){0, 0}
                            : (interval){turns_needed(each.high, target.low, least),
                                         turns_needed(each.low, target.high, most)};
}

/* Whether it is of a kind whose bounds are values that it really takes. */
static bool reaches_its_bounds(const dice_tree *tree, uint32_t root) {
    bool reaches = true;
    for (uint32_t i = tree->nodes[root].first; i <= root && reaches; i++) {
        dice_op op = tree->nodes[i].op;
        const dice_pool *pool = dice_node_pool(tree, i);
        reaches = pool ? pool->source == SOURCE_DICE
                       : op == DICE_NUMBER || op == DICE_NEGATE || op == DICE_RANGE ||
                             (op >= DICE_ADD && op <= DICE_MULTIPLY) || op == DICE_HIGHEST ||
                             op == DICE_LOWEST;
        for (uint32_t c = 0; pool && c < pool->clause_count; c++) {
            reaches &= dice_clause_selects(&dice_pool_clauses(tree, pool)[c]);
        }
    }
    return reaches;
}

static bool is_endless(const dice_tree *tree, const dice_node *node) {
    if (!dice_turns_are_unlimited(node)) {
        return false;
    }
    const dice_node *each = &tree->nodes[node->left];
    return each->high <= 0 || (each->low < 0 && reaches_its_bounds(tree, node->left));
}

static interval bound_node(const dice_tree *tree, uint32_t index) {
    const dice_node *node = &tree->nodes[index];
    switch (node->op) {
    case DICE_NUMBER:
        return (interval){node->value, node->value};
    case DICE_INPUT:
    case DICE_DECIMAL: /* where it is to be refused */
        return (interval){INT32_MIN, INT32_MAX};
    case DICE_BIND:
    case DICE_READ:
    case DICE_GIVEN:
        return interval_of(tree, node->left);
    case DICE_NEGATE:
    case DICE_ABS:
        return bound_operator(node->op, interval_of(tree, node->left), (interval){0, 0});
    case DICE_ROUND: {
        dice_round_bounds found = dice_bound_rounding(tree, index);
        return (interval){found.low, found.high};
    }
    case DICE_POOL:
        return bound_pool(tree, &tree->pools[node->pool]);
    case DICE_RANGE:
        return bound_range(interval_of(tree, node->left), interval_of(tree, node->right));
    case DICE_IF:
        return bound_if(interval_of(tree, node->left), interval_of(tree, node->right),
                        interval_of(tree, node->third));
    case DICE_TURNS:
        return bound_turns(tree, node);
    default:
        return bound_operator(node->op, interval_of(tree, node->left),
                              interval_of(tree, node->right));
    }
}

/* ---- What may go wrong ---- */

bool dice_sum_may_overflow(const dice_pool *pool) {
    return dice_overflows((int64_t)pool->final.most * pool->final.low) ||
           dice_overflows((int64_t)pool->final.most * pool->final.high);
}

static bool die_may_overflow(const dice_tree *tree, const dice_pool *pool) {
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (clause->kind == DICE_EXPLODE && !clause->is_separate) {
            dice_die die = dice_pool_die(tree, pool, dice_pool_size(tree, pool)->high);
            int64_t rolls = (int64_t)dice_highest(dice_clause_most_times(tree, clause), 0) + 1;
            return dice_overflows(die.lowest * rolls) || dice_overflows(die.highest * rolls);
        }
    }
    return false;
}

/* The sum of a held pool is not its own operation, but that of the name which stands for it. */
static bool may_fault(const dice_tree *tree, uint32_t index) {
    const dice_node *node = &tree->nodes[index];
    const dice_pool *pool = dice_node_pool(tree, index);
    switch (node->op) {
    case DICE_POOL:
        return die_may_overflow(tree, pool) ||
               (!pool->is_held && !dice_pool_reader(tree, pool) && dice_sum_may_overflow(pool));
    case DICE_BIND:
        pool = dice_held_pool(tree, node->left);
        return pool && dice_sum_may_overflow(pool);
    case DICE_TURNS:
        return node->high == INT32_MAX ||
               dice_overflows((int64_t)node->high * dice_lowest(tree->nodes[node->left].low, 0));
    case DICE_ROUND:
        return dice_bound_rounding(tree, index).may_fault;
    case DICE_NEGATE:
    case DICE_ABS:
        return tree->nodes[node->left].low == INT32_MIN;
    default:
        return dice_is_binary(node->op) &&
               operator_may_fault(node->op, interval_of(tree, node->left),
                                  interval_of(tree, node->right));
    }
}

static bool clause_may_never_end(const dice_tree *tree, const dice_pool *pool,
                                 const dice_clause *clause) {
    const dice_node *size = dice_pool_size(tree, pool);
    const dice_node *operand = &tree->nodes[clause->operand];
    dice_die die = dice_pool_die(tree, pool, size->low);
    return !dice_is_fixed(size) || !dice_is_fixed(operand) ||
           dice_die_matching(&die, clause->test, operand->low) == die.count;
}

static bool may_never_end(const dice_tree *tree, uint32_t index) {
    const dice_node *node = &tree->nodes[index];
    const dice_pool *pool = dice_node_pool(tree, index);
    for (uint32_t i = 0; pool && i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (dice_clause_is_unlimited(clause) && clause_may_never_end(tree, pool, clause)) {
            return true;
        }
    }
    return dice_turns_are_unlimited(node) && tree->nodes[node->left].low <= 0;
}

void dice_bound_node(dice_tree *tree, uint32_t index) {
    dice_node *node = &tree->nodes[index];
    if (node->is_fraction) {
        return;
    }
    node->is_endless = is_endless(tree, node);
    interval range = bound_node(tree, index);
    node->low = range.low;
    node->high = range.high;
    node->may_fault = may_fault(tree, index);

    uint32_t named = dice_named_by(tree, index);
    node->is_risky = node->may_fault || may_never_end(tree, index) ||
                     (named != DICE_NONE && tree->nodes[named].is_risky);
    for (uint32_t i = index; (i = dice_operand_before(tree, index, i)) != DICE_NONE;) {
        node->is_risky |= tree->nodes[i].is_risky;
    }
}

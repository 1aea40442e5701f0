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

enum { LANDMARKS = 7 };

/* Most operators peak at an end, beside one (a power's sign alternates), or around zero. */
static int32_t landmark(interval range, int index) {
    const int32_t points[LANDMARKS] = {
        range.low, dice_add(range.low, 1), dice_subtract(range.high, 1), range.high, -1, 0, 1,
    };
    return dice_highest(range.low, dice_lowest(points[index], range.high));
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
    for (int i = 0; i < LANDMARKS; i++) {
        for (int j = 0; j < LANDMARKS; j++) {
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

static interval bound_pool(const dice_tree *tree, const dice_pool *pool) {
    interval size = pool->size == DICE_NONE ? (interval){0} : interval_of(tree, pool->size);
    interval die = {dice_pool_die(tree, pool, size.low).lowest,
                    dice_pool_die(tree, pool, size.high).highest};
    interval survivors = at_least_zero(interval_of(tree, pool->count));
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + i];
        interval amount = at_least_zero(interval_of(tree, clause->operand));
        if (clause->kind == DICE_EXPLODE) {
            int32_t limit =
                clause->limit == DICE_NONE ? INT32_MAX : tree->nodes[clause->limit].high;
            int64_t rolls = (int64_t)dice_highest(limit, 0) + 1;
            die = widen(widen(die, dice_clamp(die.low * rolls)), dice_clamp(die.high * rolls));
        } else if (clause->kind == DICE_DROP_LOWEST || clause->kind == DICE_DROP_HIGHEST) {
            survivors = at_least_zero(bound_operator(DICE_SUBTRACT, survivors, amount));
        } else if (dice_clause_selects(clause)) {
            survivors = bound_operator(DICE_LOWEST, survivors, amount);
        } else if (clause->kind == DICE_COUNT) {
            die = (interval){0, 1};
        }
    }
    return bound_operator(DICE_MULTIPLY, survivors, die);
}

static interval bound_node(const dice_tree *tree, const dice_node *node) {
    switch (node->op) {
    case DICE_NUMBER:
        return (interval){node->value, node->value};
    case DICE_BIND:
    case DICE_READ:
        return interval_of(tree, node->left);
    case DICE_NEGATE:
        return bound_operator(DICE_SUBTRACT, (interval){0, 0}, interval_of(tree, node->left));
    case DICE_POOL:
        return bound_pool(tree, &tree->pools[node->pool]);
    case DICE_RANGE:
        return bound_range(interval_of(tree, node->left), interval_of(tree, node->right));
    default:
        return bound_operator(node->op, interval_of(tree, node->left),
                              interval_of(tree, node->right));
    }
}

void dice_bound_last(dice_tree *tree) {
    dice_node *node = &tree->nodes[dice_root(tree)];
    interval range = bound_node(tree, node);
    node->low = range.low;
    node->high = range.high;
}

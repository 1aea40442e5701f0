#include "exact/cut_off.h"

#include <float.h>
#include <math.h>

#include "language/bounds.h"
#include "language/pool.h"

/* A limit of `turns` stands after the dice that it repeats, so a second round may ask for more. */
enum { DEEPEST = 1 << 20, MOST_ROUNDS = 16, FEWEST_TURNS = 32 };

/* Covers the rounding of the doubles that a chance is made of. */
static const double margin = 1 + 1e-9;

static unsigned count_unlimited(const dice_tree *tree) {
    unsigned count = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        count += dice_unlimited_explosion(tree, i) || dice_turns_may_go_on(tree, i);
    }
    return count;
}

bool needs_cutting_off(const dice_tree *tree) {
    return count_unlimited(tree) > 0;
}

/* In one roll of the function, counting every repetition. */
static double most_dice(const dice_tree *tree, uint32_t node) {
    double dice = 1;
    for (; node != DICE_NONE; node = tree->nodes[node].repeater) {
        const dice_node *at = &tree->nodes[node];
        int32_t count = at->op != DICE_TURNS     ? tree->nodes[tree->pools[at->pool].count].high
                        : at->third == DICE_NONE ? at->high
                                                 : tree->nodes[at->third].high;
        dice = fmin(dice * fmax(count, 0), 1e200);
    }
    return dice;
}

/* A die of which every face explodes is refused, so some face always does not. */
static double most_chance_to_explode(const dice_tree *tree, uint32_t node,
                                     const dice_clause *clause) {
    const dice_pool *pool = dice_node_pool(tree, node);
    const dice_node *size = pool->size == DICE_NONE ? NULL : &tree->nodes[pool->size];
    const dice_node *operand = &tree->nodes[clause->operand];
    dice_die die = dice_pool_die(tree, pool, size ? size->high : 0);
    double matching = die.count - 1;
    if ((!size || dice_is_fixed(size)) && dice_is_fixed(operand)) {
        matching = fmin(matching, dice_die_matching(&die, clause->test, operand->low));
    }
    return matching / die.count;
}

/* pow() need not give the same bits on every machine. */
static double power_of(double base, int32_t exponent) {
    double power = 1;
    for (; exponent > 0; exponent /= 2) {
        power *= exponent % 2 ? base : 1;
        base *= base;
    }
    return power;
}

/* Gives the chance that this explosion is cut short. */
static double deepen(dice_clause *clause, double dice, double chance, double allowed) {
    int32_t enough = DEEPEST;
    for (int32_t low = clause->cut_off > 0 ? clause->cut_off : 1; low < enough;) {
        int32_t middle = low + (enough - low) / 2;
        if (dice * power_of(chance, middle) * margin <= allowed) {
            enough = middle;
        } else {
            low = middle + 1;
        }
    }
    clause->cut_off = enough;
    /* A power below the least double is not nothing. */
    return dice * fmax(power_of(chance, enough), chance > 0 ? DBL_MIN : 0) * margin;
}

/* Gives whether the cut-off moved. Each run of the turns may be cut short by its part of `share`.
 */
static bool cut_off_turns(dice_tree *tree, uint32_t index, double share, int32_t doublings) {
    dice_node *node = &tree->nodes[index];
    double quickest = (double)tree->nodes[node->right].high / tree->nodes[node->left].high;
    int32_t depth = (int32_t)fmin(ldexp(2 * ceil(quickest) + FEWEST_TURNS, doublings), DEEPEST);
    bool moves = depth != node->cut_off;
    node->cut_off = depth;
    tree->turns_tail =
        fmin(tree->turns_tail, share / margin / fmax(most_dice(tree, node->repeater), 1));
    return moves;
}

double cut_off(dice_tree *tree, double allowed, int32_t doublings) {
    double share = allowed / count_unlimited(tree) / margin;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool has_changed = false;
        double chance = 0;
        tree->turns_tail = 1;
        for (uint32_t i = 0; i < tree->node_count; i++) {
            dice_clause *clause = dice_unlimited_explosion(tree, i);
            if (clause) {
                int32_t before = clause->cut_off;
                chance += deepen(clause, most_dice(tree, i),
                                 most_chance_to_explode(tree, i, clause), share);
                has_changed |= clause->cut_off != before;
            }
            dice_bound_node(tree, i);
            if (dice_turns_may_go_on(tree, i)) {
                has_changed |= cut_off_turns(tree, i, share, doublings);
                chance += share;
                dice_bound_node(tree, i);
            }
        }
        if (!has_changed) {
            return chance;
        }
    }
    return 1;
}

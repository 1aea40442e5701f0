#include "exact/cut_off.h"

#include <float.h>
#include <math.h>

#include "base/fail.h"
#include "language/bounds.h"
#include "language/fault.h"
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
    const dice_node *size = dice_pool_size(tree, pool);
    const dice_node *operand = &tree->nodes[clause->operand];
    dice_die die = dice_pool_die(tree, pool, size->high);
    double matching = die.count - 1;
    if (dice_is_fixed(size) && dice_is_fixed(operand)) {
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

/* ---- What cannot be solved as it stands ---- */

static bool surely_never_ends(const dice_tree *tree, const dice_pool *pool,
                              const dice_clause *clause) {
    const dice_node *size = dice_pool_size(tree, pool);
    const dice_node *operand = &tree->nodes[clause->operand];
    if (tree->nodes[pool->count].low <= 0 || !dice_is_fixed(operand) || !dice_is_fixed(size)) {
        return false;
    }
    dice_die die = dice_pool_die(tree, pool, size->low);
    return !size->is_risky && !operand->is_risky &&
           dice_die_matching(&die, clause->test, operand->low) == die.count;
}

/* What is in a body may never be reached, and `given` may throw any try away. */
static parlor_status check_ends(const dice_tree *tree, uint32_t index, parlor_error *error) {
    const dice_node *node = &tree->nodes[index];
    const dice_pool *pool = dice_node_pool(tree, index);
    if (node->body != DICE_NONE || dice_condition(tree) != DICE_NONE) {
        return PARLOR_OK;
    }
    if (node->is_endless && tree->nodes[node->right].low > 0) {
        return dice_fail_fault(dice_turns_never_end(node), error);
    }
    for (uint32_t i = 0; pool && i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (dice_clause_is_unlimited(clause) && surely_never_ends(tree, pool, clause)) {
            return dice_fail_fault(dice_clause_never_ends(clause), error);
        }
    }
    return PARLOR_OK;
}

static parlor_status check_bounded(const dice_tree *tree, uint32_t node, parlor_error *error) {
    const dice_clause *explosion = dice_unlimited_explosion(tree, node);
    if (explosion && !explosion->cut_off) {
        return fail_at(error, PARLOR_UNBOUNDED, explosion->span,
                       "This explosion has no limit, so there is no finite list of outcomes. Set a "
                       "limit, as in `1D6 explode = 6 10 times`, give a `tail`, or sample it.");
    }
    if (dice_turns_may_go_on(tree, node) && !tree->nodes[node].cut_off) {
        return fail_at(error, PARLOR_UNBOUNDED, tree->nodes[node].span,
                       "These turns have no limit, so there is no finite list of outcomes. Set a "
                       "limit, as in `turns(d6 >= 6, 1, 50)`, give a `tail`, or sample it.");
    }
    return PARLOR_OK;
}

parlor_status check_all_ends(const dice_tree *tree, parlor_error *error) {
    parlor_status status = PARLOR_OK;
    for (uint32_t i = 0; i < tree->node_count && status == PARLOR_OK; i++) {
        status = check_ends(tree, i, error);
    }
    for (uint32_t i = 0; i < tree->node_count && status == PARLOR_OK; i++) {
        status = check_bounded(tree, i, error);
    }
    return status;
}

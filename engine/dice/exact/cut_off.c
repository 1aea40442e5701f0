#include "exact/cut_off.h"

#include <float.h>
#include <math.h>

#include "language/bounds.h"
#include "language/pool.h"

/* A limit of `turns` stands after the dice that it repeats, so a second round may ask for more. */
enum { DEEPEST = 1 << 20, MOST_ROUNDS = 16 };

/* Covers the rounding of the doubles that a chance is made of. */
static const double margin = 1 + 1e-9;

static dice_clause *unlimited_explosion(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    for (uint32_t i = 0; pool && i < pool->clause_count; i++) {
        dice_clause *clause = &tree->clauses[pool->first_clause + i];
        if (clause->kind == DICE_EXPLODE && dice_clause_is_unlimited(clause)) {
            return clause;
        }
    }
    return NULL;
}

static unsigned count_unlimited(const dice_tree *tree) {
    unsigned count = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        count += unlimited_explosion(tree, i) != NULL;
    }
    return count;
}

bool has_unlimited_explosion(const dice_tree *tree) {
    return count_unlimited(tree) > 0;
}

/* In one roll of the function, counting every repetition. */
static double most_dice(const dice_tree *tree, uint32_t node) {
    double dice = 1;
    for (; node != DICE_NONE; node = tree->nodes[node].repeater) {
        const dice_node *at = &tree->nodes[node];
        uint32_t count = at->op == DICE_TURNS ? at->third : tree->pools[at->pool].count;
        dice = fmin(dice * fmax(tree->nodes[count].high, 0), 1e200);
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

double cut_off_explosions(dice_tree *tree, double allowed) {
    double share = allowed / count_unlimited(tree) / margin;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool has_changed = false;
        double chance = 0;
        for (uint32_t i = 0; i < tree->node_count; i++) {
            dice_clause *clause = unlimited_explosion(tree, i);
            if (clause) {
                int32_t before = clause->cut_off;
                chance += deepen(clause, most_dice(tree, i),
                                 most_chance_to_explode(tree, i, clause), share);
                has_changed |= clause->cut_off != before;
            }
            dice_bound_node(tree, i);
        }
        if (!has_changed) {
            return chance;
        }
    }
    return 1;
}

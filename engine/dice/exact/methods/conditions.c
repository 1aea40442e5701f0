#include "exact/methods/conditions.h"

#include "exact/odds/combine.h"
#include "exact/odds/mixture.h"
#include "language/arithmetic.h"

/* Initialises `weight` to that of the outcomes other than 0. */
static void weigh_truth(fmpz_t weight, const odds *test) {
    fmpz_init_set(weight, &test->total);
    for (size_t i = 0; i < test->count; i++) {
        if (test->entries[i].value == 0) {
            fmpz_sub(weight, weight, &test->entries[i].weight);
        }
    }
}

bool odds_can_be(const odds *test, bool truth) {
    bool can = false;
    for (size_t i = 0; i < test->count && !can; i++) {
        can = (test->entries[i].value != 0) == truth;
    }
    return can;
}

odds odds_of_if(const odds *test, const odds *then, const odds *otherwise, meter *work) {
    mixture blend = mixture_open();
    fmpz_t chance;
    weigh_truth(chance, test);
    if (!fmpz_is_zero(chance)) {
        mixture_add(&blend, then, chance, work);
    }
    fmpz_sub(chance, &test->total, chance);
    if (!fmpz_is_zero(chance)) {
        mixture_add(&blend, otherwise, chance, work);
    }
    fmpz_clear(chance);
    return mixture_close(&blend);
}

odds odds_given(const odds *value, const odds *condition) {
    odds kept = {0};
    fmpz_t chance;
    weigh_truth(chance, condition);
    for (size_t i = 0; !fmpz_is_zero(chance) && i < value->count; i++) {
        fmpz_mul(odds_append(&kept, value->entries[i].value), &value->entries[i].weight, chance);
    }
    fmpz_one(&kept.total);
    if (kept.count > 0) {
        fmpz_mul(&kept.total, &value->total, &condition->total);
    }
    fmpz_clear(chance);
    return kept;
}

/* Moves the weight of the totals from `least` up to the outcome `turns`, if there is any. */
static void set_aside(odds *totals, int64_t least, int32_t turns, odds *result) {
    fmpz *weight = NULL;
    while (totals->count > 0 && odds_highest(totals) >= least) {
        fmpz *reached = &totals->entries[--totals->count].weight;
        weight = weight ? weight : odds_append(result, turns);
        fmpz_add(weight, weight, reached);
        fmpz_clear(reached);
    }
}

/* Whether the totals that are left have at most that share of all the weight. */
static bool are_as_rare_as(const odds *totals, double chance) {
    fmpz_t left;
    fmpz_init(left);
    for (size_t i = 0; i < totals->count; i++) {
        fmpz_add(left, left, &totals->entries[i].weight);
    }
    slong exponent = 0;
    slong total_exponent = 0;
    double share =
        fmpz_get_d_2exp(&exponent, left) / fmpz_get_d_2exp(&total_exponent, &totals->total);
    fmpz_clear(left);
    return scalbln(share, exponent - total_exponent) <= chance;
}

odds odds_of_turns(const dice_tree *tree, const dice_node *node, const int32_t *values,
                   const odds *each, meter *work) {
    int32_t target = values[node->right];
    int32_t limit = turns_limit(tree, node, values);
    if (target <= 0 || limit <= 0) {
        return odds_constant(target > 0);
    }
    bool is_unlimited = node->third == DICE_NONE;
    if (is_unlimited && (odds_lowest(each) < 0 || odds_highest(each) == 0)) {
        meter_check(work, dice_turns_never_end(node));
        return (odds){0};
    }
    odds result = {0};
    odds totals = odds_constant(0);
    int32_t turns = 0;
    bool is_done = false;
    while (turns < limit && !is_done && meter_spend(work, 200)) {
        if ((int64_t)odds_lowest(&totals) + odds_lowest(each) < INT32_MIN) {
            meter_check(work, (dice_fault){PARLOR_OVERFLOW, node->span});
        }
        odds later = odds_combine(DICE_ADD, &totals, each, work); /* too high is past the target */
        odds_clear(&totals);
        totals = later;
        set_aside(&totals, target, ++turns, &result);
        is_done = totals.count == 0 || (node->cut_off && are_as_rare_as(&totals, tree->turns_tail));
    }
    if (!is_done && is_unlimited && meter_running(work)) {
        work->status = PARLOR_UNBOUNDED;
    }
    fmpz_t untaken; /* the ways for the turns that are not needed */
    fmpz_init(untaken);
    for (size_t i = 0; i < result.count; i++) {
        fmpz_pow_ui(untaken, &each->total, (ulong)(turns - result.entries[i].value));
        fmpz_mul(&result.entries[i].weight, &result.entries[i].weight, untaken);
    }
    fmpz_clear(untaken);
    set_aside(&totals, INT32_MIN, dice_apply(DICE_ADD, turns, 1), &result);
    fmpz_set(&result.total, &totals.total);
    odds_clear(&totals);
    return result;
}

cost odds_of_turns_cost(shape each, shape totals, double turns) {
    double bits = totals.bits;
    shape sums = odds_combine_shape(DICE_ADD, totals, each);
    double bytes = odds_combine_cost(DICE_ADD, totals, each, sums).bytes + shape_bytes(totals);
    totals.bits *= 0.6; /* in an average turn */
    sums.bits = totals.bits + each.bits;
    double steps = 300 + odds_combine_cost(DICE_ADD, totals, each, sums).steps +
                   3 * steps_to_multiply(bits / 2, bits / 2);
    return (cost){turns * steps, bytes + shape_bytes((shape){turns + 1, .bits = bits})};
}

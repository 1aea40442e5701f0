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
    for (size_t i = 0; i < value->count && !fmpz_is_zero(chance); i++) {
        fmpz_mul(odds_append(&kept, value->entries[i].value), &value->entries[i].weight, chance);
    }
    fmpz_mul(&kept.total, &value->total, &condition->total);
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

odds odds_of_turns(const odds *each, int32_t target, int32_t limit, meter *work) {
    if (target <= 0) {
        return odds_constant(0);
    }
    odds result = {0};
    odds totals = odds_constant(0);
    int32_t turns = 0;
    while (turns < limit && totals.count > 0 && meter_spend(work, 200)) {
        odds later = odds_combine(DICE_ADD, &totals, each, work);
        odds_clear(&totals);
        totals = later;
        set_aside(&totals, target, ++turns, &result);
    }
    fmpz_t untaken; /* the ways for the turns that are not needed */
    fmpz_init(untaken);
    for (size_t i = 0; i < result.count; i++) {
        fmpz_pow_ui(untaken, &each->total, (ulong)(turns - result.entries[i].value));
        fmpz_mul(&result.entries[i].weight, &result.entries[i].weight, untaken);
    }
    fmpz_clear(untaken);
    set_aside(&totals, INT32_MIN, dice_add(turns, 1), &result);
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

#include "exact/odds/mixture.h"

mixture mixture_open(void) {
    mixture self = {0};
    fmpz_one(&self.common);
    return self;
}

static void make_divisible(mixture *self, const fmpz_t total, meter *work) {
    fmpz_t factor;
    fmpz_init(factor);
    fmpz_gcd(factor, &self->common, total);
    fmpz_divexact(factor, total, factor);
    fmpz_mul(&self->common, &self->common, factor);

    const odds *sums = &self->sums.sums;
    double steps = steps_to_multiply(weight_bits(&self->common), weight_bits(factor));
    for (size_t i = 0; i < sums->count && meter_spend(work, steps); i++) {
        fmpz_mul(&sums->entries[i].weight, &sums->entries[i].weight, factor);
    }
    fmpz_clear(factor);
}

void mixture_add(mixture *self, const odds *part, const fmpz_t chance, meter *work) {
    if (!fmpz_divisible(&self->common, &part->total)) {
        make_divisible(self, &part->total, work);
    }
    fmpz_t scale;
    fmpz_init(scale);
    fmpz_divexact(scale, &self->common, &part->total);
    fmpz_mul(scale, scale, chance);
    accumulator_add(&self->sums, part, scale);
    fmpz_add(&self->chances, &self->chances, chance);

    double steps = 10 + steps_to_multiply(weight_bits(&part->total), weight_bits(scale));
    meter_spend(work, (double)(part->count + 3) * steps);
    fmpz_clear(scale);
}

odds mixture_close(mixture *self) {
    odds result = accumulator_close(&self->sums);
    fmpz_mul(&result.total, &self->common, &self->chances);
    fmpz_clear(&self->common);
    fmpz_clear(&self->chances);
    return result;
}

cost mixture_cost(shape cases, shape part, shape result) {
    /* A part's weights and its scale share the result's bits between them. */
    double common_bits = fmax(result.bits - cases.bits, part.bits);
    double part_bits = fmin(part.bits, result.bits / 2);
    double product = steps_to_multiply(part_bits, common_bits + cases.bits - part_bits);
    double each_case = 30 + 3 * product + steps_to_multiply(common_bits, cases.bits) +
                       part.outcomes * (product + accumulator_steps_to_find(result));

    /* The common multiple at least doubles whenever it grows. */
    double growths = fmin(cases.outcomes, common_bits);
    double each_growth =
        steps_for_gcd(part.bits) +
        result.outcomes / 2 * steps_to_multiply(result.bits, common_bits / fmax(growths, 1));

    cost price = accumulator_cost(result);
    price.steps += cases.outcomes * each_case + growths * each_growth;
    return price;
}

#include "exact/methods/power.h"

/* With E = P and G = nP'; or with D = (1 - x)P, E = (1 - x)D and G = n((1 - x)D' + D), the
 * equation is Q'E = QG, and so
 *
 *     m E[0] Q[m] = the sum for i > 0 of (G[i - 1] - (m - i) E[i]) Q[m - i].
 *
 * A term is one i of that sum. */
typedef struct term {
    slong back;  /* i */
    fmpz slope;  /* E[i] */
    fmpz factor; /* of Q[m - i], for the next m that uses it */
} term;

typedef struct recurrence {
    term *terms;
    slong count;
} recurrence;

static void clear_recurrence(recurrence *rule) {
    for (slong i = 0; i < rule->count; i++) {
        fmpz_clear(&rule->terms[i].slope);
        fmpz_clear(&rule->terms[i].factor);
    }
    flint_free(rule->terms);
}

static recurrence from_weights(const fmpz *die, slong length, ulong dice) {
    recurrence rule = {flint_calloc((size_t)length, sizeof(term))};
    for (slong i = 1; i < length; i++) {
        if (!fmpz_is_zero(die + i)) {
            term *next = &rule.terms[rule.count++];
            next->back = i;
            fmpz_set(&next->slope, die + i);
            fmpz_mul2_uiui(&next->factor, die + i, (ulong)i, dice);
        }
    }
    return rule;
}

static recurrence from_differences(const fmpz *die, slong length, ulong dice) {
    recurrence rule = {flint_calloc((size_t)length + 1, sizeof(term))};
    const fmpz zero = 0;
    fmpz_t before; /* D[i - 1] */
    fmpz_t here;   /* D[i] */
    fmpz_init_set(before, die);
    fmpz_init(here);
    for (slong i = 1; i <= length + 1; i++) {
        fmpz_sub(here, i < length ? die + i : &zero, i <= length ? die + i - 1 : &zero);
        if (!fmpz_is_zero(here) || !fmpz_is_zero(before)) {
            term *next = &rule.terms[rule.count++];
            next->back = i;
            fmpz_sub(&next->slope, here, before);
            fmpz_mul_si(&next->factor, before, 2 - i);
            fmpz_addmul_ui(&next->factor, here, (ulong)i);
            fmpz_mul_ui(&next->factor, &next->factor, dice);
        }
        fmpz_swap(before, here);
    }
    fmpz_clear(before);
    fmpz_clear(here);
    return rule;
}

static recurrence shortest_recurrence(const fmpz *die, slong length, ulong dice) {
    recurrence level = from_differences(die, length, dice);
    slong faces = 0;
    for (slong i = 1; i < length; i++) {
        faces += !fmpz_is_zero(die + i);
    }
    if (level.count < faces) {
        return level;
    }
    clear_recurrence(&level);
    return from_weights(die, length, dice);
}

static double steps_per_coefficient(double terms, double die_bits, double dice) {
    return (terms + 1.5) * (3 + steps_to_multiply(dice * die_bits, die_bits + 16));
}

double power_recurrence_steps(shape die, double edges, double dice) {
    return steps_per_coefficient(fmin(die.outcomes - 1, 2 * edges - 1), die.bits, dice);
}

void power_by_recurrence(fmpz *power, slong length, const fmpz *die, slong die_length, ulong dice,
                         meter *work) {
    recurrence rule = shortest_recurrence(die, die_length, dice);
    double die_bits = (double)_fmpz_vec_max_bits(die, die_length) + bits_of((double)die_length);
    double steps = steps_per_coefficient((double)rule.count, die_bits - 1, (double)dice);
    fmpz_t sum;
    fmpz_t divisor;
    fmpz_init(sum);
    fmpz_init(divisor);
    fmpz_pow_ui(power, die, dice);
    for (slong m = 1; m < length && meter_spend(work, steps); m++) {
        fmpz_zero(sum);
        for (term *each = rule.terms; each < rule.terms + rule.count && each->back <= m; each++) {
            fmpz_addmul(sum, &each->factor, power + m - each->back);
            fmpz_sub(&each->factor, &each->factor, &each->slope);
        }
        fmpz_add(divisor, divisor, die);
        fmpz_divexact(power + m, sum, divisor);
    }
    fmpz_clear(sum);
    fmpz_clear(divisor);
    clear_recurrence(&rule);
}

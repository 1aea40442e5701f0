#include "exact/methods/highest.h"

#include "exact/methods/power.h"
#include "exact/odds/ways.h"

/* ---- By the dice kept ----
 *
 * Let A be the polynomial of how far a die is above the threshold. With j dice above it, the sum
 * is `kept` thresholds plus A^j, and the other dice must hold enough at the threshold and none
 * above. Horner's rule adds up the powers of A. */

typedef struct excess_term {
    slong exponent;
    fmpz weight;
} excess_term;

/* A, by its terms or, if that has fewer, by those of (1 - x)A. */
typedef struct excess {
    excess_term *terms;
    slong count;
    slong degree;
    bool differenced;
} excess;

static excess excess_over(const fmpz_poly_t die, slong threshold) {
    const fmpz *faces = die->coeffs + threshold;
    excess above = {.degree = die->length - 1 - threshold};
    slong plain_terms = 0;
    slong edges = 0;
    for (slong i = 1; i <= above.degree; i++) {
        plain_terms += !fmpz_is_zero(faces + i);
        edges += i == 1 || !fmpz_equal(faces + i, faces + i - 1);
    }
    above.differenced = edges + 1 < plain_terms;
    above.terms = flint_calloc((size_t)above.degree + 2, sizeof *above.terms);
    for (slong i = 1; i <= above.degree + 1; i++) {
        excess_term *next = &above.terms[above.count];
        next->exponent = i;
        if (i <= above.degree) {
            fmpz_set(&next->weight, faces + i);
        }
        if (above.differenced && i > 1) {
            fmpz_sub(&next->weight, &next->weight, faces + i - 1);
        }
        above.count += !fmpz_is_zero(&next->weight);
    }
    return above;
}

static void clear_excess(excess *above) {
    for (slong i = 0; i < above->count; i++) {
        fmpz_clear(&above->terms[i].weight);
    }
    flint_free(above->terms);
}

static void add_multiple(fmpz_t sum, const fmpz_t number, const fmpz_t multiple) {
    if (fmpz_is_one(multiple)) {
        fmpz_add(sum, sum, number);
    } else if (*multiple == -1) {
        fmpz_sub(sum, sum, number);
    } else {
        fmpz_addmul(sum, number, multiple);
    }
}

static double steps_per_coefficient(double terms, double bits, double die_bits) {
    return (terms + 0.5) * steps_to_multiply(bits, die_bits);
}

/* Sets `product` to A times the `length` coefficients of `factor`. */
static void multiply_by_excess(fmpz *product, const fmpz *factor, slong length, const excess *above,
                               double steps, meter *work) {
    fmpz_zero(product);
    for (slong m = 1; m < length + above->degree && meter_spend(work, steps); m++) {
        if (above->differenced) {
            fmpz_set(product + m, product + m - 1);
        } else {
            fmpz_zero(product + m);
        }
        for (slong i = 0; i < above->count && above->terms[i].exponent <= m; i++) {
            slong from = m - above->terms[i].exponent;
            if (from < length) {
                add_multiple(product + m, factor + from, &above->terms[i].weight);
            }
        }
    }
}

typedef struct horner {
    slong dice;
    slong kept;
    fmpz *factors; /* of A^(kept - r), for r from 1 to `kept` */
    fmpz *value;
    fmpz *spare;
} horner;

/* Gives the length of the result, which it leaves in `value`. */
static slong evaluate_at_excess(horner *rule, const fmpz_poly_t die, slong threshold, meter *work) {
    fmpz_set(rule->value, rule->factors + 1);
    if (rule->kept == 1) {
        return 1;
    }
    excess above = excess_over(die, threshold);
    double steps = steps_per_coefficient((double)above.count, weight_bits(rule->factors + 1),
                                         weight_bits(die->coeffs + threshold));
    slong length = 1;
    for (slong r = 2; r <= rule->kept && meter_running(work); r++) {
        multiply_by_excess(rule->spare, rule->value, length, &above, steps, work);
        fmpz *product = rule->spare;
        rule->spare = rule->value;
        rule->value = product;
        fmpz_set(rule->value, rule->factors + r);
        length += above.degree;
    }
    clear_excess(&above);
    return length;
}

static void find_factors(horner *rule, const fmpz_t face, const fmpz_t below, meter *work) {
    ways_with_enough(rule->factors, rule->kept, (ulong)(rule->dice - rule->kept), face, below,
                     work);
    fmpz_t choices; /* of the j dice above */
    fmpz_init_set_ui(choices, 1);
    for (slong j = 1; j < rule->kept && meter_running(work); j++) {
        fmpz *factor = rule->factors + rule->kept - j;
        fmpz_mul_si(choices, choices, rule->dice - j + 1);
        fmpz_divexact_si(choices, choices, j);
        meter_spend(work, steps_to_multiply(weight_bits(factor), weight_bits(choices)));
        fmpz_mul(factor, factor, choices);
    }
    fmpz_clear(choices);
}

void highest_by_kept(fmpz *sum, const fmpz_poly_t die, slong dice, slong kept, meter *work) {
    slong longest = (kept - 1) * (die->length - 1) + 1;
    horner rule = {dice, kept, _fmpz_vec_init(kept + 1), _fmpz_vec_init(longest),
                   _fmpz_vec_init(longest)};
    fmpz_t below;
    fmpz_init(below);
    for (slong threshold = 0; threshold < die->length && meter_running(work); threshold++) {
        const fmpz *face = die->coeffs + threshold;
        if (!fmpz_is_zero(face)) {
            find_factors(&rule, face, below, work);
            slong length = evaluate_at_excess(&rule, die, threshold, work);
            _fmpz_vec_add(sum + kept * threshold, sum + kept * threshold, rule.value, length);
            fmpz_add(below, below, face);
        }
    }
    fmpz_clear(below);
    _fmpz_vec_clear(rule.factors, kept + 1);
    _fmpz_vec_clear(rule.value, longest);
    _fmpz_vec_clear(rule.spare, longest);
}

cost highest_by_kept_cost(const pool_size *size) {
    shape die = size->die;
    double degree = shape_cells(die) - 1;
    double bits = size->dice * die.bits;
    double kept = size->kept;
    double terms = 2. / 3 * fmin(die.outcomes, size->edges + 1); /* low thresholds count most */
    double choice_bits = fmin(size->dice, kept * bits_of(size->dice));

    /* On average a threshold is halfway up the die, and Horner's rule halfway through. */
    double each_face =
        ways_with_enough_steps(kept, size->dropped_low + size->dropped_high, die.bits) +
        kept * steps_to_multiply(bits, choice_bits) +
        (kept - 1) * (kept + 4) * degree / 4 * steps_per_coefficient(terms, bits, die.bits);
    double weights = (3 * kept - 2) * degree + kept + 8;
    return (cost){die.outcomes * each_face + weights * steps_to_store(bits),
                  weights * bytes_to_store(bits)};
}

/* ---- By the dice dropped ----
 *
 * With d dice dropped, a face is the threshold if at most d dice are below it, unless at most d
 * are also below the next face. Either way i dice are below some face and the rest are a power of
 * the faces from there up, less the d - i thresholds that are dropped. So each such power is added
 * for its own face and taken away for the one before, and for i = d the two cancel. */

typedef struct upper_faces {
    const fmpz_poly_struct *die;
    slong from;
    slong previous; /* the face before `from` */
    fmpz below;     /* the weight of all those before */
} upper_faces;

static void add_upper_powers(fmpz *sum, fmpz *power, const upper_faces *faces, slong dice,
                             slong kept, meter *work) {
    slong degree = faces->die->length - 1 - faces->from;
    slong length = kept * degree + 1; /* whatever lies beyond cancels out */
    fmpz *start = sum + kept * faces->from;
    fmpz_t ways; /* for i dice to be below */
    fmpz_init_set_ui(ways, 1);
    for (slong i = 0; i < dice - kept && meter_running(work); i++) {
        power_by_recurrence(power, length, faces->die->coeffs + faces->from, degree + 1,
                            (ulong)(dice - i), work);
        slong shift = (dice - kept - i) * (faces->from - faces->previous);
        double steps = 3 * steps_to_multiply(weight_bits(power + length / 2), weight_bits(ways));
        for (slong m = 0; m < length && meter_spend(work, steps); m++) {
            fmpz_addmul(start + m, power + m, ways);
            if (m + shift < length) {
                fmpz_submul(start + m + shift, power + m, ways);
            }
        }
        fmpz_mul(ways, ways, &faces->below);
        fmpz_mul_si(ways, ways, dice - i);
        fmpz_divexact_si(ways, ways, i + 1);
    }
    fmpz_clear(ways);
}

void highest_by_dropped(fmpz *sum, const fmpz_poly_t die, slong dice, slong kept, meter *work) {
    slong length = kept * (die->length - 1) + 1;
    power_by_recurrence(sum, length, die->coeffs, die->length, (ulong)dice, work);
    if (kept == dice) {
        return;
    }
    fmpz *power = _fmpz_vec_init(length);
    upper_faces faces = {.die = die};
    for (faces.from = 1; faces.from < die->length && meter_running(work); faces.from++) {
        if (!fmpz_is_zero(die->coeffs + faces.from)) {
            fmpz_add(&faces.below, &faces.below, die->coeffs + faces.previous);
            add_upper_powers(sum, power, &faces, dice, kept, work);
            faces.previous = faces.from;
        }
    }
    fmpz_clear(&faces.below);
    _fmpz_vec_clear(power, length);
}

cost highest_by_dropped_cost(const pool_size *size) {
    shape die = size->die;
    double cells = shape_cells(die);
    double length = size->kept * (cells - 1) + 1;
    double bits = size->dice * die.bits;
    double dropped = size->dropped_low + size->dropped_high;
    double coefficient = power_recurrence_steps(die, size->edges, size->dice);
    double ways_bits = dropped / 2 * (die.bits + bits_of(size->dice));
    double setup = 150 + 15 * cells + steps_to_multiply(bits / 2, bits / 2);

    /* On average the faces from a threshold up are half of the die. */
    double each_power = setup + length / 2 * (coefficient + 2 * steps_to_multiply(bits, ways_bits));
    double weights = (dropped > 0 ? 2 : 1) * length + 4;
    return (cost){setup + length * coefficient + (die.outcomes - 1) * dropped * each_power +
                      weights * steps_to_store(bits),
                  weights * bytes_to_store(bits) + 24 * cells + 2 * shape_bytes(die)};
}

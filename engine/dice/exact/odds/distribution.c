#include "exact/odds/distribution.h"

#include <float.h>
#include <gmp.h>
#include <stdlib.h>

#include "common/heap.h"
#include "language/decimal.h"

/* A quantile is found by a search among the running totals of every so many rows, then a walk. */
enum { ROWS_PER_MILESTONE = 64 };

typedef struct row {
    parlor_outcome outcome;
    mpz_t weight;
    mpz_t below; /* the weight of all lower outcomes; set only at a milestone */
} row;

struct parlor_distribution {
    parlor_summary summary;
    parlor_solved solution;
    mpz_t total;
    row rows[];
};

_Static_assert(GMP_LIMB_BITS == 64, "leading_word() reads 64-bit limbs");
__extension__ typedef unsigned __int128 double_word;

/* The 64 highest bits of a positive number, which is about that times 2^`exponent`. */
static uint64_t leading_word(const mpz_t number, long *exponent) {
    mp_size_t size = (mp_size_t)mpz_size(number);
    mp_limb_t top = mpz_getlimbn(number, size - 1);
    int shift = __builtin_clzl(top);
    *exponent = 64 * (size - 1) - shift;
    return (uint64_t)(((double_word)top << 64 | mpz_getlimbn(number, size - 2)) << shift >> 64);
}

/* The nearest double or the next, however large the two numbers are and however small the ratio. */
static double ratio(const mpz_t part, const mpz_t whole) {
    if (mpz_sgn(part) == 0) {
        return 0;
    }
    if (mpz_cmpabs_ui(part, 1UL << DBL_MANT_DIG) <= 0 &&
        mpz_cmp_ui(whole, 1UL << DBL_MANT_DIG) <= 0) {
        return (double)mpz_get_si(part) / (double)mpz_get_si(whole);
    }
    long part_exponent = 0;
    long whole_exponent = 0;
    double_word dividend = (double_word)leading_word(part, &part_exponent) << 63;
    uint64_t divisor = leading_word(whole, &whole_exponent);
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (double_word)quotient * divisor != dividend; /* so that no false tie is rounded */
    return mpz_sgn(part) * scalbln((double)quotient, part_exponent - whole_exponent - 63);
}

typedef struct moments {
    mpz_t sum; /* of each weight times its value */
    mpz_t squares;
} moments;

static void add_to_moments(moments *sums, const mpz_t weight, int32_t value) {
    unsigned long size = (unsigned long)labs(value);
    (value < 0 ? mpz_submul_ui : mpz_addmul_ui)(sums->sum, weight, size);
    mpz_addmul_ui(sums->squares, weight, size * size);
}

/* The variance is found exactly, so nothing cancels however far the mean is from 0. */
static void summarize(parlor_summary *summary, moments *sums, const mpz_t total) {
    summary->mean = ratio(sums->sum, total);
    mpz_mul(sums->squares, sums->squares, total);
    mpz_submul(sums->squares, sums->sum, sums->sum);
    mpz_mul(sums->sum, total, total);
    summary->stddev = sqrt(ratio(sums->squares, sums->sum));
}

/* Initialises `to`. A large number gives up its limbs, as copies would double the peak. */
static void move_weight(mpz_t to, fmpz_t from) {
    mpz_init2(to, 2 * FLINT_BITS); /* the least that FLINT expects to find in its cache */
    if (COEFF_IS_MPZ(*from)) {
        mpz_swap(to, COEFF_TO_PTR(*from));
    } else {
        fmpz_get_mpz(to, from);
    }
    fmpz_zero(from);
}

double distribution_condition(odds *built) {
    mpz_t all;
    mpz_t kept;
    mpz_inits(all, kept, NULL);
    fmpz_get_mpz(all, &built->total);
    fmpz_zero(&built->total);
    for (size_t i = 0; i < built->count; i++) {
        fmpz_add(&built->total, &built->total, &built->entries[i].weight);
    }
    fmpz_get_mpz(kept, &built->total);
    double chance = ratio(kept, all);
    mpz_clears(all, kept, NULL);
    return chance;
}

parlor_distribution *distribution_from_odds(odds *built, parlor_solved solution) {
    parlor_distribution *self = malloc(sizeof *self + built->count * sizeof(row));
    if (!self) {
        return NULL;
    }
    self->summary = (parlor_summary){built->count, odds_lowest(built), odds_highest(built)};
    self->solution = solution;
    move_weight(self->total, &built->total);
    moments sums;
    mpz_t at_most;
    mpz_t at_least;
    mpz_inits(sums.sum, sums.squares, at_most, at_least, NULL);
    for (size_t i = 0; i < built->count; i++) {
        row *next = &self->rows[i];
        int32_t value = built->entries[i].value;
        move_weight(next->weight, &built->entries[i].weight);
        mpz_init(next->below);
        if (i % ROWS_PER_MILESTONE == 0) {
            mpz_set(next->below, at_most);
        }
        mpz_sub(at_least, self->total, at_most);
        mpz_add(at_most, at_most, next->weight);
        next->outcome = (parlor_outcome){value, ratio(next->weight, self->total),
                                         ratio(at_most, self->total), ratio(at_least, self->total)};
        add_to_moments(&sums, next->weight, value);
    }
    summarize(&self->summary, &sums, self->total);
    mpz_clears(sums.sum, sums.squares, at_most, at_least, NULL);
    return self;
}

static double steps_to_print(double bits) {
    return 120 + 1.2 * bits + (0.8 + bits_of(bits / 4096 + 1) / 4) * steps_to_multiply(bits, bits);
}

cost distribution_cost(shape form, bool weights) {
    cost each = {
        .steps = 150 + 4 * steps_to_multiply(form.bits, 0),
        .bytes = sizeof(odds_entry) + sizeof(row) + 32 + bytes_to_store(form.bits),
    };
    cost price = {3 * steps_to_multiply(form.bits, form.bits), 24 * bytes_to_store(form.bits)};
    if (weights) {
        /* A caller is likely to hold the digits twice: as they are, and in what it writes. */
        each.bytes += 2 * (form.bits * M_LN2 / M_LN10 + 32);
        each.steps += steps_to_print(form.bits);
        price.steps += steps_to_print(form.bits);
    }
    price.steps += form.outcomes * each.steps;
    price.bytes += form.outcomes * each.bytes;
    return price;
}

void parlor_distribution_free(parlor_distribution *distribution) {
    if (!distribution) {
        return;
    }
    for (size_t i = 0; i < distribution->summary.outcome_count; i++) {
        mpz_clears(distribution->rows[i].weight, distribution->rows[i].below, NULL);
    }
    double bytes = (double)distribution->summary.outcome_count *
                   bytes_to_store((double)mpz_sizeinbase(distribution->total, 2));
    mpz_clear(distribution->total);
    free(distribution);
    if (heap_is_much(bytes)) {
        heap_trim();
    }
}

parlor_summary parlor_distribution_summary(const parlor_distribution *distribution) {
    return distribution->summary;
}

parlor_solved parlor_distribution_solution(const parlor_distribution *distribution) {
    return distribution->solution;
}

parlor_outcome parlor_distribution_outcome(const parlor_distribution *distribution, size_t index) {
    return distribution->rows[index].outcome;
}

/* The last milestone with less than `weight` below it, or else the first. */
static const row *milestone_before(const parlor_distribution *self, const mpz_t weight) {
    size_t low = 0;
    size_t high = (self->summary.outcome_count - 1) / ROWS_PER_MILESTONE;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (mpz_cmp(self->rows[middle * ROWS_PER_MILESTONE].below, weight) < 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &self->rows[low * ROWS_PER_MILESTONE];
}

int32_t parlor_distribution_quantile(const parlor_distribution *distribution, double p) {
    dice_decimal share = dice_decimal_of(p);
    mpz_t needed;
    mpz_t scale;
    mpz_inits(needed, scale, NULL);
    mpz_mul_ui(needed, distribution->total, share.digits);
    mpz_ui_pow_ui(scale, 10, share.places);
    mpz_cdiv_q(needed, needed, scale);

    const row *at = milestone_before(distribution, needed);
    mpz_sub(needed, needed, at->below);
    for (; mpz_cmp(at->weight, needed) < 0; at++) {
        mpz_sub(needed, needed, at->weight);
    }
    mpz_clears(needed, scale, NULL);
    return at->outcome.value;
}

static char *decimal_text(const mpz_t number) {
    char *text = malloc(mpz_sizeinbase(number, 10) + 2);
    if (text) {
        mpz_get_str(text, 10, number);
    }
    return text;
}

char *parlor_distribution_weight(const parlor_distribution *distribution, size_t index) {
    return decimal_text(distribution->rows[index].weight);
}

char *parlor_distribution_total_weight(const parlor_distribution *distribution) {
    return decimal_text(distribution->total);
}

#include "exact/distribution.h"

#include <stdlib.h>

#include "language/decimal.h"

typedef struct row {
    parlor_outcome outcome;
    mpz_t at_most; /* the weight of this outcome and all below */
} row;

struct parlor_distribution {
    parlor_summary summary;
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

parlor_distribution *distribution_from_odds(odds *built) {
    parlor_distribution *self = malloc(sizeof *self + built->count * sizeof(row));
    if (!self) {
        return NULL;
    }
    self->summary = (parlor_summary){built->count, odds_lowest(built), odds_highest(built)};
    moments sums;
    mpz_t total;
    mpz_t weight;
    mpz_t at_least;
    mpz_inits(sums.sum, sums.squares, total, weight, at_least, NULL);
    fmpz_get_mpz(total, &built->total);
    mpz_set(at_least, total);
    for (size_t i = 0; i < built->count; i++) {
        row *next = &self->rows[i];
        int32_t value = built->entries[i].value;
        fmpz_get_mpz(weight, &built->entries[i].weight);
        fmpz_zero(&built->entries[i].weight);
        add_to_moments(&sums, weight, value);
        next->outcome = (parlor_outcome){value, ratio(weight, total), 0, ratio(at_least, total)};
        mpz_sub(at_least, at_least, weight);
        mpz_init(next->at_most);
        mpz_sub(next->at_most, total, at_least);
        next->outcome.at_most = ratio(next->at_most, total);
    }
    summarize(&self->summary, &sums, total);
    mpz_clears(sums.sum, sums.squares, total, weight, at_least, NULL);
    return self;
}

cost distribution_cost(shape form, bool weights) {
    /* FLINT holds on to small numbers that are freed, until the build is over. */
    double cached = bytes_to_store(fmin(form.bits, 4096));
    cost each = {
        .steps = 60 + 4 * steps_to_multiply(form.bits, 0) + steps_to_store(form.bits),
        .bytes = sizeof(row) + 32 + 16 + form.bits / 8 + cached,
    };
    cost price = {3 * steps_to_multiply(form.bits, form.bits), 24 * bytes_to_store(form.bits)};
    if (weights) {
        /* A caller is likely to hold the digits twice: as they are, and in what it writes. */
        double digits = form.bits * M_LN2 / M_LN10;
        double printing =
            100 + digits * 2 +
            (0.6 + bits_of(form.bits / 4096 + 1) / 4) * steps_to_multiply(form.bits, form.bits);
        each.steps += printing;
        each.bytes += 2 * (digits + 32);
        price.steps += printing;
    }
    price.steps += form.outcomes * each.steps;
    price.bytes += form.outcomes * each.bytes;
    return price;
}

void parlor_distribution_free(parlor_distribution *distribution) {
    for (size_t i = 0; distribution && i < distribution->summary.outcome_count; i++) {
        mpz_clear(distribution->rows[i].at_most);
    }
    free(distribution);
}

parlor_summary parlor_distribution_summary(const parlor_distribution *distribution) {
    return distribution->summary;
}

parlor_outcome parlor_distribution_outcome(const parlor_distribution *distribution, size_t index) {
    return distribution->rows[index].outcome;
}

static mpz_srcptr total_weight(const parlor_distribution *distribution) {
    return distribution->rows[distribution->summary.outcome_count - 1].at_most;
}

int32_t parlor_distribution_quantile(const parlor_distribution *distribution, double p) {
    dice_decimal share = dice_decimal_of(p);
    mpz_t needed;
    mpz_t scale;
    mpz_inits(needed, scale, NULL);
    mpz_mul_ui(needed, total_weight(distribution), share.digits);
    mpz_ui_pow_ui(scale, 10, share.places);
    mpz_cdiv_q(needed, needed, scale);

    size_t low = 0;
    size_t high = distribution->summary.outcome_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mpz_cmp(distribution->rows[middle].at_most, needed) >= 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    mpz_clears(needed, scale, NULL);
    return distribution->rows[low].outcome.value;
}

static char *decimal_text(const mpz_t number) {
    char *text = malloc(mpz_sizeinbase(number, 10) + 2);
    if (text) {
        mpz_get_str(text, 10, number);
    }
    return text;
}

char *parlor_distribution_weight(const parlor_distribution *distribution, size_t index) {
    mpz_t weight;
    mpz_init_set(weight, distribution->rows[index].at_most);
    if (index > 0) {
        mpz_sub(weight, weight, distribution->rows[index - 1].at_most);
    }
    char *text = decimal_text(weight);
    mpz_clear(weight);
    return text;
}

char *parlor_distribution_total_weight(const parlor_distribution *distribution) {
    return decimal_text(total_weight(distribution));
}

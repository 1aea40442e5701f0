#include "language/fraction.h"

#include <gmp.h>
#include <math.h>

#include "language/arithmetic.h"

/* `result` has been initialised. */
static dice_fault work_out(const dice_node *nodes, uint32_t index, const int32_t *values,
                           mpq_t result) {
    const dice_node *node = &nodes[index];
    if (!node->is_fraction) {
        mpq_set_si(result, node->op == DICE_NUMBER ? node->value : values[index], 1);
        return (dice_fault){0};
    }
    if (node->op == DICE_DECIMAL) {
        mpz_set_ui(mpq_numref(result), node->decimal.digits);
        mpz_ui_pow_ui(mpq_denref(result), 10, node->decimal.places);
        mpq_canonicalize(result);
        return (dice_fault){0};
    }
    mpq_t right;
    mpq_init(right);
    dice_fault fault = work_out(nodes, node->left, values, result);
    if (node->op == DICE_NEGATE) {
        mpq_neg(result, result);
    } else if (!fault.status) {
        fault = work_out(nodes, node->right, values, right);
        if (!fault.status && node->op == DICE_DIVIDE && mpq_sgn(right) == 0) {
            fault = (dice_fault){PARLOR_DIVISION_BY_ZERO, node->span};
        } else if (!fault.status) {
            (node->op == DICE_ADD        ? mpq_add
             : node->op == DICE_SUBTRACT ? mpq_sub
             : node->op == DICE_MULTIPLY ? mpq_mul
                                         : mpq_div)(result, result, right);
        }
    }
    mpq_clear(right);
    if (!fault.status &&
        (mpq_cmp_si(result, INT32_MIN, 1) < 0 || mpq_cmp_si(result, INT32_MAX, 1) > 0)) {
        fault = (dice_fault){PARLOR_OVERFLOW, node->span};
    }
    return fault;
}

dice_fault dice_round(const dice_tree *tree, uint32_t node, const int32_t *values,
                      int32_t *result) {
    const dice_node *round = &tree->nodes[node];
    mpq_t fraction;
    mpq_init(fraction);
    dice_fault fault = work_out(tree->nodes, round->left, values, fraction);
    mpz_ptr above = mpq_numref(fraction);
    mpz_ptr below = mpq_denref(fraction);
    if (round->rounding == DICE_DIVIDE_NEAREST) {
        mpz_mul_2exp(above, above, 1);
        mpz_add(above, above, below);
        mpz_mul_2exp(below, below, 1);
    }
    (round->rounding == DICE_DIVIDE        ? mpz_tdiv_q
     : round->rounding == DICE_DIVIDE_CEIL ? mpz_cdiv_q
                                           : mpz_fdiv_q)(above, above, below);
    *result = fault.status ? round->low : (int32_t)mpz_get_si(above);
    mpq_clear(fraction);
    return fault;
}

/* ---- Bounds ---- */

typedef struct reals {
    double low;
    double high;
} reals;

/* Allows for the rounding of the doubles that gave it. */
static reals widened(reals range) {
    return (reals){nextafter(range.low, -INFINITY), nextafter(range.high, INFINITY)};
}

static reals bound_product(reals a, reals b) {
    const double ends[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (reals){fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                   fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]))};
}

static reals bound_quotient(reals a, reals b, bool is_by_whole, bool *may_fault) {
    const double tiny = 1e-200; /* as good as 0, and keeps every quotient finite */
    if (b.low < tiny && b.high > -tiny) {
        *may_fault = true;
        return is_by_whole ? bound_product(a, (reals){-1, 1}) : (reals){INT32_MIN, INT32_MAX};
    }
    return bound_product(a, widened((reals){1 / b.high, 1 / b.low}));
}

static reals bound(const dice_node *nodes, uint32_t index, bool *may_fault) {
    const dice_node *node = &nodes[index];
    if (!node->is_fraction) {
        return (reals){node->low, node->high};
    }
    if (node->op == DICE_DECIMAL) {
        double value = (double)node->decimal.digits / (double)dice_decimal_scale(node->decimal);
        return widened(widened((reals){value, value})); /* its digits were rounded too */
    }
    reals a = bound(nodes, node->left, may_fault);
    reals b = node->op == DICE_NEGATE ? (reals){-1, -1} : bound(nodes, node->right, may_fault);
    reals range = widened(node->op == DICE_ADD        ? (reals){a.low + b.low, a.high + b.high}
                          : node->op == DICE_SUBTRACT ? (reals){a.low - b.high, a.high - b.low}
                          : node->op == DICE_DIVIDE
                              ? bound_quotient(a, b, !nodes[node->right].is_fraction, may_fault)
                              : bound_product(a, b));
    *may_fault |= range.low < INT32_MIN || range.high > INT32_MAX;
    return (reals){fmin(fmax(range.low, INT32_MIN), INT32_MAX),
                   fmin(fmax(range.high, INT32_MIN), INT32_MAX)};
}

static int32_t rounded(dice_op rounding, double value) {
    double below = floor(value);
    return dice_clamp((int64_t)(rounding == DICE_DIVIDE           ? trunc(value)
                                : rounding == DICE_DIVIDE_CEIL    ? ceil(value)
                                : rounding == DICE_DIVIDE_NEAREST ? below + (value >= below + 0.5)
                                                                  : below));
}

dice_round_bounds dice_bound_rounding(const dice_tree *tree, uint32_t node) {
    const dice_node *round = &tree->nodes[node];
    bool may_fault = false;
    reals range = bound(tree->nodes, round->left, &may_fault);
    return (dice_round_bounds){rounded(round->rounding, range.low),
                               rounded(round->rounding, range.high), may_fault};
}

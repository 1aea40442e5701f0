#include "exact/odds/combine.h"

#include "exact/odds/accumulator.h"
#include "language/arithmetic.h"

static bool is_sum(dice_op op) {
    return op == DICE_ADD || op == DICE_SUBTRACT;
}

/* Whether the result follows from which operand is larger, and from the one that wins. */
static bool goes_by_order(dice_op op) {
    return dice_is_comparison(op) || op == DICE_HIGHEST || op == DICE_LOWEST;
}

/* Whatever is on the right, the worst on the left is at an end, or is a base of 0. */
parlor_status odds_check(dice_op op, const odds *left, const odds *right) {
    int32_t worst[] = {odds_lowest(left), odds_highest(left), odds_lowest(left)};
    for (size_t i = 0; op == DICE_POWER && i < left->count; i++) {
        worst[2] = left->entries[i].value == 0 ? 0 : worst[2];
    }
    parlor_status status = PARLOR_OK;
    for (size_t i = 0; i < 3 * right->count && status == PARLOR_OK; i++) {
        status = dice_check(op, worst[i % 3], right->entries[i / 3].value);
    }
    return status;
}

shape odds_combine_shape(dice_op op, shape left, shape right) {
    shape result = {left.outcomes * right.outcomes, UINT32_MAX, 1, left.bits + right.bits};
    if (is_sum(op)) {
        result.width = left.width + right.width;
        result.stride = dice_gcd(left.stride, right.stride);
    } else if (dice_is_comparison(op)) {
        result.width = 1;
    } else if (goes_by_order(op)) {
        result.outcomes = left.outcomes + right.outcomes - 1;
        result.width = fmax(left.width, right.width);
    }
    result.outcomes = fmin(result.outcomes, shape_cells(result));
    return result;
}

/* ---- Every pair ---- */

static double steps_per_pair(dice_op op, shape left, shape right, shape result) {
    double arithmetic = op == DICE_POWER ? 25 : 3;
    return arithmetic + accumulator_steps_to_find(result) +
           steps_to_multiply(left.bits, right.bits);
}

static cost pairs_cost(dice_op op, shape left, shape right, shape result) {
    cost price = accumulator_cost(result);
    price.steps += left.outcomes * right.outcomes * steps_per_pair(op, left, right, result);
    return price;
}

static odds by_pairs(dice_op op, const odds *left, const odds *right, double steps, meter *work) {
    accumulator result = {0};
    for (size_t i = 0; i < left->count; i++) {
        const odds_entry *a = &left->entries[i];
        for (size_t j = 0; j < right->count && meter_spend(work, steps); j++) {
            const odds_entry *b = &right->entries[j];
            fmpz *sum = accumulator_at(&result, dice_apply(op, a->value, b->value));
            fmpz_addmul(sum, &a->weight, &b->weight);
        }
    }
    return accumulator_close(&result);
}

/* ---- A product of polynomials ---- */

static cost product_cost(shape left, shape right) {
    left.stride = right.stride = dice_gcd(left.stride, right.stride);
    double left_cells = shape_cells(left);
    double right_cells = shape_cells(right);
    cost price = cost_of_polynomial_product(left_cells, left.bits, right_cells, right.bits);
    price.steps += left.outcomes * steps_to_store(left.bits) +
                   right.outcomes * steps_to_store(right.bits) + 20 * (left_cells + right_cells);
    price.bytes += shape_bytes(left) + shape_bytes(right) + 24 * (left_cells + right_cells);
    return price;
}

static bool product_is_better(dice_op op, shape left, shape right, shape result, double room) {
    return is_sum(op) && left.outcomes > 1 && right.outcomes > 1 &&
           cost_rank(product_cost(left, right), room) <
               cost_rank(pairs_cost(op, left, right, result), room);
}

static odds by_product(dice_op op, const odds *left, const odds *right, uint64_t stride) {
    bool subtract = op == DICE_SUBTRACT;
    fmpz_poly_t a;
    fmpz_poly_t b;
    fmpz_poly_t product;
    odds_to_polynomial(left, stride, false, a);
    odds_to_polynomial(right, stride, subtract, b);
    fmpz_poly_init(product);
    fmpz_poly_mul(product, a, b);
    fmpz_poly_clear(a);
    fmpz_poly_clear(b);
    int64_t least_added = subtract ? -(int64_t)odds_highest(right) : odds_lowest(right);
    return odds_from_polynomial(product, odds_lowest(left) + least_added, stride);
}

/* ---- One walk along both ---- */

typedef struct walker {
    const odds *side;
    bool downwards;
    size_t passed;
    odds_entry behind; /* the weight of all that was passed, and the last such value */
} walker;

static const odds_entry *next_entry(const walker *self) {
    size_t index = self->downwards ? self->side->count - 1 - self->passed : self->passed;
    return self->passed < self->side->count ? &self->side->entries[index] : NULL;
}

static void pass_entry(walker *self, const odds_entry *entry) {
    self->passed++;
    self->behind.value = entry->value;
    fmpz_add(&self->behind.weight, &self->behind.weight, &entry->weight);
}

static void add_pair(accumulator *result, dice_op op, const odds_entry *a, const odds_entry *b) {
    if (!fmpz_is_zero(&a->weight) && !fmpz_is_zero(&b->weight)) {
        fmpz_addmul(accumulator_at(result, dice_apply(op, a->value, b->value)), &a->weight,
                    &b->weight);
    }
}

static double steps_per_stride(shape left, shape right) {
    return 15 + 2 * steps_to_multiply(left.bits, right.bits);
}

/* Each value meets all that the other side has passed at once, as they give the same result. */
static odds by_walking(dice_op op, const odds *left, const odds *right, double steps, meter *work) {
    bool downwards = op == DICE_LOWEST;
    walker first = {left, downwards};
    walker second = {right, downwards};
    accumulator result = {0};
    while (meter_spend(work, steps)) {
        const odds_entry *a = next_entry(&first);
        const odds_entry *b = next_entry(&second);
        if (a && b && a->value == b->value) {
            add_pair(&result, op, a, b);
            add_pair(&result, op, a, &second.behind);
            add_pair(&result, op, &first.behind, b);
            pass_entry(&first, a);
            pass_entry(&second, b);
        } else if (a && (!b || (a->value < b->value) != downwards)) {
            add_pair(&result, op, a, &second.behind);
            pass_entry(&first, a);
        } else if (b) {
            add_pair(&result, op, &first.behind, b);
            pass_entry(&second, b);
        } else {
            break;
        }
    }
    fmpz_clear(&first.behind.weight);
    fmpz_clear(&second.behind.weight);
    return accumulator_close(&result);
}

/* ---- The choice ---- */

cost odds_combine_cost(dice_op op, shape left, shape right, shape result) {
    if (goes_by_order(op)) {
        cost price = accumulator_cost(result);
        price.steps += (left.outcomes + right.outcomes) * steps_per_stride(left, right);
        return price;
    }
    return product_is_better(op, left, right, result, INFINITY)
               ? product_cost(left, right)
               : pairs_cost(op, left, right, result);
}

odds odds_combine(dice_op op, const odds *left, const odds *right, meter *work) {
    shape a = odds_shape(left);
    shape b = odds_shape(right);
    shape both = odds_combine_shape(op, a, b);
    odds result;
    if (goes_by_order(op)) {
        result = by_walking(op, left, right, steps_per_stride(a, b), work);
    } else if (product_is_better(op, a, b, both, work->room)) {
        result = by_product(op, left, right, both.stride);
        meter_spend(work, product_cost(a, b).steps);
    } else {
        result = by_pairs(op, left, right, steps_per_pair(op, a, b, both), work);
    }
    fmpz_mul(&result.total, &left->total, &right->total);
    return result;
}

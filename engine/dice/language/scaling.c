#include "language/scaling.h"

#include <stdlib.h>

#include "language/arithmetic.h"

typedef struct scaler {
    const dice_node *nodes;
    const dice_node *bound;
    dice_scaling *scalings; /* NULL while it is only trying */
    bool fits;
} scaler;

/* Bounds on a numerator, over a denominator. */
typedef struct ratio {
    int64_t low;
    int64_t high;
    int64_t denominator;
    bool is_constant;
} ratio;

static ratio checked(scaler *self, ratio found) {
    self->fits &= !dice_overflows(found.low) && !dice_overflows(found.high) &&
                  !dice_overflows(found.denominator);
    return self->fits ? found : (ratio){1, 1, 1};
}

static void rewrite(const scaler *self, uint32_t node, dice_op op, int64_t constant) {
    if (self->scalings) {
        self->scalings[node] = (dice_scaling){op, (int32_t)constant, .is_rewritten = true};
    }
}

static ratio product(scaler *self, ratio a, ratio b) {
    const int64_t ends[] = {a.low * b.high, a.high * b.low, a.high * b.high};
    ratio result = {a.low * b.low, a.low * b.low, a.denominator * b.denominator,
                    a.is_constant && b.is_constant};
    for (int i = 0; i < 3; i++) {
        result.low = ends[i] < result.low ? ends[i] : result.low;
        result.high = ends[i] > result.high ? ends[i] : result.high;
    }
    return checked(self, result);
}

/* Multiplies the numerator of `node`, and leaves its denominator to the caller. */
static ratio scaled(scaler *self, uint32_t node, ratio value, int64_t factor) {
    if (self->scalings && factor != 1) {
        self->scalings[node].factor = (int32_t)factor;
    }
    return product(self, value, (ratio){factor, factor, 1, true});
}

static ratio of_decimal(scaler *self, uint32_t node) {
    dice_decimal decimal = self->nodes[node].decimal;
    int64_t denominator = (int64_t)dice_decimal_scale(decimal);
    int64_t shared = (int64_t)dice_gcd(decimal.digits, (uint64_t)denominator);
    int64_t numerator = (int64_t)decimal.digits / shared;
    rewrite(self, node, DICE_NUMBER, numerator);
    return checked(self, (ratio){numerator, numerator, denominator / shared, true});
}

static ratio of_sum(scaler *self, const dice_node *node, ratio a, ratio b) {
    int64_t shared = (int64_t)dice_gcd((uint64_t)a.denominator, (uint64_t)b.denominator);
    int64_t denominator = a.denominator / shared * b.denominator;
    ratio left = scaled(self, node->left, a, b.denominator / shared);
    ratio right = scaled(self, node->right, b, a.denominator / shared);
    bool adds = node->op == DICE_ADD;
    return checked(self, (ratio){left.low + (adds ? right.low : -right.high),
                                 left.high + (adds ? right.high : -right.low), denominator,
                                 a.is_constant && b.is_constant});
}

/* Dividing by p / q is multiplying by q / p. */
static ratio of_quotient(scaler *self, uint32_t node, ratio a, ratio b) {
    self->fits &= b.is_constant && b.low != 0;
    int64_t numerator = b.low < 0 ? -b.denominator : b.denominator;
    rewrite(self, self->nodes[node].right, DICE_NUMBER, numerator);
    rewrite(self, node, DICE_MULTIPLY, 0);
    return product(self, a, (ratio){numerator, numerator, llabs(b.low), true});
}

static ratio scale(scaler *self, uint32_t index) {
    const dice_node *node = &self->nodes[index];
    if (!node->is_fraction) {
        const dice_node *whole = &self->bound[index];
        return (ratio){whole->low, whole->high, 1, whole->op == DICE_NUMBER};
    }
    if (node->op == DICE_DECIMAL) {
        return of_decimal(self, index);
    }
    rewrite(self, index, node->op, 0);
    ratio a = scale(self, node->left);
    ratio b = node->op == DICE_NEGATE ? (ratio){-1, -1, 1, true} : scale(self, node->right);
    return node->op == DICE_DIVIDE                             ? of_quotient(self, index, a, b)
           : node->op == DICE_ADD || node->op == DICE_SUBTRACT ? of_sum(self, node, a, b)
                                                               : product(self, a, b);
}

/* A division that comes last does the rounding itself, so its divisor may be anything. */
static void scale_all(scaler *self, uint32_t round) {
    dice_op rounding = self->nodes[round].rounding;
    uint32_t top = self->nodes[round].left;
    const dice_node *last = &self->nodes[top];
    if (!last->is_fraction || last->op != DICE_DIVIDE) {
        rewrite(self, round, rounding, scale(self, top).denominator);
        return;
    }
    ratio a = scale(self, last->left);
    ratio b = scale(self, last->right);
    scaled(self, last->left, a, b.denominator);
    scaled(self, last->right, b, a.denominator);
    rewrite(self, top, rounding, 0);
    rewrite(self, round, rounding, 1);
}

void dice_plan_scaling(const dice_tree *tree, uint32_t node, const dice_node *bound,
                       dice_scaling *scalings) {
    scaler self = {tree->nodes, bound, NULL, true};
    scale_all(&self, node);
    if (self.fits) {
        self.scalings = scalings;
        scale_all(&self, node);
    }
}

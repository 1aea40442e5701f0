#include "program/odds/combine.h"

#include <string.h>

#include "program/odds/blend.h"
#include "program/odds/sums.h"

/* A sum or a product has its extremes where the operands have theirs. */
static void expect_corners(budget *work, blend *result, operation op, const faces *left,
                           const faces *right) {
    int64_t corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = number_apply(work, op, i / 2 ? faces_lowest(left) : faces_highest(left),
                                  i % 2 ? faces_lowest(right) : faces_highest(right));
    }
    numbers_sort(work, corners, 4);
    blend_expect(work, result, corners[0], corners[3], left->count * right->count / 4);
}

faces *faces_combine_by_pairs(budget *work, operation op, const faces *left, const faces *right) {
    blend result = {0};
    budget_foresee(work, 3 * (double)left->count * (double)right->count);
    if (op <= OPERATION_MULTIPLY) {
        expect_corners(work, &result, op, left, right);
    }
    for (size_t i = 0; i < left->count; i++) {
        budget_spend(work, 3 + (result.cells > 1 << 17 ? 10 : 3) * right->count);
        double weight = left->chances[i] * FULL_WEIGHT;
        for (size_t j = 0; j < right->count; j++) {
            blend_add(work, &result, number_apply(work, op, left->values[i], right->values[j]),
                      weight * right->chances[j]);
        }
        blend_note_additions(work, &result, right->count);
    }
    return blend_close(work, &result, NULL);
}

/* For an operation that keeps the values apart and in order. */
static faces *with_number(budget *work, operation op, const faces *die, int64_t number) {
    faces *result = faces_new(work, die->count);
    for (size_t i = 0; i < die->count; i++) {
        result->values[i] = number_apply(work, op, die->values[i], number);
    }
    memcpy(result->chances, die->chances, die->count * sizeof *die->chances);
    return result;
}

/* ---- One walk along both, for an operation that goes by which is larger ---- */

typedef struct walker {
    const faces *die;
    bool downwards;
    size_t passed;
    int64_t last;  /* the value last passed */
    double behind; /* the chance of all that was passed */
} walker;

static size_t next_index(const walker *self) {
    return self->downwards ? self->die->count - 1 - self->passed : self->passed;
}

static bool goes_first(const walker *self, const walker *other) {
    if (self->passed == self->die->count || other->passed == other->die->count) {
        return self->passed < self->die->count;
    }
    int64_t own = self->die->values[next_index(self)];
    int64_t others = other->die->values[next_index(other)];
    return self->downwards ? own >= others : own <= others;
}

/* Passes a value, and gives its chance. */
static double pass(walker *self) {
    size_t index = next_index(self);
    self->passed++;
    self->last = self->die->values[index];
    self->behind += self->die->chances[index];
    return self->die->chances[index];
}

/* Each value meets all that the other side has passed at once, as they give the same result. */
static faces *by_walking(budget *work, operation op, const faces *left, const faces *right) {
    budget_spend(work, 10 * (left->count + right->count));
    walker first = {left, op == OPERATION_LOWEST};
    walker second = {right, op == OPERATION_LOWEST};
    blend result = {0};
    while (first.passed < left->count || second.passed < right->count) {
        walker before_first = first;
        walker before_second = second;
        double a = goes_first(&before_first, &before_second) ? pass(&first) * FULL_WEIGHT : 0;
        double b = goes_first(&before_second, &before_first) ? pass(&second) : 0;
        if (a > 0 && before_second.passed > 0) {
            blend_add(work, &result, number_apply(work, op, first.last, before_second.last),
                      a * before_second.behind);
        }
        if (b > 0 && before_first.passed > 0) {
            blend_add(work, &result, number_apply(work, op, before_first.last, second.last),
                      before_first.behind * FULL_WEIGHT * b);
        }
        if (a > 0 && b > 0) {
            blend_add(work, &result, number_apply(work, op, first.last, second.last), a * b);
        }
    }
    return blend_close(work, &result, NULL);
}

static faces *truth_of(budget *work, const faces *die) {
    double weights[2] = {0};
    budget_spend(work, 3 * die->count);
    for (size_t i = 0; i < die->count; i++) {
        weights[die->values[i] != 0] += die->chances[i] * FULL_WEIGHT;
    }
    return faces_from_cells(work, weights, 2, 0, 1, NULL);
}

static faces *by_truth(budget *work, operation op, const faces *left, const faces *right) {
    faces *first = truth_of(work, left);
    faces *second = truth_of(work, right);
    faces *result = faces_combine_by_pairs(work, op, first, second);
    faces_drop(work, first);
    faces_drop(work, second);
    return result;
}

static faces *difference(budget *work, const faces *left, const faces *right) {
    faces *negated = faces_negated(work, right);
    faces *result = faces_combine(work, OPERATION_ADD, left, negated);
    faces_drop(work, negated);
    return result;
}

static faces *by_quickest_way(budget *work, operation op, const faces *left, const faces *right) {
    if (op >= OPERATION_EQUAL) {
        return by_walking(work, op, left, right);
    }
    if (op == OPERATION_AND || op == OPERATION_OR) {
        return by_truth(work, op, left, right);
    }
    if ((op == OPERATION_ADD || op == OPERATION_MULTIPLY) && left->count < right->count) {
        return by_quickest_way(work, op, right, left);
    }
    if (right->count == 1 &&
        (op <= OPERATION_SUBTRACT || (op == OPERATION_MULTIPLY && faces_lowest(right) > 0))) {
        return with_number(work, op, left, faces_lowest(right));
    }
    if (op == OPERATION_SUBTRACT && faces_lowest(right) != INT64_MIN) {
        return difference(work, left, right);
    }
    faces *sum = op == OPERATION_ADD ? faces_add_if_close(work, left, right) : NULL;
    return sum ? sum : faces_combine_by_pairs(work, op, left, right);
}

faces *faces_combine(budget *work, operation op, const faces *left, const faces *right) {
    faces *result = by_quickest_way(work, op, left, right);
    result->draws = left->draws + right->draws;
    return result;
}

/* A die: its possible values in ascending order, each with its chance.
 *
 * Chances are doubles, and are only ever added, multiplied and divided, so each keeps its relative
 * precision however small it is. None is let fall below LEAST_CHANCE. So a value that is possible
 * is never lost, and no arithmetic meets the subnormal numbers, which are a hundred times slower.
 *
 * A *weight* is a chance times FULL_WEIGHT. A weight times a chance is a normal number again, which
 * is why products are gathered as weights. A weight of 0 means that the value is impossible. */
#pragma once

#include "program/odds/numbers.h"

#define LEAST_CHANCE 0x1p-1020
#define FULL_WEIGHT 0x1p1020

/* Below this, a chance may owe much to having been held at the least. */
#define LEAST_SURE_CHANCE 1e-290

static inline double chance_of(double weight) {
    return (weight > 1 ? weight : 1) * LEAST_CHANCE;
}

static inline double chance_of_both(double chance, double other) {
    return chance_of(chance * FULL_WEIGHT * other);
}

/* To learn whether rounding has spoilt a result, a run is repeated with every chance moved by a
 * little more than rounding, or the least chance, could have moved it. */
double chance_jittered(double chance, uint64_t salt);

/* The head of a block that has several owners, and so does not change. */
typedef struct shared {
    size_t owners;
    uint64_t hash; /* of its contents; 0 until it is needed */
} shared;

static inline void shared_drop(budget *work, shared *self) {
    if (--self->owners == 0) {
        budget_free(work, self);
    }
}

typedef struct faces {
    shared head;
    size_t count; /* 0 for the empty die */
    int64_t *values;
    double *chances;
    double draws; /* of plain dice that lie behind it; at worst its rounding errors grow as this */
} faces;

/* The caller owns each die that a function returns, and functions only borrow those they take. */
static inline faces *faces_share(faces *self) {
    self->head.owners++;
    return self;
}

static inline void faces_drop(budget *work, faces *self) {
    shared_drop(work, &self->head);
}

/* With its values and chances still to be set. */
faces *faces_new(budget *work, uint64_t count);

/* Every value from `low` to `high`, equally likely. */
faces *faces_range(budget *work, int64_t low, int64_t high);

/* Cell i has the weight of `low` + i * `stride`. Sets `total`, which may be NULL, to their sum. */
faces *faces_from_cells(budget *work, const double *cells, size_t count, int64_t low,
                        uint64_t stride, double *total);

/* Turns the weights that stand in place of its chances into shares of their `total`. */
void faces_normalize(const budget *work, faces *self, double total);

faces *faces_negated(budget *work, const faces *self);

/* Whether all its values are equally likely. */
bool faces_are_even(const faces *self);

/* The greatest number that divides both `stride` and every gap between its values. */
uint64_t faces_stride(budget *work, const faces *self, uint64_t stride);

static inline int64_t faces_lowest(const faces *self) {
    return self->values[0];
}

static inline int64_t faces_highest(const faces *self) {
    return self->values[self->count - 1];
}

static inline uint64_t faces_width(const faces *self) {
    return number_distance(faces_lowest(self), faces_highest(self));
}

/* A pool: so many of one die, rolled together. */
typedef struct like_dice {
    faces *die;
    uint32_t count;
} like_dice;

/* Sets the chances of 0 up to `last` hits among so many tries, the last standing for that many or
 * more. `hit` and `miss` are in proportion to the chances at each try, and neither is 0. */
void chances_of_hits(budget *work, uint64_t tries, double hit, double miss, double *chances,
                     size_t last);

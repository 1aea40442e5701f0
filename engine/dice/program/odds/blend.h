/* Gathers weight by value, in any order, and becomes a die. Start from {0}.
 *
 * While the values lie close together it is an array with a cell for each, and otherwise a hash
 * table. It chooses again whenever it has to grow. The weights must add up to about FULL_WEIGHT at
 * most. */
#pragma once

#include "program/odds/faces.h"

typedef struct blend {
    double *weights;
    size_t size;
    int64_t low;     /* as an array, the value of the first cell */
    size_t cells;    /* `size`, or 0 as a table */
    int64_t *values; /* as a table, the value in each slot; or NULL */
    size_t filled;   /* slots */

    uint64_t additions;    /* since it last moved its weights to `earlier` */
    struct blend *earlier; /* or NULL */
    double draws;          /* behind the weights; the caller may set it */
    double most_draws;     /* of a die that was added */
} blend;

/* Makes room for about `count` more values from `low` to `high`. It only saves time. */
void blend_expect(budget *work, blend *self, int64_t low, int64_t high, uint64_t count);

void blend_add_outside(budget *work, blend *self, int64_t value, double weight);

/* The caller spends the few steps that this takes at best. */
static inline void blend_add(budget *work, blend *self, int64_t value, double weight) {
    uint64_t cell = number_distance(self->low, value);
    if (cell < self->cells) {
        self->weights[cell] += weight;
    } else {
        blend_add_outside(work, self, value, weight);
    }
}

void blend_set_aside(budget *work, blend *self);

/* For a caller that may add millions of weights, whose rounding would pile up in a single sum. */
static inline void blend_note_additions(budget *work, blend *self, uint64_t count) {
    self->additions += count;
    if (self->additions > 65536 + 16 * self->size) {
        blend_set_aside(work, self);
    }
}

/* Shares `weight` among a die's values, each moved by `shift`. */
void blend_add_die(budget *work, blend *self, const faces *die, int64_t shift, double weight);

static inline bool blend_is_empty(const blend *self) {
    return !self->weights;
}

/* Empties it into a die. Sets `total`, which may be NULL, to the weight that it had. */
faces *blend_close(budget *work, blend *self, double *total);

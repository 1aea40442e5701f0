/* Collects weight by value, in any order, however far apart the values are. Start from {0}.
 *
 * While values arrive in ascending order it only appends. The first one out of order makes it
 * build a hash table, and sort when it closes. */
#pragma once

#include "exact/odds/odds.h"

typedef struct accumulator {
    odds sums;       /* in order of arrival */
    uint32_t *slots; /* each 0, or 1 more than an index of `sums`; NULL while they ascend */
    size_t slot_count;
} accumulator;

/* The weight so far of `value`. The pointer lasts until the next call. */
fmpz *accumulator_at(accumulator *self, int32_t value);

/* Adds every weight of `part`, times `scale`. */
void accumulator_add(accumulator *self, const odds *part, const fmpz_t scale);

/* Empties the accumulator into a distribution, whose total is left to be set. */
odds accumulator_close(accumulator *self);
void accumulator_clear(accumulator *self);

/* Finding one value among those of an accumulator that will have this shape. */
double accumulator_steps_to_find(shape form);

/* All the rest: growing to this shape, and closing. */
cost accumulator_cost(shape form);

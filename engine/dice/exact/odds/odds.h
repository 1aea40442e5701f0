/* A distribution while it is being built: ascending values, each with a positive whole weight.
 *
 * Start from {0}. Like FLINT itself, this and all that uses it abort if memory runs out, which is
 * why the planner goes first. FLINT's numbers belong to the thread that made them, so none of
 * these outlives the call that builds a distribution. */
#pragma once

/* FLINT 3 declares its calls that take GMP's types only if gmp.h came first. */
#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>

#include "exact/odds/cost.h"

typedef struct odds_entry {
    int32_t value;
    fmpz weight;
} odds_entry;

typedef struct odds {
    odds_entry *entries;
    size_t count;
    size_t capacity;
    fmpz total; /* of the weights */
} odds;

void odds_clear(odds *self);

/* Adds an entry at the end, and gives its weight, which is 0, to be set. */
fmpz *odds_append(odds *self, int32_t value);

odds odds_constant(int32_t value);

/* Every value from `low` to `high`, equally likely. */
odds odds_uniform(int32_t low, int32_t high);
cost odds_uniform_cost(double outcomes);

/* Divides the weights by their greatest common divisor. */
void odds_reduce(odds *self);
odds odds_reduced_copy(const odds *self);
double odds_reduce_steps(shape form);

shape odds_shape(const odds *self);

/* The weights as coefficients a `stride` apart, from the lowest value up; or, if `reversed`, from
 * the highest down. `polynomial` is initialised here. */
void odds_to_polynomial(const odds *self, uint64_t stride, bool reversed, fmpz_poly_t polynomial);

/* The other way: coefficient i goes to `lowest` + i * `stride`, clamped. Clears the polynomial,
 * and leaves the total to be set. */
odds odds_from_polynomial(fmpz_poly_t polynomial, int64_t lowest, uint64_t stride);

static inline int32_t odds_lowest(const odds *self) {
    return self->entries[0].value;
}

static inline int32_t odds_highest(const odds *self) {
    return self->entries[self->count - 1].value;
}

static inline double weight_bits(const fmpz_t weight) {
    return (double)fmpz_bits(weight);
}

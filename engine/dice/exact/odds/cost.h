/* What exact work costs, judged from the shape of a distribution rather than from its weights.
 *
 * Each algorithm has a cost function beside it, built from the prices here. The planner calls it
 * with upper bounds, to admit or refuse the work; the builder calls it with the real shapes, to
 * choose among algorithms. A step is about a nanosecond; the benchmark checks the prices.
 *
 * Estimates decide between an exact and a sampled answer, so they must be the same on every
 * machine. They use only operations that IEEE 754 defines to the last bit, hence no log2(). */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* FLINT keeps a number up to this size in a word, and a larger one on the heap. */
enum { WORD_BITS = 62 };

typedef struct cost {
    double steps;
    double bytes; /* at the peak, the result included and the operands not */
} cost;

/* The outline of a distribution. All but `stride` may be overstated. */
typedef struct shape {
    double outcomes;
    double width;    /* the highest outcome less the lowest */
    uint64_t stride; /* divides every difference of two outcomes; 0 if there is only one */
    double bits;     /* the logarithm of the total weight */
} shape;

#define SHAPE_OF_CONSTANT ((shape){.outcomes = 1})

/* How many places there are from the lowest outcome to the highest, a stride apart. */
double shape_cells(shape form);
double shape_bytes(shape form);

/* Narrows a shape to what is known of its values. */
shape shape_within(shape form, int32_t low, int32_t high);

/* The base-2 logarithm of `number`, which is at least 1, to about six places. */
double bits_of(double number);

/* The ways to pick `picks` of `kinds` things with repeats and without order, up to 2^32. */
double multisets(double kinds, double picks);

/* Adding the product of two weights to a third. */
double steps_to_multiply(double bits, double other_bits);

/* Making and freeing one weight. */
double steps_to_store(double bits);
double bytes_to_store(double bits);

double steps_for_gcd(double bits);

/* FLINT's product of two polynomials. */
cost cost_of_polynomial_product(double length, double bits, double other_length, double other_bits);

/* Lower is better. Memory counts for a little, and memory beyond `room` for a great deal. */
double cost_rank(cost price, double room);

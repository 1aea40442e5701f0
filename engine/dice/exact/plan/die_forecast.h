/* A forecast for one die of a pool. It follows die.c clause by clause, on shapes. */
#pragma once

#include "exact/plan/forecast.h"
#include "language/pool.h"

typedef struct die_forecast {
    const schedule *compiled;
    dice_die largest; /* of the dice that the pool may roll */
    bool fixed;       /* it rolls no other */
    forecast plain;   /* one roll */
    forecast die;
    double edges;
    double lowest;
    double highest;
    cost price;
} die_forecast;

die_forecast forecast_die(const schedule *compiled, const dice_pool *pool);

/* The most positions on the die that can match. */
double most_matching(const die_forecast *self, const dice_clause *clause);

static inline uint32_t level_of(const schedule *compiled, uint32_t operand) {
    return compiled->slot_depth[schedule_slot_of(compiled->tree, operand)];
}

/* Of the least common multiple of `smallest` to `largest`. That of 1 to n is below 2^(1.5 n). */
static inline double common_multiple_bits(double smallest, double largest) {
    return fmin(1.5 * largest, (largest - smallest + 1) * bits_of(largest));
}

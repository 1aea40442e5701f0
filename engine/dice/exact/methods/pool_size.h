/* All that the cost of adding up a pool depends on. The planner fills it with upper bounds. */
#pragma once

#include "exact/odds/cost.h"

typedef struct pool_size {
    shape die;
    double edges; /* see odds_edges() */
    double dice;
    double kept;
    double dropped_low;
    double dropped_high;
} pool_size;

static inline shape pool_size_result(const pool_size *size) {
    shape result = {
        .outcomes = multisets(size->die.outcomes, size->kept),
        .width = size->kept * size->die.width,
        .stride = size->die.stride,
        .bits = size->dice * size->die.bits,
    };
    result.outcomes = fmin(result.outcomes, shape_cells(result));
    return result;
}

/* What the planner knows of a task's result: bounds that hold in every case around the task. */
#pragma once

#include "exact/compile/schedule.h"
#include "exact/odds/cost.h"

/* Stands for any larger figure, so that no product overflows. */
#define BEYOND_REACH 1e30

typedef struct forecast {
    shape form;
    double fewest; /* outcomes */

    /* Blending cases needs a common multiple of their totals. A total is a product of powers, such
     * as of a die's size. Over cases that change only the exponents, `form.bits` is enough. */
    uint32_t base_level; /* the depth of the innermost cases that can change a base */
    double common_bits;  /* enough for a common multiple over all cases */

    bool lowest_terms;  /* the weights are sure to have no common divisor */
    double extra_bytes; /* that the cases of a joint hold beside their weights */
} forecast;

static inline void depend_on(forecast *ahead, uint32_t level) {
    ahead->base_level = level > ahead->base_level ? level : ahead->base_level;
}

/* For a simple pool or a range. `each` is the bracket of an `of`, or NULL. `cases` has the number
 * of cases around it at each depth. Sets `price` to the steps of an average case and the bytes of
 * the largest. */
forecast forecast_roll(const schedule *compiled, const dice_node *node, const forecast *each,
                       const double *cases, cost *price);

forecast forecast_turns(const dice_tree *tree, const dice_node *node, const forecast *each,
                        cost *price);

/* joint_forecast.c: a forecast for a joint (joint.h), from bounds on the number of its states. */

/* `inputs` has the forecasts so far, by task. */
forecast forecast_joint(const schedule *compiled, const joint_layout *layout,
                        const forecast *inputs, cost *price);

/* One dice term, thrown a tray of dice at a time. A copy of a throw replays the same dice. */
#pragma once

#include "evaluator/budget.h"
#include "evaluator/pool_plan.h"
#include "evaluator/trace.h"
#include "language/arithmetic.h"
#include "language/fault.h"

enum { TRAY_DICE = 1024 };

typedef struct pool_throw {
    const pool_plan *pool;
    dice_die die;
    uint32_t dice_left;    /* of its count, which has been charged for */
    const int32_t *values; /* of its operands, by node */
    draw_stream stream;
    dice_budget *budget;
    traced_term *term; /* or NULL */

    uint32_t rejected; /* draw_rejected() of the die */
    uint32_t fraction;
    uint32_t batch_left; /* dice still in the fraction */

    /* A separate explosion adds a wave of dice: one for each of the wave before that matched. */
    uint32_t wave_left;
    uint32_t next_wave;
    int64_t waves_left;
    dice_fault overflow; /* of a die that explodes */
} pool_throw;

pool_throw throw_begin(const pool_plan *pool, dice_die die, uint32_t count, const int32_t *values,
                       draw_stream stream, dice_budget *budget, traced_term *term);

static inline bool throw_has_more(const pool_throw *throw) {
    return throw->dice_left > 0 || throw->wave_left > 0;
}

typedef struct dice_tray {
    uint32_t count;
    int32_t dice[TRAY_DICE];
} dice_tray;

/* Throws the next dice, each rerolled and exploded to its end. Fails if the budget runs out on the
 * way, or with PARLOR_CANCELLED. */
parlor_status throw_tray(pool_throw *throw, dice_tray *tray);

/* What one surviving die adds: itself, or 1 or 0 if the pool is counted. */
static inline int32_t throw_score(const pool_throw *throw, int32_t die) {
    const dice_clause *counted = throw->pool->counted;
    return counted ? dice_matches(counted->test, die, throw->values[counted->operand]) : die;
}

/* The total score of dice that all survive. */
int64_t throw_scores(const pool_throw *throw, const int32_t *dice, size_t count);

/* One pool in one lane, thrown a tray of dice at a time. A copy of a throw replays the same dice.
 */
#pragma once

#include "language/arithmetic.h"
#include "sampler/gatherer.h"
#include "sampler/workspace.h"

typedef struct pool_throw {
    sampler_workspace *space; /* whose `values` hold the pool's operands */
    const pool_plan *pool;
    dice_die die;
    uint32_t dice_left; /* to throw; they have been charged for */
    lane_stream stream;
    uint32_t rejected; /* draw_rejected() of the die */
    uint32_t fraction;
    uint32_t batch_left; /* dice still in the fraction */
} pool_throw;

typedef struct dice_tray {
    uint32_t count;
    int32_t dice[TRAY_DICE];
} dice_tray;

/* Throws the next dice, each rerolled and exploded to its end. Fails if the budget runs out on the
 * way, or with PARLOR_CANCELLED. */
parlor_status throw_tray(pool_throw *throw, dice_tray *tray);

/* The same for one die that explodes separately, each of whose rolls is gathered. */
parlor_status throw_chain(pool_throw *throw, set_gatherer *into, dice_limits limits);

/* What some dice add to a pool. Going from the lowest up, the negative ones all come first, so
 * these two sums are enough to clamp as if after every die. */
typedef struct dice_worth {
    int64_t negative;
    int64_t positive;
} dice_worth;

static inline void worth_add(dice_worth *worth, int64_t amount) {
    worth->negative += amount < 0 ? amount : 0;
    worth->positive += amount > 0 ? amount : 0;
}

/* What one surviving die adds: itself, or 1 or 0 if the pool is counted. */
static inline int32_t throw_score(const pool_throw *throw, int32_t die) {
    const dice_clause *counted = throw->pool->counted;
    return counted ? dice_matches(counted->test, die, throw->space->values[counted->operand]) : die;
}

/* Adds the scores of dice that all survive. */
void throw_add_scores(const pool_throw *throw, const int32_t *dice, size_t count,
                      dice_worth *worth);

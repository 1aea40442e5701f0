/* A simple pool or a range, over a round. */
#pragma once

#include "sampler/vector/select.h"
#include "sampler/vector/shortcut.h"

/* A sum in each lane. The sign bit of `overflowed` is set where it left the range on the way,
 * though it may have come back. */
typedef struct sums {
    vector total;
    vector overflowed;
} sums;

KERNEL void add_scores(sums *sum, vector scores, bool may_overflow) {
    if (may_overflow) {
        sum->overflowed |= add_overflows(sum->total, scores);
    }
    sum->total = add(sum->total, scores);
}

/* Scores the tray, which holds the dice numbered `first` and on. `kept` is NULL if all survive. */
KERNEL void score_rows(const throws *throw, int32_t first, int32_t rows, selection *kept,
                       sums *sum) {
    const vector *tray = (const vector *) throw->space->tray;
    const dice_clause *counted = throw->pool->counted;
    const bool may_overflow = layout_of(throw->space->plan, throw->pool)->may_overflow;
    const die_test test = counted ? test_at(throw->space, counted, throw->lane) : (die_test){0};
    vector left = throw->counts - first;
    for (int32_t row = 0; row < rows; row++, left -= 1) {
        vector scores = tray[row];
        if (counted) {
            scores = -passes(&test, scores);
        }
        scores &= left > 0;
        if (kept) {
            scores &= survives(kept, tray[row]);
        }
        add_scores(sum, scores, may_overflow);
    }
}

/* `most` is the highest count among these lanes. */
KERNEL bool roll_vector_with(sampler_workspace *space, const pool_plan *pool, size_t lane,
                             int32_t most, vector *total, uint32_t repeat_count, bool selects) {
    throws throw = begin_throws(space, pool, lane);
    sums sum = {splat(0), splat(0)};
    for (int32_t first = 0, rows; first < most; first += rows) {
        rows = selects ? most : dice_lowest(most - first, TRAY_ROWS);
        if (!throw_rows(&throw, first, rows, repeat_count)) {
            return false;
        }
        if (selects) {
            selection kept = select_dice(&throw, rows);
            score_rows(&throw, first, rows, &kept, &sum);
        } else {
            score_rows(&throw, first, rows, NULL, &sum);
        }
    }
    store_streams(space, lane, &throw.from);
    *total = sum.total;
    return !any(sum.overflowed);
}

/* A few dice that are only added up or counted, and as many in every lane, need no tray. */
KERNEL bool roll_vector_directly(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                 int32_t count, vector *total) {
    throws throw = begin_throws(space, pool, lane);
    const dice_clause *counted = pool->counted;
    const die_test test = counted ? test_at(space, counted, lane) : (die_test){0};
    vector sum = splat(0);
    for (int32_t die = 0; die < count; die++) {
        vector dice = draw_next(&throw, splat(-1));
        sum = add(sum, counted ? -passes(&test, dice) : dice);
    }
    store_active_streams(space, lane, &throw.from);
    *total = sum;
    return budget_work(&space->plain.budget, (uint64_t)count * WIDTH);
}

/* Dice that explode separately, and are then only added up or counted, need none either. */
KERNEL bool roll_vector_in_waves(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                 int32_t most, vector *total, uint32_t repeat_count, bool counts) {
    throws throw = begin_throws(space, pool, lane);
    const die_test test = counts ? test_at(space, pool->counted, lane) : (die_test){0};
    waves added = begin_waves(&throw);
    sums sum = {splat(0), splat(0)};
    for (int32_t die = 0; die < most; die++) {
        vector active = throw.counts > die;
        vector dice;
        if (!throw_die(&throw, repeat_count, active, &dice)) {
            return false;
        }
        note_wave(&added, dice, active);
        add_scores(&sum, (counts ? -passes(&test, dice) : dice) & active, !counts);
        if (die % TRAY_ROWS == 0 && !budget_work(&space->plain.budget, TRAY_ROWS * WIDTH)) {
            return false;
        }
    }
    throw.batch_left = 0;
    for (vector active; any(active = next_in_wave(&added));) {
        if (!charge_rolls(space, active)) {
            return false;
        }
        vector dice = draw_next(&throw, active);
        note_wave(&added, dice, active);
        add_scores(&sum, (counts ? -passes(&test, dice) : dice) & active, true);
    }
    store_streams(space, lane, &throw.from);
    *total = sum.total;
    return !any(sum.overflowed);
}

/* With constants for the clauses that a pool lacks, each call compiles to a leaner loop. */
KERNEL bool roll_vector(sampler_workspace *space, const pool_plan *pool, size_t lane, int32_t most,
                        vector *total) {
    uint32_t repeats = pool->repeat_count;
    if (pool->select_count) {
        return repeats ? roll_vector_with(space, pool, lane, most, total, repeats, true)
                       : roll_vector_with(space, pool, lane, most, total, 0, true);
    }
    if (!repeats && !layout_of(space->plan, pool)->may_overflow &&
        pool->least_dice == pool->most_dice && most <= TRAY_ROWS) {
        return roll_vector_directly(space, pool, lane, most, total);
    }
    return repeats ? roll_vector_with(space, pool, lane, most, total, repeats, false)
                   : roll_vector_with(space, pool, lane, most, total, 0, false);
}

static bool is_active(const sampler_workspace *space, size_t lane) {
    return !space->active || space->active[lane];
}

static void hand_over(sampler_workspace *space, uint32_t node, size_t lane) {
    if (node != DICE_NONE) {
        const dice_node *source = &space->plan->tree->nodes[node];
        space->plain.values[node] =
            source->op == DICE_NUMBER ? source->value : workspace_row(space, node)[lane];
    }
}

/* Puts one lane's operands where the evaluator looks for them. */
static void hand_over_pool(sampler_workspace *space, const pool_plan *pool, size_t lane) {
    hand_over(space, pool->count_node, lane);
    hand_over(space, pool->last_node, lane);
    for (uint32_t i = 0; i < pool->rules->clause_count; i++) {
        if (!dice_clause_has_rival(&pool->clauses[i])) {
            hand_over(space, pool->clauses[i].operand, lane);
        }
        hand_over(space, pool->clauses[i].limit, lane);
    }
}

static bool roll_lane_by_lane(sampler_workspace *space, const pool_plan *pool, size_t first_lane,
                              int32_t *totals) {
    for (size_t lane = first_lane; lane < first_lane + WIDTH; lane++) {
        int64_t total = 0;
        dice_fault overflow = {0};
        hand_over_pool(space, pool, lane);
        space->plain.stream = workspace_stream(space, lane);
        if (is_active(space, lane) &&
            evaluator_total(&space->plain, pool, &total, &overflow) != PARLOR_OK) {
            return false;
        }
        if (overflow.status || dice_overflows(total)) {
            return false;
        }
        workspace_set_stream(space, lane, space->plain.stream);
        totals[lane] = (int32_t)total;
    }
    return true;
}

static bool every_lane_ends(sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    for (size_t lane = 0; lane < lanes; lane++) {
        hand_over_pool(space, pool, lane);
        if (is_active(space, lane) && evaluator_endless_clause(&space->plain, pool)) {
            return false;
        }
    }
    uint64_t tests = (uint64_t)pool->repeat_count * (pool->die.listed ? pool->die.count : 1);
    return budget_work(&space->plain.budget, tests * lanes);
}

static uint64_t dice_in_round(const sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    if (pool->least_dice == pool->most_dice) {
        return (uint64_t)pool->most_dice * (space->active ? space->active_count : lanes);
    }
    uvector upper = usplat(0); /* in halves, which LANES counts cannot overflow */
    uvector lower = usplat(0);
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        uvector counts = (uvector)counts_at(space, pool, lane);
        upper += counts >> 16;
        lower += counts & UINT16_MAX;
    }
    uint64_t dice = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
        dice += ((uint64_t)upper[lane] << 16) + lower[lane];
    }
    return dice;
}

static bool admit_pool(sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    return (!pool->may_never_end || every_lane_ends(space, pool, lanes)) &&
           budget_take(&space->plain.budget, dice_in_round(space, pool, lanes));
}

KERNEL int32_t most_dice_at(const sampler_workspace *space, const pool_plan *pool, size_t lane) {
    return pool->least_dice == pool->most_dice ? (int32_t)pool->most_dice
                                               : greatest_lane(counts_at(space, pool, lane));
}

__attribute__((noinline)) static bool roll_in_waves(sampler_workspace *space, const pool_plan *pool,
                                                    vector *totals, size_t lanes) {
    bool rolled = true;
    for (size_t lane = 0; lane < lanes && rolled; lane += WIDTH, totals++) {
        int32_t most = most_dice_at(space, pool, lane);
        rolled = pool->counted && !pool->repeat_count
                     ? roll_vector_in_waves(space, pool, lane, most, totals, 0, true)
                     : roll_vector_in_waves(space, pool, lane, most, totals, pool->repeat_count,
                                            pool->counted);
    }
    return rolled;
}

/* `totals` may be the row of an operand: no lane of it is written before that lane is read. */
static bool roll_pool(sampler_workspace *space, const pool_plan *pool, int32_t *totals,
                      size_t lanes) {
    if (layout_of(space->plan, pool)->shortcut.applies) {
        return roll_shortcut(space, pool, (vector *)totals, lanes);
    }
    if (pool->separate) {
        return roll_in_waves(space, pool, (vector *)totals, lanes);
    }
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        int32_t most = most_dice_at(space, pool, lane);
        bool rolled = pool->select_count && most > STORED_DICE
                          ? roll_lane_by_lane(space, pool, lane, totals)
                          : roll_vector(space, pool, lane, most, (vector *)(totals + lane));
        if (!rolled) {
            return false;
        }
    }
    return true;
}

/* A simple pool or a range, over a round. */
#pragma once

#include "sampler/plain.h"
#include "sampler/vector/select.h"
#include "sampler/vector/shortcut.h"

/* A dice_worth in each lane, as two magnitudes that stop at UINT32_MAX. Where nothing can clamp,
 * `positive` is simply the sum. */
typedef struct worths {
    uvector negative;
    uvector positive;
} worths;

KERNEL void add_scores(worths *worth, vector scores, bool may_clamp) {
    if (may_clamp) {
        worth->negative += ulesser(-(uvector)lesser(scores, splat(0)), ~worth->negative);
        worth->positive += ulesser((uvector)greater(scores, splat(0)), ~worth->positive);
    } else {
        worth->positive += (uvector)scores;
    }
}

KERNEL vector total_of(const worths *worth, bool may_clamp) {
    if (!may_clamp) {
        return (vector)worth->positive;
    }
    uvector negative = ulesser(worth->negative, usplat(UINT32_C(1) << 31));
    return (vector)(ulesser(worth->positive, negative + INT32_MAX) - negative);
}

/* Scores the tray, which holds the dice numbered `first` and on. `kept` is NULL if all survive. */
KERNEL void score_rows(const throws *throw, int32_t first, int32_t rows, selection *kept,
                       worths *worth) {
    const vector *tray = (const vector *) throw->space->tray;
    const dice_clause *counted = throw->pool->counted;
    const bool may_clamp = throw->pool->may_clamp;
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
        add_scores(worth, scores, may_clamp);
    }
}

/* `most` is the highest count among these lanes. */
KERNEL bool roll_vector_with(sampler_workspace *space, const pool_plan *pool, size_t lane,
                             int32_t most, vector *total, uint32_t repeat_count, bool selects) {
    throws throw = begin_throws(space, pool, lane);
    worths worth = {usplat(0), usplat(0)};
    for (int32_t first = 0, rows; first < most; first += rows) {
        rows = selects ? most : dice_lowest(most - first, TRAY_ROWS);
        if (!throw_rows(&throw, first, rows, repeat_count)) {
            return false;
        }
        if (selects) {
            selection kept = select_dice(&throw, rows);
            score_rows(&throw, first, rows, &kept, &worth);
        } else {
            score_rows(&throw, first, rows, NULL, &worth);
        }
    }
    store_streams(space, lane, &throw.from);
    *total = total_of(&worth, pool->may_clamp);
    return true;
}

/* A few dice that are only added up or counted, and as many in every lane, need no tray. */
KERNEL bool roll_vector_directly(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                 int32_t count, vector *total) {
    throws throw = begin_throws(space, pool, lane);
    const dice_clause *counted = pool->counted;
    const die_test test = counted ? test_at(space, counted, lane) : (die_test){0};
    uvector sum = usplat(0);
    for (int32_t die = 0; die < count; die++) {
        vector dice = draw_next(&throw, splat(-1));
        sum += (uvector)(counted ? -passes(&test, dice) : dice);
    }
    store_streams(space, lane, &throw.from);
    *total = (vector)sum;
    return meter_work(&space->meter, (uint64_t)count * WIDTH);
}

/* With constants for the clauses that a pool lacks, each call compiles to a leaner loop. */
KERNEL bool roll_vector(sampler_workspace *space, const pool_plan *pool, size_t lane, int32_t most,
                        vector *total) {
    uint32_t repeats = pool->repeat_count;
    if (pool->select_count) {
        return repeats ? roll_vector_with(space, pool, lane, most, total, repeats, true)
                       : roll_vector_with(space, pool, lane, most, total, 0, true);
    }
    if (!repeats && !pool->may_clamp && pool->least_dice == pool->most_dice && most <= TRAY_ROWS) {
        return roll_vector_directly(space, pool, lane, most, total);
    }
    return repeats ? roll_vector_with(space, pool, lane, most, total, repeats, false)
                   : roll_vector_with(space, pool, lane, most, total, 0, false);
}

static void hand_over(sampler_workspace *space, uint32_t node, size_t lane) {
    if (node != DICE_NONE) {
        const dice_node *source = &space->plan->tree->nodes[node];
        space->values[node] =
            source->op == DICE_NUMBER ? source->value : workspace_row(space, node)[lane];
    }
}

/* Puts one lane's operands where the plain code looks for them. */
static void hand_over_pool(sampler_workspace *space, const pool_plan *pool, size_t lane) {
    hand_over(space, pool->count_node, lane);
    hand_over(space, pool->last_node, lane);
    for (uint32_t i = 0; i < pool->repeat_count + pool->select_count + !!pool->counted; i++) {
        hand_over(space, pool->clauses[i].operand, lane);
        hand_over(space, pool->clauses[i].limit, lane);
    }
}

static bool roll_lane_by_lane(sampler_workspace *space, const pool_plan *pool, size_t first_lane,
                              int32_t *totals) {
    for (size_t lane = first_lane; lane < first_lane + WIDTH; lane++) {
        hand_over_pool(space, pool, lane);
        if (plain_total(space, pool, lane, &totals[lane]) != PARLOR_OK) {
            return false;
        }
    }
    return true;
}

static bool every_lane_ends(sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    for (size_t lane = 0; lane < lanes; lane++) {
        hand_over_pool(space, pool, lane);
        if (plain_endless_clause(space, pool)) {
            return false;
        }
    }
    uint64_t tests = (uint64_t)pool->repeat_count * (pool->die.listed ? pool->die.count : 1);
    return meter_work(&space->meter, tests * lanes);
}

static uint64_t dice_in_round(const sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    if (pool->least_dice == pool->most_dice) {
        return (uint64_t)pool->most_dice * lanes;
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
           meter_charge(&space->meter, dice_in_round(space, pool, lanes));
}

/* `totals` may be the row of an operand: no lane of it is written before that lane is read. */
static bool roll_pool(sampler_workspace *space, const pool_plan *pool, int32_t *totals,
                      size_t lanes) {
    if (pool->shortcut.applies) {
        return roll_shortcut(space, pool, (vector *)totals, lanes);
    }
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        int32_t most = pool->least_dice == pool->most_dice
                           ? (int32_t)pool->most_dice
                           : greatest_lane(counts_at(space, pool, lane));
        bool rolled = pool->select_count && most > STORED_DICE
                          ? roll_lane_by_lane(space, pool, lane, totals)
                          : roll_vector(space, pool, lane, most, (vector *)(totals + lane));
        if (!rolled) {
            return false;
        }
    }
    return true;
}

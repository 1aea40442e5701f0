/* The commonest pools, in registers alone: a fixed count of small dice, of which all are added,
 * or one is dropped at either end, or only the highest or the lowest is kept. */
#pragma once

#include "sampler/vector/draws.h"

/* `extremes` is a constant, so each call compiles to a loop of its own. */
KERNEL bool roll_shortcut_with(sampler_workspace *space, const pool_plan *pool, vector *out,
                               size_t lanes, bool extremes) {
    const batches batch = splat_batch(&pool->batch);
    const uint32_t batch_dice = pool->batch.dice;
    const uint32_t count = pool->most_dice;
    const pool_shortcut weights = layout_of(space->plan, pool)->shortcut;
    const int32_t kept = weights.sum * (int32_t)count + weights.lowest + weights.highest;
    const int32_t offset = kept * pool->die.lowest; /* from positions to faces */

    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        streams from = load_streams(space, lane);
        vector sum = splat(0);
        vector lowest = splat(INT32_MAX);
        vector highest = splat(0);
        for (uint32_t left = count; left > 0;) {
            uvector words = draw_words_in_all(&from);
            uvector fractions = accept_fractions(&from, &batch, words, splat(-1));
            uint32_t dice = left < batch_dice ? left : batch_dice;
            left -= dice;
            do {
                vector position = (vector)draw_from_fractions(&fractions, &batch);
                sum += position;
                lowest = lesser(lowest, position);
                highest = greater(highest, position);
            } while (--dice > 0);
        }
        store_active_streams(space, lane, &from);
        if (extremes) {
            sum = (sum & -weights.sum) + lowest * weights.lowest + highest * weights.highest;
        }
        out[lane / WIDTH] = sum + offset;
    }
    return budget_work(&space->plain.budget, (uint64_t)count * lanes);
}

static bool roll_shortcut(sampler_workspace *space, const pool_plan *pool, vector *out,
                          size_t lanes) {
    const pool_shortcut *weights = &layout_of(space->plan, pool)->shortcut;
    if (weights->lowest || weights->highest) {
        return roll_shortcut_with(space, pool, out, lanes, true);
    }
    return roll_shortcut_with(space, pool, out, lanes, false);
}

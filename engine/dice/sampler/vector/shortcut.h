/* The commonest pools, in registers alone: small dice that are added up, but for one or two at
 * either end, or only those. Either the count may vary, or the dice have a reroll or an explosion.
 *
 * `depth` is how many dice are tracked at each end. It and the other flags are constants, so each
 * call compiles to a loop of its own. */
#pragma once

#include "sampler/vector/throws.h"

enum { FEW_DICE = 4 };

typedef struct tally {
    vector sum;
    vector lowest[SHORTCUT_ENDS];
    vector highest[SHORTCUT_ENDS];
} tally;

KERNEL tally begin_tally(void) {
    return (tally){splat(0), {splat(INT32_MAX), splat(INT32_MAX)}};
}

/* No die is below 0. Lanes that are not active are left alone. */
KERNEL void tally_dice(tally *seen, vector dice, vector active, int depth) {
    vector low = dice | (vector)((uvector)~active >> 1);
    vector high = dice & active;
    seen->sum = add(seen->sum, high);
    if (depth > 1) {
        seen->lowest[1] = lesser(seen->lowest[1], greater(seen->lowest[0], low));
        seen->highest[1] = greater(seen->highest[1], lesser(seen->highest[0], high));
    }
    seen->lowest[0] = lesser(seen->lowest[0], low);
    seen->highest[0] = greater(seen->highest[0], high);
}

KERNEL vector total_of(const tally *seen, const pool_shortcut *shortcut, int depth) {
    vector ends = splat(0);
    for (int i = 0; i < depth; i++) {
        ends = add(ends, add(seen->lowest[i] & -shortcut->lowest[i],
                             seen->highest[i] & -shortcut->highest[i]));
    }
    if (depth > 0 && shortcut->keeps_ends) {
        return ends;
    }
    return subtract(seen->sum, ends);
}

static int32_t dice_at_ends(const pool_shortcut *shortcut) {
    return shortcut->lowest[0] + shortcut->lowest[1] + shortcut->highest[0] + shortcut->highest[1];
}

static int32_t dice_kept(const pool_shortcut *shortcut, int32_t count) {
    return shortcut->keeps_ends ? dice_at_ends(shortcut) : count - dice_at_ends(shortcut);
}

/* Most pools are a few dice of one batch. With `count` a constant too, their loops are gone. */
KERNEL void roll_one_batch(sampler_workspace *space, const pool_plan *pool, vector *out,
                           size_t lanes, int depth, int32_t count) {
    const batches batch = splat_batch(&pool->batch);
    const pool_shortcut shortcut = layout_of(space->plan, pool)->shortcut;
    const vector offset = splat(dice_kept(&shortcut, count) * pool->die.lowest);
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        streams from = load_streams(space, lane);
        uvector fractions = accept_fractions(&from, &batch, draw_words_in_all(&from), splat(-1));
        store_active_streams(space, lane, &from);
        tally seen = begin_tally();
#pragma GCC unroll 4
        for (int32_t die = 0; die < count; die++) {
            tally_dice(&seen, (vector)draw_from_fractions(&fractions, &batch), splat(-1), depth);
        }
        out[lane / WIDTH] = add(total_of(&seen, &shortcut, depth), offset);
    }
}

KERNEL bool roll_few(sampler_workspace *space, const pool_plan *pool, vector *out, size_t lanes,
                     int depth) {
    switch (pool->most_dice) {
    case 1:
        roll_one_batch(space, pool, out, lanes, depth, 1);
        break;
    case 2:
        roll_one_batch(space, pool, out, lanes, depth, 2);
        break;
    case 3:
        roll_one_batch(space, pool, out, lanes, depth, 3);
        break;
    default:
        roll_one_batch(space, pool, out, lanes, depth, FEW_DICE);
    }
    return budget_work(&space->plain.budget, pool->most_dice * lanes);
}

/* Dice that are rolled once are tallied by position, and made faces at the end. */
KERNEL bool roll_once_each(sampler_workspace *space, const pool_plan *pool, vector *out,
                           size_t lanes, int depth, bool counts_vary) {
    const batches batch = splat_batch(&pool->batch);
    const int32_t batch_dice = (int32_t)pool->batch.dice;
    const int32_t most = (int32_t)pool->most_dice;
    const int32_t lowest = pool->die.lowest;
    const pool_shortcut shortcut = layout_of(space->plan, pool)->shortcut;
    const int32_t ends = dice_at_ends(&shortcut);
    const int32_t offset = counts_vary ? 0 : dice_kept(&shortcut, most) * lowest;

    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        vector counts = splat(most);
        int32_t left = most;
        if (counts_vary) {
            counts = counts_at(space, pool, lane);
            left = most > batch_dice ? greatest_lane(counts) : most;
        }
        streams from = load_streams(space, lane);
        tally seen = begin_tally();
        for (vector unrolled = counts; left > 0;) {
            uvector fractions;
            if (counts_vary) {
                fractions = draw_fractions(&from, &batch, unrolled > 0);
            } else {
                fractions = accept_fractions(&from, &batch, draw_words_in_all(&from), splat(-1));
            }
            int32_t dice = left < batch_dice ? left : batch_dice;
            left -= dice;
            do {
                vector active = (unrolled > 0) | -!counts_vary;
                tally_dice(&seen, (vector)draw_from_fractions(&fractions, &batch), active, depth);
                unrolled -= 1;
            } while (--dice > 0);
        }
        store_active_streams(space, lane, &from);
        vector total = add(total_of(&seen, &shortcut, depth), splat(offset));
        if (counts_vary) {
            total = add(total, multiply(counts - ends, splat(lowest))) & (counts > 0);
        }
        out[lane / WIDTH] = total;
    }
    return budget_work(&space->plain.budget, (uint64_t)most * lanes);
}

KERNEL bool roll_with_repeats(sampler_workspace *space, const pool_plan *pool, vector *out,
                              size_t lanes, int depth, bool explodes, uint32_t count) {
    const pool_shortcut shortcut = layout_of(space->plan, pool)->shortcut;
    throws throw = begin_throws(space, pool, 0);
    throw.listed = NULL;
    repeats rule = repeats_at(&throw, 0);
    rule.explodes = explodes;
    vector bits = splat(0); /* of all the dice */

    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        const vector active = active_at(space, lane);
        tally seen = begin_tally();
        throw.from = load_streams(space, lane);
        for (uint32_t die = 0; die < count; die++) {
            throw.fractions = accept_fractions(&throw.from, &throw.batch,
                                               draw_words_in_all(&throw.from), splat(-1));
            throw.batch_left = throw.batch_dice - 1;
            vector dice = next_in_batch(&throw);
            if (!repeat(&throw, &rule, active, &dice)) {
                return false;
            }
            bits |= dice;
            tally_dice(&seen, dice, splat(-1), depth);
        }
        store_active_streams(space, lane, &throw.from);
        out[lane / WIDTH] = total_of(&seen, &shortcut, depth);
    }
    bool may_overflow = explodes && any(bits > (int32_t)(INT32_MAX / count));
    return !may_overflow && pay_up(&throw) &&
           budget_work(&space->plain.budget, (uint64_t)count * (1 + rule.eager_rolls) * lanes);
}

KERNEL bool roll_standing(sampler_workspace *space, const pool_plan *pool, vector *out,
                          size_t lanes, int depth, uint32_t count) {
    const pool_shortcut shortcut = layout_of(space->plan, pool)->shortcut;
    const rerolls rule = splat_rerolls(&pool->rerolls);
    throws throw = begin_throws(space, pool, 0);
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        const vector active = active_at(space, lane);
        tally seen = begin_tally();
        throw.from = load_streams(space, lane);
#pragma GCC unroll 2
        for (uint32_t die = 0; die < count; die++) {
            vector dice;
            if (!draw_standing(&throw, &rule, draw_words_in_all(&throw.from), active, &dice)) {
                return false;
            }
            tally_dice(&seen, dice, splat(-1), depth);
        }
        store_active_streams(space, lane, &throw.from);
        out[lane / WIDTH] = total_of(&seen, &shortcut, depth);
    }
    return pay_up(&throw) && budget_work(&space->plain.budget, 2 * (uint64_t)count * lanes);
}

__attribute__((noinline)) static bool
roll_standing_shortcut(sampler_workspace *space, const pool_plan *pool, vector *out, size_t lanes) {
    uint32_t count = pool->most_dice;
    return pool->select_count ? roll_standing(space, pool, out, lanes, 2, count)
           : count == 2       ? roll_standing(space, pool, out, lanes, 0, 2)
                              : roll_standing(space, pool, out, lanes, 0, count);
}

__attribute__((noinline)) static bool
roll_repeated_shortcut(sampler_workspace *space, const pool_plan *pool, vector *out, size_t lanes) {
    bool has_ends = pool->select_count > 0;
    uint32_t count = pool->most_dice;
    if (pool->clauses[0].kind == DICE_EXPLODE) {
        return has_ends     ? roll_with_repeats(space, pool, out, lanes, 2, true, count)
               : count == 1 ? roll_with_repeats(space, pool, out, lanes, 0, true, 1)
                            : roll_with_repeats(space, pool, out, lanes, 0, true, count);
    }
    return has_ends ? roll_with_repeats(space, pool, out, lanes, 2, false, count)
                    : roll_with_repeats(space, pool, out, lanes, 0, false, count);
}

static bool roll_shortcut(sampler_workspace *space, const pool_plan *pool, vector *out,
                          size_t lanes) {
    const pool_shortcut *shortcut = &layout_of(space->plan, pool)->shortcut;
    if (pool->repeat_count) {
        return (pool->rerolls.depth ? roll_standing_shortcut : roll_repeated_shortcut)(space, pool,
                                                                                       out, lanes);
    }
    if (pool->least_dice != pool->most_dice) {
        return roll_once_each(space, pool, out, lanes, 1, true);
    }
    if (shortcut->lowest[1] || shortcut->highest[1]) {
        return roll_once_each(space, pool, out, lanes, 2, false);
    }
    if (pool->most_dice <= FEW_DICE && pool->most_dice <= pool->batch.dice) {
        return pool->select_count ? roll_few(space, pool, out, lanes, 1)
                                  : roll_few(space, pool, out, lanes, 0);
    }
    return pool->select_count ? roll_once_each(space, pool, out, lanes, 1, false)
                              : roll_once_each(space, pool, out, lanes, 0, false);
}

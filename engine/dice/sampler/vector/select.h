/* Keeping and dropping without sorting. The value at which a lane's dice are cut is found bit by
 * bit, each bit by counting the dice below a guess: three quick passes for a d6, and no branch
 * that depends on a die. */
#pragma once

#include "sampler/vector/throws.h"

/* The lowest so many dice: all that are below `value`, and the first `ties` that equal it. */
typedef struct cut {
    vector value;
    vector ties;
} cut;

/* The survivors are under `end` but not under `start`. */
typedef struct selection {
    cut start;
    cut end;
} selection;

/* To be asked of each row in turn. */
KERNEL vector is_under(cut *at, vector dice) {
    vector tied = (dice == at->value) & (at->ties > 0);
    at->ties += tied;
    return tied | (dice < at->value);
}

KERNEL vector survives(selection *kept, vector dice) {
    return is_under(&kept->end, dice) & ~is_under(&kept->start, dice);
}

KERNEL vector count_below(const vector *tray, int32_t rows, vector value) {
    vector below = splat(0);
#pragma GCC unroll 4
    for (int32_t row = 0; row < rows; row++) {
        below -= tray[row] < value;
    }
    return below;
}

/* A lane's dice are from `lowest` to `lowest + spread`, and no lane's spread is over `bits` bits.
 */
typedef struct extent {
    uvector lowest;
    uvector spread;
    int bits;
} extent;

KERNEL extent extent_of(const throws *throw, const vector *tray, int32_t rows) {
    const dice_die *die = &throw->pool->die;
    if (throw->pool->batch.dice && !die->listed && !throw->pool->explodes) {
        uint32_t spread = die->count - 1;
        return (extent){throw->lowest_face, usplat(spread), 32 - __builtin_clz(spread | 1)};
    }
    vector lowest = tray[0];
    vector highest = tray[0];
    for (int32_t row = 1; row < rows; row++) {
        lowest = lesser(lowest, tray[row]);
        highest = choose(throw->counts > row, greater(highest, tray[row]), highest);
    }
    uvector spread = (uvector)highest - (uvector)lowest;
    uint32_t halved = (uint32_t)greatest_lane((vector)(spread >> 1)); /* so as to be positive */
    return (extent){(uvector)lowest, spread, 32 - __builtin_clz(halved << 1 | 1)};
}

/* Finds the highest value that has no more than `rank` dice below it. */
KERNEL cut find_cut(const vector *tray, int32_t rows, const extent *dice, vector rank) {
    uvector offset = usplat(0);
    vector below = splat(0);
    for (uint32_t bit = UINT32_C(1) << (dice->bits - 1); bit > 0; bit >>= 1) {
        uvector guess = offset | bit;
        vector below_guess = count_below(tray, rows, (vector)(dice->lowest + guess));
        vector fits = (guess <= dice->spread) & (below_guess <= rank);
        offset = uchoose(fits, guess, offset);
        below = choose(fits, below_guess, below);
    }
    return (cut){(vector)(dice->lowest + offset), rank - below};
}

/* Applies the drops and keeps to a pool that is all on the tray, in at least one row. */
KERNEL selection select_dice(const throws *throw, int32_t rows) {
    const pool_plan *pool = throw->pool;
    vector start = splat(0);
    vector end = throw->counts;
    for (uint32_t i = 0; i < pool->select_count; i++) {
        const dice_clause *clause = &pool->clauses[pool->repeat_count + i];
        vector amount = operand_at(throw->space, clause->operand, throw->lane);
        vector taken = lesser(greater(amount, splat(0)), end - start);
        if (clause->kind == DICE_DROP_LOWEST) {
            start += taken;
        } else if (clause->kind == DICE_DROP_HIGHEST) {
            end -= taken;
        } else if (clause->kind == DICE_KEEP_LOWEST) {
            end = start + taken;
        } else {
            start = end - taken;
        }
    }
    const vector *tray = (const vector *) throw->space->tray;
    extent dice = extent_of(throw, tray, rows);
    selection kept = {{splat(INT32_MIN), splat(0)}, {splat(INT32_MAX), splat(INT32_MAX)}};
    if (any(start > 0)) {
        kept.start = find_cut(tray, rows, &dice, start);
    }
    if (any(end < throw->counts)) {
        kept.end = find_cut(tray, rows, &dice, end);
    }
    return kept;
}

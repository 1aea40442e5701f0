/* One pool in a vector of lanes, thrown onto the workspace's tray: the counterpart of throw.c.
 *
 * Lanes may differ in count, size, tests and limits. The tray has a row for each die of the lane
 * with the most; in the others, the rows past their count hold INT32_MAX. */
#pragma once

#include "sampler/vector/arithmetic.h"
#include "sampler/vector/draws.h"

/* A node's values from `lane` on. Numbers are written into a row only for arithmetic. */
KERNEL vector operand_at(const sampler_workspace *space, uint32_t node, size_t lane) {
    const dice_node *source = &space->plan->tree->nodes[node];
    return source->op == DICE_NUMBER ? splat(source->value)
                                     : *(const vector *)(workspace_row(space, node) + lane);
}

KERNEL vector counts_at(const sampler_workspace *space, const pool_plan *pool, size_t lane) {
    vector counts = pool->least_dice == pool->most_dice
                        ? splat((int32_t)pool->most_dice)
                        : greater(operand_at(space, pool->count_node, lane), splat(0));
    return counts & active_at(space, lane);
}

typedef struct throws {
    vector counts;
    streams from;
    uvector lowest_face;
    sizes size;
    batches batch;
    uvector fractions;
    vector unpaid; /* rolls past the count, not yet taken from the budget */
    uint32_t batch_left;
    uint32_t batch_dice;
    const int32_t *listed;
    sampler_workspace *space;
    const pool_plan *pool;
    size_t lane;
} throws;

KERNEL throws begin_throws(sampler_workspace *space, const pool_plan *pool, size_t lane) {
    uvector lowest = (uvector)splat(pool->die.lowest);
    uvector faces = usplat(pool->die.count);
    uvector rejected = usplat(layout_of(space->plan, pool)->rejected);
    if (!pool->die_is_fixed) {
        vector first =
            pool->first_node == DICE_NONE ? splat(1) : operand_at(space, pool->first_node, lane);
        vector last = operand_at(space, pool->last_node, lane);
        lowest = (uvector)(first & (first <= last));
        rejected = faces = (uvector)(last & (first <= last)) - lowest + 1;
    }
    return (throws){
        .counts = counts_at(space, pool, lane),
        .from = load_streams(space, lane),
        .lowest_face = lowest,
        .size = {faces, rejected},
        .batch = splat_batch(&pool->batch),
        .batch_dice = pool->batch.dice,
        .listed = pool->die.listed,
        .space = space,
        .pool = pool,
        .lane = lane,
    };
}

KERNEL vector faces_at(const throws *throw, uvector positions) {
    if (!throw->listed) {
        return (vector)(throw->lowest_face + positions);
    }
    vector faces = {0};
#pragma GCC unroll 8
    for (int lane = 0; lane < WIDTH; lane++) {
        faces[lane] = throw->listed[positions[lane]];
    }
    return faces;
}

KERNEL vector next_in_batch(throws *throw) {
    return faces_at(throw, draw_from_fractions(&throw->fractions, &throw->batch));
}

KERNEL vector draw_next(throws *throw, vector active) {
    if (!throw->batch_dice) {
        return faces_at(throw, draw_positions(&throw->from, &throw->size, active));
    }
    if (throw->batch_left == 0) {
        throw->fractions = draw_fractions(&throw->from, &throw->batch, active);
        throw->batch_left = throw->batch_dice;
    }
    throw->batch_left--;
    return next_in_batch(throw);
}

/* Any test, as whether a die is at most `spread` above `from` or else, if `negated`, is not. */
typedef struct die_test {
    uvector from;
    uvector spread;
    vector negated;
} die_test;

KERNEL die_test test_at(const sampler_workspace *space, const dice_clause *clause, size_t lane) {
    uvector operand = (uvector)operand_at(space, clause->operand, lane);
    dice_op test = clause->test;
    vector negated = splat(-(test == DICE_UNEQUAL || test == DICE_LESS || test == DICE_GREATER));
    if (test == DICE_EQUAL || test == DICE_UNEQUAL) {
        return (die_test){operand, usplat(0), negated};
    }
    if (test == DICE_AT_LEAST || test == DICE_LESS) {
        return (die_test){operand, INT32_MAX - operand, negated};
    }
    uvector least = (uvector)splat(INT32_MIN);
    return (die_test){least, operand - least, negated};
}

KERNEL vector passes(const die_test *test, vector dice) {
    return ((uvector)dice - test->from <= test->spread) ^ test->negated;
}

/* Pays for one more roll in each active lane. */
KERNEL bool charge_rolls(sampler_workspace *space, vector active) {
    return budget_take(&space->plain.budget, (uint64_t)__builtin_popcount(lane_bits(active))) &&
           budget_work(&space->plain.budget, WIDTH);
}

KERNEL bool pay_up(throws *throw) {
    uint32_t rolls = total_of_lanes(throw->unpaid);
    throw->unpaid = splat(0);
    return budget_take(&throw->space->plain.budget, rolls);
}

/* A reroll or an explosion. */
typedef struct repeats {
    die_test test;
    vector times; /* left after the eager rolls */
    int32_t step; /* what a roll takes from `times`: 0 if there is no limit */
    uint32_t eager_rolls;
    bool explodes;
} repeats;

KERNEL repeats repeats_at(const throws *throw, uint32_t index) {
    const dice_clause *clause = &throw->pool->clauses[index];
    uint32_t eager = index == 0 ? layout_of(throw->space->plan, throw->pool)->eager_rolls : 0;
    repeats rule = {test_at(throw->space, clause, throw->lane), splat(1),
                    clause->limit != DICE_NONE, eager, clause->kind == DICE_EXPLODE};
    if (rule.step) {
        rule.times = operand_at(throw->space, clause->limit, throw->lane) - (int32_t)eager;
    }
    return rule;
}

KERNEL vector repeated(const repeats *rule, vector dice, vector newest, vector active) {
    if (rule->explodes) {
        return add(dice, newest & active);
    }
    return choose(active, newest, dice);
}

/* Rerolls or explodes one die in each active lane, until the last of them is done. */
KERNEL bool repeat(throws *throw, const repeats *rule, vector active, vector *dice) {
    vector newest = *dice;
    for (uint32_t roll = 0; roll < rule->eager_rolls; roll++) {
        active &= passes(&rule->test, newest);
        throw->unpaid -= active;
        newest = next_in_batch(throw);
        *dice = repeated(rule, *dice, newest, active);
    }
    throw->batch_left -= rule->eager_rolls;
    for (vector times = rule->times;; times -= rule->step & active) {
        active &= passes(&rule->test, newest) & (times > 0);
        if (__builtin_expect(!any(active), 1)) {
            throw->batch_left = 0;
            return true;
        }
        newest = draw_next(throw, active);
        if (!charge_rolls(throw->space, active) ||
            (rule->explodes && any(add_overflows(*dice, newest) & active))) {
            return false;
        }
        *dice = repeated(rule, *dice, newest, active);
    }
}

/* A draw_rerolls, in every lane. */
typedef struct rerolls {
    batches face;
    uvector faces;
    uvector first;
    vector more_than[REROLLS_IN_A_WORD - 1];
    vector afresh; /* the last `more_than` of the depth, which those others lack */
} rerolls;

KERNEL rerolls splat_rerolls(const draw_rerolls *from) {
    rerolls all;
    all.face = splat_batch(&from->face);
    all.faces = usplat(from->faces);
    all.first = usplat(from->first);
    all.afresh = splat(from->more_than[from->depth - 1]);
#pragma GCC unroll 8
    for (uint32_t i = 0; i < REROLLS_IN_A_WORD - 1; i++) {
        all.more_than[i] = splat(i + 1 < from->depth ? from->more_than[i] : 0);
    }
    return all;
}

/* What one word says. */
typedef struct standing {
    uvector positions;
    vector spent; /* less than 0: the rerolls, but for one that starts afresh */
    vector afresh;
} standing;

KERNEL standing read_standing(const rerolls *rule, uvector fractions) {
    uvector positions = rule->first + draw_from_fractions(&fractions, &rule->face);
    standing read = {ulesser(positions, positions - rule->faces), splat(0),
                     (vector)fractions < rule->afresh};
#pragma GCC unroll 8
    for (int i = 0; i < REROLLS_IN_A_WORD - 1; i++) {
        read.spent += (vector)fractions < rule->more_than[i];
    }
    return read;
}

/* The rare case of draw_standing(), where some lane needs more than one word. */
__attribute__((noinline)) static bool draw_standing_slowly(sampler_workspace *space,
                                                           const rerolls *rule, streams *from,
                                                           uvector words, vector active,
                                                           uvector *positions) {
    *positions = usplat(0);
    for (;; words = draw_words(from, active)) {
        standing read = read_standing(rule, accept_fractions(from, &rule->face, words, active));
        *positions = uchoose(active, read.positions, *positions);
        if (!budget_take(&space->plain.budget,
                         total_of_lanes(-(read.spent + read.afresh) & active)) ||
            !budget_work(&space->plain.budget, WIDTH)) {
            return false;
        }
        if (!any(active &= read.afresh)) {
            return true;
        }
    }
}

/* One die and its rerolls in each active lane, from words just drawn. */
KERNEL bool draw_standing(throws *throw, const rerolls *rule, uvector words, vector active,
                          vector *dice) {
    standing read = read_standing(rule, words & rule->face.mask);
    if (__builtin_expect(!any(read.afresh | are_rejected(&rule->face, words)), 1)) {
        throw->unpaid -= read.spent & active;
        *dice = (vector)(throw->lowest_face + read.positions);
        return true;
    }
    streams from = throw->from; /* a copy, so that the throw can stay in registers */
    uvector positions;
    bool is_paid = draw_standing_slowly(throw->space, rule, &from, words, active, &positions);
    throw->from = from;
    *dice = (vector)(throw->lowest_face + positions);
    return is_paid;
}

/* The next die of the count, with the first `repeat_count` clauses. */
KERNEL bool throw_die(throws *throw, uint32_t repeat_count, vector active, vector *dice) {
    uint32_t i = repeat_count && throw->pool->rerolls.depth;
    if (i == 0) {
        *dice = draw_next(throw, active);
    } else {
        const rerolls rule = splat_rerolls(&throw->pool->rerolls);
        if (!draw_standing(throw, &rule, draw_words(&throw->from, active), active, dice)) {
            return false;
        }
    }
    for (; i < repeat_count; i++) {
        repeats rule = repeats_at(throw, i);
        if (!repeat(throw, &rule, active, dice)) {
            return false;
        }
    }
    return !repeat_count || pay_up(throw);
}

/* Throws the dice numbered `first` and on into the tray's first `rows` rows. */
KERNEL bool throw_rows(throws *throw, int32_t first, int32_t rows, uint32_t repeat_count) {
    vector *tray = (vector *) throw->space->tray;
    vector left = throw->counts - first;
    for (int32_t row = 0; row < rows; row++, left -= 1) {
        vector active = left > 0;
        vector dice;
        if (!throw_die(throw, repeat_count, active, &dice)) {
            return false;
        }
        tray[row] = choose(active, dice, splat(INT32_MAX));
    }
    return budget_work(&throw->space->plain.budget, (uint64_t)rows * WIDTH * (1 + repeat_count));
}

/* The dice that a separate explosion has still to add, as in a pool_throw. */
typedef struct waves {
    die_test test;
    vector left;
    vector next;
    vector waves_left; /* means nothing unless it is limited */
    bool is_limited;
} waves;

KERNEL waves begin_waves(const throws *throw) {
    const dice_clause *clause = throw->pool->separate;
    bool is_limited = clause->limit != DICE_NONE;
    return (waves){test_at(throw->space, clause, throw->lane), splat(0), splat(0),
                   is_limited ? operand_at(throw->space, clause->limit, throw->lane) : splat(0),
                   is_limited};
}

/* Notes which of the dice, thrown in the active lanes, explode. */
KERNEL void note_wave(waves *added, vector dice, vector active) {
    added->next -= passes(&added->test, dice) & active;
}

/* The lanes that have a die to add, which never come back once they have none.
 * Without a limit, waves need not be told apart. */
KERNEL vector next_in_wave(waves *added) {
    if (added->is_limited) {
        vector is_over = added->left == 0;
        vector goes_on = is_over & (added->waves_left > 0);
        added->left += added->next & goes_on;
        added->next &= ~is_over;
        added->waves_left += goes_on;
    } else {
        added->left += added->next;
        added->next = splat(0);
    }
    vector active = added->left > 0;
    added->left += active;
    return active;
}

/* A small pool that is not simple, over a round: the counterpart of language/sets.c.
 *
 * Each die is a row of values and a mask of the lanes that keep it. The rows are sorted at most
 * once, by a network that does not branch on them. A clause only clears masks, so the order lasts,
 * and each clause and reader is one or two passes. */
#pragma once

#include <string.h>

#include "sampler/vector/pool.h"

/* In vectors: from a die's values to its mask, and to the next die's values. */
enum { TO_MASK = LANES / WIDTH, TO_NEXT = 2 * TO_MASK };

/* A name's dice are read where they lie, until a clause writes masks of its own. */
typedef struct dice_rows {
    const sampler_workspace *space;
    vector *values;
    const vector *masks;
    vector *own_masks;
    size_t end;     /* of the last row, counted in vectors from the first */
    size_t vectors; /* in use in each row */
} dice_rows;

KERNEL vector *rows_of(const sampler_workspace *space, const pool_plan *pool) {
    return (vector *)space->held + (size_t)pool->first_row * TO_NEXT;
}

/* Makes a row that every lane keeps. */
KERNEL void put_row(vector *row, const vector *values, size_t vectors) {
    memcpy(row, values, vectors * sizeof *row);
    memset(row + TO_MASK, 0xFF, vectors * sizeof *row);
}

/* The draws of throw_rows(), for a fixed count of small dice that are rolled once. */
static void throw_plain_rows(sampler_workspace *space, const pool_plan *pool,
                             const dice_rows *dice) {
    const batches batch = splat_batch(&pool->batch);
    const size_t span = (size_t)pool->batch.dice * TO_NEXT;
    const vector lowest = splat(pool->die.lowest);
    const size_t end = dice->end;
    for (size_t at = 0; at < dice->vectors; at++) {
        streams from = load_streams(space, at * WIDTH);
        vector *values = dice->values + at;
        for (size_t row = 0; row < end;) {
            uvector fractions =
                accept_fractions(&from, &batch, draw_words_in_all(&from), splat(-1));
            for (size_t stop = row + span < end ? row + span : end; row < stop; row += TO_NEXT) {
                values[row] = lowest + (vector)draw_from_fractions(&fractions, &batch);
                values[row + TO_MASK] = splat(-1);
            }
        }
        store_streams(space, at * WIDTH, &from);
    }
}

static bool throw_dice(sampler_workspace *space, const pool_plan *pool, const dice_rows *dice) {
    if (pool->least_dice == pool->most_dice && pool->batch.dice && !pool->die.listed &&
        !pool->repeat_count) {
        throw_plain_rows(space, pool, dice);
        return true;
    }
    for (size_t at = 0; at < dice->vectors; at++) {
        throws throw = begin_throws(space, pool, at * WIDTH);
        if (!throw_rows(&throw, 0, (int32_t)pool->rows, pool->repeat_count)) {
            return false;
        }
        store_streams(space, at * WIDTH, &throw.from);
        for (size_t die = 0; die < pool->rows; die++) {
            dice->values[die * TO_NEXT + at] = ((const vector *)space->tray)[die];
            dice->own_masks[die * TO_NEXT + at] = throw.counts > (int32_t)die;
        }
    }
    return true;
}

/* Gives the row after the part's. */
static vector *copy_part(const dice_rows *dice, uint32_t node, vector *row) {
    const sampler_plan *plan = dice->space->plan;
    if (!dice_held_pool(plan->tree, node)) {
        for (size_t at = 0; at < dice->vectors; at++) {
            row[at] = operand_at(dice->space, node, at * WIDTH);
            row[at + TO_MASK] = splat(-1);
        }
        return row + TO_NEXT;
    }
    size_t length = (size_t)plan_of_node(plan, node)->rows * TO_NEXT;
    return (vector *)memcpy(row, rows_of(dice->space, plan_of_node(plan, node)),
                            length * sizeof *row) +
           length;
}

/* The values of an `of` are in its rows already. */
static bool find_dice(sampler_workspace *space, const pool_plan *pool, dice_rows *dice) {
    const dice_pool *rules = pool->rules;
    if (rules->source == SOURCE_NAME && rules->is_held) {
        copy_part(dice, rules->named, dice->values);
    } else if (rules->source == SOURCE_NAME) {
        dice->values = rows_of(space, plan_of_node(space->plan, rules->named));
        dice->masks = dice->values + TO_MASK;
    }
    vector *row = dice->values;
    for (uint32_t i = 0; i < rules->entry_count; i++) {
        row = copy_part(dice, dice_pool_entries(space->plan->tree, rules)[i].node, row);
    }
    return rules->source != SOURCE_DICE || throw_dice(space, pool, dice);
}

/* From here on each function takes the rows by value, so that no store can seem to change them. */

static void limit_rows(dice_rows dice, const dice_clause *clause) {
    for (size_t at = 0; at < dice.vectors; at++) {
        vector operand = operand_at(dice.space, clause->operand, at * WIDTH);
        vector least = clause->kind == DICE_MINIMUM ? operand : splat(INT32_MIN);
        vector most = clause->kind == DICE_MINIMUM ? splat(INT32_MAX) : operand;
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            dice.values[i] = lesser(greater(dice.values[i], least), most);
        }
    }
}

/* By insertion, with the dice that are not kept going last. Only for rows that are the pool's own.
 */
static void sort_rows(dice_rows dice) {
    for (size_t at = 0; at < dice.vectors; at++) {
        vector count = splat(0);
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            count -= dice.masks[i];
            dice.values[i] = choose(dice.masks[i], dice.values[i], splat(INT32_MAX));
        }
        for (size_t i = at; i < dice.end; i += TO_NEXT, count -= 1) {
            dice.own_masks[i] = count > 0;
        }
    }
    for (size_t last = TO_NEXT; last < dice.end; last += TO_NEXT) {
        for (vector *high = dice.values + last; high > dice.values; high -= TO_NEXT) {
            vector *low = high - TO_NEXT;
#pragma GCC unroll 2
            for (size_t at = 0; at < dice.vectors; at++) {
                vector larger = greater(low[at], high[at]);
                low[at] = lesser(low[at], high[at]);
                high[at] = larger;
            }
        }
    }
}

static void select_rows(dice_rows dice, const dice_clause *clause) {
    bool from_top = clause->kind == DICE_DROP_HIGHEST || clause->kind == DICE_KEEP_HIGHEST;
    vector drops = splat(-(clause->kind == DICE_DROP_HIGHEST || clause->kind == DICE_DROP_LOWEST));
    for (size_t at = 0; at < dice.vectors; at++) {
        vector left = greater(operand_at(dice.space, clause->operand, at * WIDTH), splat(0));
        for (size_t row = 0; row < dice.end; row += TO_NEXT) {
            size_t i = at + (from_top ? dice.end - TO_NEXT - row : row);
            vector is_kept = dice.masks[i];
            dice.own_masks[i] = is_kept & ((left > 0) ^ drops);
            left += is_kept;
        }
    }
}

static void test_values(dice_rows dice, const dice_clause *clause) {
    for (size_t at = 0; at < dice.vectors; at++) {
        die_test test = test_at(dice.space, clause, at * WIDTH);
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            dice.own_masks[i] = dice.masks[i] & passes(&test, dice.values[i]);
        }
    }
}

/* Keeps the sets that pass: whole, or if they are to be counted, one row of each. */
static void test_sets(dice_rows dice, const dice_clause *clause) {
    vector is_counted = splat(-(clause->kind == DICE_COUNT_SETS));
    for (size_t at = 0; at < dice.vectors; at++) {
        die_test test = test_at(dice.space, clause, at * WIDTH);
        vector sizes[LISTED_DICE]; /* so far, of each row's set */
        vector is_last[LISTED_DICE];
        vector size = splat(0);
        size_t die = 0;
        for (size_t i = at; i < dice.end; i += TO_NEXT, die++) {
            is_last[die] = splat(-1);
            if (i + TO_NEXT < dice.end) {
                is_last[die] = dice.values[i] != dice.values[i + TO_NEXT];
            }
            sizes[die] = size - dice.masks[i];
            size = sizes[die] & ~is_last[die];
        }
        while (die-- > 0) {
            size_t i = at + die * TO_NEXT;
            size = choose(is_last[die], sizes[die], size);
            dice.own_masks[i] =
                choose(is_counted, is_last[die] & (size > 0), dice.masks[i]) & passes(&test, size);
        }
    }
}

static void read_largest_set(dice_rows dice, vector *totals) {
    for (size_t at = 0; at < dice.vectors; at++) {
        vector best = splat(0);
        vector size = splat(0);
        vector last = splat(0);
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            size = (size & (dice.values[i] == last)) - dice.masks[i];
            last = dice.values[i];
            best = greater(best, size);
        }
        totals[at] = best;
    }
}

static void read_longest_run(dice_rows dice, vector *totals) {
    for (size_t at = 0; at < dice.vectors; at++) {
        vector best = splat(0);
        vector run = splat(0);
        uvector last = usplat(0);
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            uvector gap = (uvector)dice.values[i] - last;
            vector longer = choose(gap == 0, greater(run, splat(1)), (run & (gap == 1)) + 1);
            run = choose(dice.masks[i], longer, run);
            last = uchoose(dice.masks[i], (uvector)dice.values[i], last);
            best = greater(best, run);
        }
        totals[at] = best;
    }
}

/* The sum, or the count. */
KERNEL void add_rows(dice_rows dice, vector *totals, bool counts, bool may_clamp) {
    for (size_t at = 0; at < dice.vectors; at++) {
        worths worth = {usplat(0), usplat(0)};
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            add_scores(&worth, choose(splat(-counts), splat(1), dice.values[i]) & dice.masks[i],
                       may_clamp);
        }
        totals[at] = total_of(&worth, may_clamp);
    }
}

static void read_rows(const dice_rows *dice, const pool_plan *pool, vector *totals) {
    const dice_clause *reader = dice_pool_reader(dice->space->plan->tree, pool->rules);
    if (reader && reader->kind >= DICE_LARGEST_SET) {
        (reader->kind == DICE_LARGEST_SET ? read_largest_set : read_longest_run)(*dice, totals);
    } else if (reader) {
        add_rows(*dice, totals, true, false);
    } else if (pool->node->low == INT32_MIN || pool->node->high == INT32_MAX) {
        add_rows(*dice, totals, false, true);
    } else {
        add_rows(*dice, totals, false, false);
    }
}

static void apply_clauses(dice_rows *dice, const pool_plan *pool) {
    bool is_sorted = pool->rules->source == SOURCE_NAME;
    for (uint32_t i = pool->repeat_count; i < pool->rules->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(dice->space->plan->tree, pool->rules)[i];
        if (!is_sorted && clause_needs_order(clause)) {
            sort_rows(*dice);
            is_sorted = true;
        }
        if (dice_clause_acts_on_each(clause)) {
            limit_rows(*dice, clause);
        } else if (clause->kind < DICE_LARGEST_SET) {
            (dice_clause_selects(clause)  ? select_rows
             : clause_needs_order(clause) ? test_sets
                                          : test_values)(*dice, clause);
            dice->masks = dice->own_masks;
        }
    }
    if (!is_sorted && pool->is_wanted_sorted) {
        sort_rows(*dice);
    }
}

/* `totals` may be the row of an operand. */
static bool roll_listed(sampler_workspace *space, const pool_plan *pool, int32_t *totals,
                        size_t lanes) {
    vector *own = rows_of(space, pool);
    dice_rows dice = {space,        own, own + TO_MASK, own + TO_MASK, (size_t)pool->rows * TO_NEXT,
                      lanes / WIDTH};
    if (!find_dice(space, pool, &dice)) {
        return false;
    }
    apply_clauses(&dice, pool);
    if (!pool->rules->is_held || pool->node[1].op == DICE_BIND) { /* else nothing reads its sum */
        read_rows(&dice, pool, (vector *)totals);
    }
    return meter_work(&space->meter,
                      (uint64_t)pool->rows * (pool->rules->clause_count + 1) * lanes);
}

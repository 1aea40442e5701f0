/* A small pool that is not simple, over a round: the counterpart of language/sets.c.
 *
 * Its rows are sorted at most once, by a network that does not branch on them. A clause only clears
 * masks, so the order lasts, and most clauses and readers are one or two passes. */
#pragma once

#include "sampler/vector/sources.h"

/* Each function takes the rows by value, so that no store can seem to change them. */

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

static void drop_matching(dice_rows dice, const dice_clause *clause) {
    const dice_rows rival = held_rows(dice.space, clause->operand, dice.vectors);
    for (size_t at = 0; at < dice.vectors; at++) {
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            dice.own_masks[i] = dice.masks[i];
        }
        for (size_t j = at; j < rival.end; j += TO_NEXT) {
            vector is_unspent = rival.masks[j];
            for (size_t i = at; i < dice.end; i += TO_NEXT) {
                vector matches =
                    is_unspent & dice.own_masks[i] & (dice.values[i] == rival.values[j]);
                dice.own_masks[i] ^= matches;
                is_unspent ^= matches;
            }
        }
    }
}

/* Two dice are a pair if as many are kept above each. */
static void read_pairs(dice_rows dice, const dice_clause *reader, vector *totals) {
    const dice_rows rival = held_rows(dice.space, reader->operand, dice.vectors);
    for (size_t at = 0; at < dice.vectors; at++) {
        vector passing = splat(0);
        vector above = splat(0);
        for (size_t row = dice.end; row > 0; row -= TO_NEXT) {
            size_t i = row - TO_NEXT + at;
            vector lead = above;
            vector partner = splat(0);
            vector has_partner = splat(0);
            for (size_t other = rival.end; other > 0; other -= TO_NEXT) {
                size_t j = other - TO_NEXT + at;
                vector is_partner = rival.masks[j] & (lead == 0);
                partner |= rival.values[j] & is_partner;
                has_partner |= is_partner;
                lead += rival.masks[j];
            }
            passing -= dice.masks[i] & has_partner & compare(reader->test, dice.values[i], partner);
            above -= dice.masks[i];
        }
        totals[at] = passing;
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

/* The sum, or the count. False if it may have overflowed. */
KERNEL bool add_rows(dice_rows dice, vector *totals, bool counts, bool may_overflow) {
    vector overflowed = splat(0);
    for (size_t at = 0; at < dice.vectors; at++) {
        sums sum = {splat(0), splat(0)};
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            add_scores(&sum, choose(splat(-counts), splat(1), dice.values[i]) & dice.masks[i],
                       may_overflow);
        }
        totals[at] = sum.total;
        overflowed |= sum.overflowed & active_at(dice.space, at * WIDTH);
    }
    return !any(overflowed);
}

static bool read_rows(const dice_rows *dice, const pool_plan *pool, vector *totals) {
    const dice_clause *reader = dice_pool_reader(dice->space->plan->tree, pool->rules);
    if (!reader) {
        return layout_of(dice->space->plan, pool)->may_overflow
                   ? add_rows(*dice, totals, false, true)
                   : add_rows(*dice, totals, false, false);
    }
    if (reader->kind == DICE_COUNT_PAIRS) {
        read_pairs(*dice, reader, totals);
    } else if (reader->kind >= DICE_LARGEST_SET) {
        (reader->kind == DICE_LARGEST_SET ? read_largest_set : read_longest_run)(*dice, totals);
    } else {
        add_rows(*dice, totals, true, false);
    }
    return true;
}

static void apply_clauses(dice_rows *dice, const pool_plan *pool) {
    bool is_sorted = pool->rules->source == SOURCE_NAME;
    for (uint32_t i = pool->repeat_count + !!pool->separate; i < pool->rules->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(dice->space->plan->tree, pool->rules)[i];
        if (!is_sorted && clause_needs_order(clause)) {
            sort_rows(*dice);
            is_sorted = true;
        }
        if (dice_clause_acts_on_each(clause)) {
            limit_rows(*dice, clause);
        } else if (clause->kind < DICE_COUNT_PAIRS) {
            (dice_clause_selects(clause)          ? select_rows
             : clause->kind == DICE_DROP_MATCHING ? drop_matching
             : clause_needs_order(clause)         ? test_sets
                                                  : test_values)(*dice, clause);
            dice->masks = dice->own_masks;
        }
    }
    if (!is_sorted && layout_of(dice->space->plan, pool)->is_wanted_sorted) {
        sort_rows(*dice);
    }
}

/* The node's row may be that of an operand. */
static bool roll_listed(sampler_workspace *space, uint32_t node, size_t lanes) {
    const pool_plan *pool = plan_of_node(&space->plan->pools, node);
    vector *own = rows_of(space, pool);
    dice_rows dice = {
        space, own, own + TO_MASK, own + TO_MASK, (size_t)pool->most_dice * TO_NEXT, lanes / WIDTH};
    if (!find_dice(space, pool, &dice)) {
        return false;
    }
    uint32_t rows = space->rows_used[node] = (uint32_t)(dice.end / TO_NEXT);
    apply_clauses(&dice, pool);
    bool is_read = !pool->rules->is_held || pool->node[1].op == DICE_BIND;
    return (!is_read || read_rows(&dice, pool, (vector *)workspace_row(space, node))) &&
           budget_work(&space->plain.budget,
                       (uint64_t)rows * (pool->rules->clause_count + 1) * lanes);
}

/* A small pool that is not simple, over a round: the counterpart of language/sets.c.
 *
 * Its rows are sorted at most once, by a network that does not branch on them. A clause only clears
 * masks, so the order lasts, and most clauses and readers are one or two passes. */
#pragma once

#include "sampler/vector/sources.h"

/* Each function takes the rows by value, so that no store can seem to change them. */

#define EACH_VECTOR(...)                                                                           \
    _Pragma("GCC unroll 4") for (size_t at = 0; at < dice.vectors; at++)(__VA_ARGS__)

/* A clause's operand, in every lane. */
static const vector *operands_of(dice_rows dice, const dice_clause *clause, vector *spare) {
    const dice_node *source = &dice.space->plan->tree->nodes[clause->operand];
    if (source->op != DICE_NUMBER) {
        return (const vector *)workspace_row(dice.space, clause->operand);
    }
    const vector value = splat(source->value);
    EACH_VECTOR(spare[at] = value);
    return spare;
}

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

/* By insertion. A die that is not kept stands in as the highest of all, so only for rows that are
 * the pool's own. */
static void sort_rows(dice_rows dice) {
    vector counts[TO_MASK];
    EACH_VECTOR(counts[at] = splat(0));
    for (size_t row = 0; row < dice.end; row += TO_NEXT) {
        const vector *masks = dice.masks + row;
        vector *values = dice.values + row;
        EACH_VECTOR(counts[at] -= masks[at],
                    values[at] = choose(masks[at], values[at], splat(INT32_MAX)));
    }
    for (size_t row = 0; row < dice.end; row += TO_NEXT) {
        vector *masks = dice.own_masks + row;
        EACH_VECTOR(masks[at] = counts[at] > (int32_t)(row / TO_NEXT));
    }
    for (size_t last = TO_NEXT; last < dice.end; last += TO_NEXT) {
        for (vector *high = dice.values + last; high > dice.values; high -= TO_NEXT) {
            vector *low = high - TO_NEXT;
#pragma GCC unroll 4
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
    vector left[TO_MASK];
    const vector *amounts = operands_of(dice, clause, left);
    for (size_t row = 0; row < dice.end; row += TO_NEXT, amounts = left) {
        size_t i = from_top ? dice.end - TO_NEXT - row : row;
        const vector *masks = dice.masks + i;
        vector *own_masks = dice.own_masks + i;
        vector is_taken;
        EACH_VECTOR(is_taken = masks[at] & (amounts[at] > 0), left[at] = amounts[at] + is_taken,
                    own_masks[at] = (masks[at] & drops) ^ is_taken);
    }
}

static void test_values(dice_rows dice, const dice_clause *clause) {
    if (dice.space->plan->tree->nodes[clause->operand].op == DICE_NUMBER) {
        const die_test test = test_at(dice.space, clause, 0);
        for (size_t row = 0; row < dice.end; row += TO_NEXT) {
            EACH_VECTOR(dice.own_masks[row + at] =
                            dice.masks[row + at] & passes(&test, dice.values[row + at]));
        }
        return;
    }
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

/* The sum, or the count. */
KERNEL void add_rows(dice_rows dice, vector *totals, bool counts) {
    EACH_VECTOR(totals[at] = splat(0));
    for (size_t row = 0; row < dice.end; row += TO_NEXT) {
        const vector *masks = dice.masks + row;
        const vector *values = dice.values + row;
        if (counts) {
            EACH_VECTOR(totals[at] -= masks[at]);
        } else {
            EACH_VECTOR(totals[at] = add(totals[at], values[at] & masks[at]));
        }
    }
}

/* False if the sum may have overflowed. */
static bool add_rows_with_care(dice_rows dice, vector *totals) {
    vector overflowed = splat(0);
    for (size_t at = 0; at < dice.vectors; at++) {
        sums sum = {splat(0), splat(0)};
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            add_scores(&sum, dice.values[i] & dice.masks[i], true);
        }
        totals[at] = sum.total;
        overflowed |= sum.overflowed & active_at(dice.space, at * WIDTH);
    }
    return !any(overflowed);
}

/* Keeps and adds up the highest die or two, with no sorting. The lowest are the highest of the
 * complements. */
static void add_ends(dice_rows dice, const dice_clause *keep, vector *totals) {
    const vector flip = splat(-(keep->kind == DICE_KEEP_LOWEST));
    const vector keeps_two = splat(-(dice.space->plan->tree->nodes[keep->operand].value > 1));
    for (size_t at = 0; at < dice.vectors; at++) {
        vector best = splat(INT32_MIN);
        vector second = best;
        vector count = splat(0);
        for (size_t i = at; i < dice.end; i += TO_NEXT) {
            vector die = choose(dice.masks[i], dice.values[i] ^ flip, splat(INT32_MIN));
            second = greater(second, lesser(best, die));
            best = greater(best, die);
            count -= dice.masks[i];
        }
        totals[at] = add((best ^ flip) & (count > 0), (second ^ flip) & (count > 1) & keeps_two);
    }
}

static bool read_rows(const dice_rows *dice, const pool_plan *pool, vector *totals) {
    if (layout_of(dice->space->plan, pool)->sums_ends) {
        add_ends(*dice, dice_pool_last_clause(dice->space->plan->tree, pool->rules), totals);
        return true;
    }
    const dice_clause *reader = dice_pool_reader(dice->space->plan->tree, pool->rules);
    if (!reader && layout_of(dice->space->plan, pool)->may_overflow) {
        return add_rows_with_care(*dice, totals);
    }
    if (!reader) {
        add_rows(*dice, totals, false);
    } else if (reader->kind == DICE_COUNT_PAIRS) {
        read_pairs(*dice, reader, totals);
    } else if (reader->kind >= DICE_LARGEST_SET) {
        (reader->kind == DICE_LARGEST_SET ? read_largest_set : read_longest_run)(*dice, totals);
    } else {
        add_rows(*dice, totals, true);
    }
    return true;
}

static void apply_clauses(dice_rows *dice, const pool_plan *pool) {
    bool is_sorted = pool->rules->source == SOURCE_NAME;
    uint32_t end = pool->rules->clause_count - layout_of(dice->space->plan, pool)->sums_ends;
    for (uint32_t i = pool->repeat_count + !!pool->separate; i < end; i++) {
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

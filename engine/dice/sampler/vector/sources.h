/* Where the dice of a small pool that is not simple come from, over a round. Each die is a row of
 * values and a mask of the lanes that keep it. */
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
    return (vector *)space->held + (size_t)layout_of(space->plan, pool)->first_row * TO_NEXT;
}

/* The dice of the held pool `node`. */
KERNEL dice_rows held_rows(const sampler_workspace *space, uint32_t node, size_t vectors) {
    vector *rows = rows_of(space, plan_of_node(&space->plan->pools, node));
    return (dice_rows){
        space,  rows, rows + TO_MASK, rows + TO_MASK, (size_t)space->rows_used[node] * TO_NEXT,
        vectors};
}

/* The draws of throw_rows(), for a fixed count of small dice that are rolled once. `end` is that
 * of the rows, and may be a constant. */
KERNEL void throw_plain_rows(sampler_workspace *space, const pool_plan *pool, dice_rows dice,
                             size_t end) {
    const batches batch = splat_batch(&pool->batch);
    const size_t span = (size_t)pool->batch.dice * TO_NEXT;
    const vector lowest = splat(pool->die.lowest);
    for (size_t at = 0; at < dice.vectors; at++) {
        streams from = load_streams(space, at * WIDTH);
        vector *values = dice.values + at;
        for (size_t row = 0; row < end;) {
            uvector fractions =
                accept_fractions(&from, &batch, draw_words_in_all(&from), splat(-1));
            size_t stop = row + span;
            do {
                values[row] = lowest + (vector)draw_from_fractions(&fractions, &batch);
                values[row + TO_MASK] = splat(-1);
                row += TO_NEXT;
            } while (row < end && row < stop);
        }
        store_active_streams(space, at * WIDTH, &from);
    }
}

/* Adds the rows of a separate explosion after the first `count`, and so may move the end. */
KERNEL bool throw_waves(throws *throw, size_t at, size_t count, dice_rows *dice) {
    waves added = begin_waves(throw);
    size_t row = 0;
    for (; row < count * TO_NEXT; row += TO_NEXT) {
        note_wave(&added, dice->values[row + at], dice->own_masks[row + at]);
    }
    throw->batch_left = 0;
    for (vector active; any(active = next_in_wave(&added)); row += TO_NEXT) {
        if (row == LISTED_DICE * TO_NEXT || !charge_rolls(throw->space, active)) {
            return false;
        }
        if (row == dice->end) {
            memset(dice->values + row, 0, TO_NEXT * sizeof *dice->values);
            dice->end += TO_NEXT;
        }
        dice->values[row + at] = draw_next(throw, active);
        dice->own_masks[row + at] = active;
        note_wave(&added, dice->values[row + at], active);
    }
    return true;
}

static bool throw_dice(sampler_workspace *space, const pool_plan *pool, dice_rows *dice) {
    bool is_plain = pool->least_dice == pool->most_dice && pool->batch.dice && !pool->die.listed &&
                    !pool->repeat_count;
    if (is_plain && !pool->separate) {
        if (pool->most_dice == 1) {
            throw_plain_rows(space, pool, *dice, TO_NEXT);
        } else {
            throw_plain_rows(space, pool, *dice, dice->end);
        }
        return true;
    }
    for (size_t at = 0; at < dice->vectors; at++) {
        throws throw = begin_throws(space, pool, at * WIDTH);
        if (!throw_rows(&throw, 0, (int32_t)pool->most_dice, pool->repeat_count)) {
            return false;
        }
        for (size_t die = 0; die < pool->most_dice; die++) {
            dice->values[die * TO_NEXT + at] = ((const vector *)space->tray)[die];
            dice->own_masks[die * TO_NEXT + at] = throw.counts > (int32_t)die;
        }
        if (pool->separate && !throw_waves(&throw, at, pool->most_dice, dice)) {
            return false;
        }
        store_streams(space, at * WIDTH, &throw.from);
    }
    return true;
}

/* As dice_deck_take(): a card's entry is the first whose running total is above its position.
 * `entry_count` may be a constant. */
KERNEL bool draw_cards_with(sampler_workspace *space, const dice_pool *deck, const dice_rows *dice,
                            uint32_t entry_count) {
    const dice_entry *entries = dice_pool_entries(space->plan->tree, deck);
    vector totals[DECK_ENTRIES];
    vector drawn = splat(0);
    for (size_t at = 0; at < dice->vectors; at++) {
        vector cards = splat(0);
        for (uint32_t i = 0; i < entry_count; i++) {
            cards = add(cards, greater(operand_at(space, entries[i].node, at * WIDTH), splat(0)));
            totals[i] = cards;
        }
        vector hand = lesser(greater(operand_at(space, deck->count, at * WIDTH), splat(0)), cards) &
                      active_at(space, at * WIDTH);
        streams from = load_streams(space, at * WIDTH);
        drawn += hand;
        for (size_t row = at; row < dice->end; row += TO_NEXT, hand -= 1) {
            vector active = hand > 0;
            sizes size = {(uvector)cards, (uvector)cards};
            vector position = (vector)draw_positions(&from, &size, active);
            vector value = splat(entries[entry_count - 1].value);
            for (uint32_t i = entry_count - 1; i-- > 0;) {
                vector is_within = position < totals[i];
                value = choose(is_within, splat(entries[i].value), value);
                totals[i] = add(totals[i], is_within);
            }
            cards = add(cards, active);
            dice->values[row] = value;
            dice->own_masks[row] = active;
        }
        store_streams(space, at * WIDTH, &from);
    }
    return budget_take(&space->plain.budget, total_of_lanes(drawn));
}

static bool draw_cards(sampler_workspace *space, const dice_pool *deck, const dice_rows *dice) {
    return deck->entry_count == 2 ? draw_cards_with(space, deck, dice, 2)
                                  : draw_cards_with(space, deck, dice, deck->entry_count);
}

/* Adds the part's rows at the end. False if they do not fit. */
static bool add_part(dice_rows *dice, uint32_t node) {
    bool is_held = dice_held_pool(dice->space->plan->tree, node);
    vector *row = dice->values + dice->end;
    dice->end += is_held ? (size_t)dice->space->rows_used[node] * TO_NEXT : TO_NEXT;
    if (dice->end > LISTED_DICE * TO_NEXT) {
        return false;
    }
    if (is_held) {
        dice_rows part = held_rows(dice->space, node, dice->vectors);
        if (part.values != row) {
            memcpy(row, part.values, part.end * sizeof *row);
        }
    }
    for (size_t at = 0; at < dice->vectors && !is_held; at++) {
        row[at] = operand_at(dice->space, node, at * WIDTH);
        row[at + TO_MASK] = splat(-1);
    }
    return true;
}

/* `dice` has a row for each of the pool's count, in which the values of an `of` already are. */
static bool find_dice(sampler_workspace *space, const pool_plan *pool, dice_rows *dice) {
    const dice_pool *rules = pool->rules;
    switch (rules->source) {
    case SOURCE_DICE:
        return throw_dice(space, pool, dice);
    case SOURCE_DECK:
        return draw_cards(space, rules, dice);
    case SOURCE_NAME:
        if (!rules->is_held) {
            vector *own_masks = dice->own_masks;
            *dice = held_rows(space, rules->named, dice->vectors);
            dice->own_masks = own_masks;
        }
        return !rules->is_held || add_part(dice, rules->named);
    default:
        for (uint32_t i = 0; i < rules->entry_count; i++) {
            if (!add_part(dice, dice_pool_entries(space->plan->tree, rules)[i].node)) {
                return false;
            }
        }
        return true;
    }
}

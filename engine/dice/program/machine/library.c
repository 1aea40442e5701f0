#include "program/machine/library.h"

#include "program/machine/operators.h"
#include "program/odds/blend.h"
#include "program/odds/ranks.h"

static value absolute(machine *self, const value *arguments) {
    int64_t number = arguments[0].number;
    return number_value(number < 0 ? number_apply(&self->work, OPERATION_SUBTRACT, 0, number)
                                   : number);
}

static value highest_of_two(machine *self, const value *arguments) {
    return operate_on_two(self, (opcode)OPERATION_HIGHEST, arguments[0], arguments[1]);
}

static value lowest_of_two(machine *self, const value *arguments) {
    return operate_on_two(self, (opcode)OPERATION_LOWEST, arguments[0], arguments[1]);
}

static value maximum(machine *self, const value *arguments) {
    value dice = arguments[0];
    return number_value(dice.die->count == 0 ? 0
                                             : number_apply(&self->work, OPERATION_MULTIPLY,
                                                            faces_highest(dice.die), dice.count));
}

static value explode(machine *self, const value *arguments) {
    budget *work = &self->work;
    if (value_is_empty_die(arguments[0])) {
        return machine_empty_die(self);
    }
    faces *die = value_as_die(self, arguments[0]);
    faces stopping = *die;
    stopping.count--;
    int64_t depth = self->settings[SET_EXPLODE_DEPTH];
    budget_foresee(work, (double)depth * (10 + (double)die->count));
    blend totals = {.draws = (double)depth * die->draws};
    int64_t carried = 0;
    double chance = 1;
    for (int64_t again = 0; again < depth; again++) {
        budget_spend(work, 10);
        blend_add_die(work, &totals, &stopping, carried, chance * FULL_WEIGHT);
        carried = number_apply(work, OPERATION_ADD, carried, faces_highest(die));
        chance = chance_of_both(chance, die->chances[stopping.count]);
    }
    blend_add_die(work, &totals, die, carried, chance * FULL_WEIGHT);
    faces_drop(work, die);
    return die_value(blend_close(work, &totals, NULL));
}

/* ---- Counting ---- */

static int64_t count_equal(budget *work, const int64_t *items, size_t count, int64_t number) {
    budget_spend(work, 2 + count);
    int64_t equal = 0;
    for (size_t i = 0; i < count; i++) {
        equal += items[i] == number;
    }
    return equal;
}

/* Sets how often each of a die's values is listed. */
static void match_faces(budget *work, const faces *die, const int64_t *listed, size_t count,
                        int64_t *matches) {
    sequence *sorted = sequence_of(work, listed, count);
    numbers_sort(work, sorted->items, count);
    for (size_t face = 0, next = 0; face < die->count; face++) {
        for (; next < count && sorted->items[next] <= die->values[face]; next++) {
            matches[face] += sorted->items[next] == die->values[face];
        }
    }
    shared_drop(work, &sorted->head);
}

/* Each die becomes one that shows its own matches, and those are added up. */
static value count_in_dice(machine *self, const int64_t *listed, size_t count, value dice) {
    budget *work = &self->work;
    int64_t *matches = budget_allocate_zeroed(work, dice.die->count, sizeof *matches);
    match_faces(work, dice.die, listed, count, matches);
    budget_spend(work, 5 * dice.die->count);
    blend scores = {.draws = dice.die->draws};
    for (size_t i = 0; i < dice.die->count; i++) {
        blend_add(work, &scores, matches[i], dice.die->chances[i] * FULL_WEIGHT);
    }
    budget_free(work, matches);
    dice.die = blend_close(work, &scores, NULL);
    faces *total = value_as_die(self, dice);
    value_drop(work, dice);
    return die_value(total);
}

/* `wanted` is not dice. */
static value count_within(machine *self, value wanted, value within) {
    size_t wanted_count = 0;
    const int64_t *listed = value_items(&wanted, &wanted_count);
    if (within.kind == VALUE_DICE) {
        return count_in_dice(self, listed, wanted_count, within);
    }
    size_t count = 0;
    const int64_t *items = value_items(&within, &count);
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += count_equal(&self->work, listed, wanted_count, items[i]);
    }
    return number_value(total);
}

static value count_in(machine *self, const value *arguments) {
    return count_within(self, arguments[0], arguments[1]);
}

static value contains(machine *self, const value *arguments) {
    value count = count_within(self, arguments[1], arguments[0]);
    value any = operate_on_two(self, (opcode)OPERATION_GREATER, count, number_value(0));
    value_drop(&self->work, count);
    return any;
}

/* ---- Order ---- */

static value rearranged(machine *self, value given, bool sorts, bool reverses) {
    if (given.kind == VALUE_DICE) { /* each roll's result is summed, so its order does not show */
        return die_value(value_as_die(self, given));
    }
    size_t count = 0;
    const int64_t *items = value_items(&given, &count);
    sequence *list = sequence_of(&self->work, items, count);
    if (sorts) {
        numbers_sort(&self->work, list->items, count);
    }
    for (size_t i = 0; reverses && i < count / 2; i++) {
        int64_t early = list->items[i];
        list->items[i] = list->items[count - 1 - i];
        list->items[count - 1 - i] = early;
    }
    return sequence_value(list);
}

static value reverse(machine *self, const value *arguments) {
    return rearranged(self, arguments[0], false, true);
}

static value sort(machine *self, const value *arguments) {
    return rearranged(self, arguments[0], true, !self->settings[SET_LOWEST_FIRST]);
}

typedef enum kept_part { KEEP_HIGHEST, KEEP_LOWEST, KEEP_MIDDLE } kept_part;

/* The arguments are how many to keep, and then so many pools. */
static value keep(machine *self, const value *arguments, size_t given, kept_part part) {
    like_dice pools[RANKED_MOST_POOLS];
    size_t pool_count = 0;
    int64_t dice = 0;
    for (size_t i = 1; i <= given; i++) {
        if (!value_is_empty_die(arguments[i])) {
            pools[pool_count++] = (like_dice){arguments[i].die, arguments[i].count};
            dice += arguments[i].count;
        }
    }
    if (arguments[0].number <= 0) {
        return die_value(value_as_die(self, number_value(0)));
    }
    if (pool_count == 0) {
        return machine_empty_die(self);
    }
    int64_t kept = arguments[0].number < dice ? arguments[0].number : dice;
    int64_t passed = part == KEEP_MIDDLE ? (dice - kept) / 2 : 0;

    sequence *positions = sequence_new(&self->work, (uint64_t)kept);
    sequence_add_range(&self->work, &positions, passed + 1, passed + kept);
    value sum =
        dice_at_positions(self, pools, pool_count, sequence_value(positions), part == KEEP_LOWEST);
    shared_drop(&self->work, &positions->head);
    return sum;
}

#define KEEPER(name, pools, part)                                                                  \
    static value name(machine *self, const value *arguments) {                                     \
        return keep(self, arguments, pools, part);                                                 \
    }

KEEPER(highest, 1, KEEP_HIGHEST)
KEEPER(highest_of_two_pools, 2, KEEP_HIGHEST)
KEEPER(highest_of_three_pools, 3, KEEP_HIGHEST)
KEEPER(lowest, 1, KEEP_LOWEST)
KEEPER(lowest_of_two_pools, 2, KEEP_LOWEST)
KEEPER(lowest_of_three_pools, 3, KEEP_LOWEST)
KEEPER(middle, 1, KEEP_MIDDLE)

const library_function program_library[] = {
    {"absolute ?", "n", absolute},
    {"? contains ?", "?n", contains},
    {"count ? in ?", "s?", count_in},
    {"explode ?", "d", explode},
    {"highest ? of ?", "nd", highest},
    {"highest ? of ? and ?", "ndd", highest_of_two_pools},
    {"highest ? of ? and ? and ?", "nddd", highest_of_three_pools},
    {"highest of ? and ?", "??", highest_of_two},
    {"lowest ? of ?", "nd", lowest},
    {"lowest ? of ? and ?", "ndd", lowest_of_two_pools},
    {"lowest ? of ? and ? and ?", "nddd", lowest_of_three_pools},
    {"lowest of ? and ?", "??", lowest_of_two},
    {"maximum of ?", "d", maximum},
    {"middle ? of ?", "nd", middle},
    {"reverse ?", "?", reverse},
    {"sort ?", "?", sort},
    {0},
};

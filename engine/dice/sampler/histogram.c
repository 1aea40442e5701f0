#include "sampler/histogram.h"

#include <stdlib.h>
#include <string.h>

#include "shared/figures.h"

enum {
    WIDEST_ARRAY = 1 << 17,
    WIDEST_COPIED = 1 << 8,
    WIDEST_PAIRED = 1 << 4,
    PAIRS = WIDEST_PAIRED * WIDEST_PAIRED,
    PAIR_COPIES = 4,
    TO_NEXT_PAIRS = PAIRS + 8, /* so that the copies of a count fall in different cache sets */
    FEWEST_SLOTS = 1 << 12,
};

static size_t copies_in(const histogram *outcomes) {
    return outcomes->width <= WIDEST_COPIED ? COPIES : 1;
}

/* The narrowest arrays also count two values at a time, which halves the stores. */
static size_t pair_copies_in(const histogram *outcomes) {
    return outcomes->width <= WIDEST_PAIRED ? PAIR_COPIES : 0;
}

static uint64_t *pairs_in(const histogram *outcomes) {
    return outcomes->counts + outcomes->width * copies_in(outcomes);
}

static size_t counts_in(const histogram *outcomes) {
    return outcomes->width * copies_in(outcomes) + pair_copies_in(outcomes) * TO_NEXT_PAIRS;
}

bool histogram_init(histogram *outcomes, int32_t lowest, int32_t highest, size_t max_outcomes) {
    *outcomes = (histogram){.max_outcomes = max_outcomes, .lowest = lowest};
    uint64_t width = (uint64_t)((int64_t)highest - lowest) + 1;
    if (width <= WIDEST_ARRAY && width <= max_outcomes) {
        outcomes->width = (size_t)width;
        outcomes->counts = calloc(counts_in(outcomes), sizeof *outcomes->counts);
        return outcomes->counts != NULL;
    }
    outcomes->slot_count = FEWEST_SLOTS;
    outcomes->slots = calloc(FEWEST_SLOTS, sizeof *outcomes->slots);
    return outcomes->slots != NULL;
}

void histogram_release(histogram *outcomes) {
    free(outcomes->counts);
    free(outcomes->slots);
}

void histogram_clear(histogram *outcomes) {
    memset(outcomes->slots, 0, outcomes->slot_count * sizeof *outcomes->slots);
    memset(outcomes->small, 0, sizeof outcomes->small);
    outcomes->used = 0;
}

static inline parlor_tally *find_slot(parlor_tally *slots, size_t slot_count, int32_t value) {
    size_t at = (dice_scatter((uint32_t)value) >> 32) & (slot_count - 1);
    while (slots[at].value != value && slots[at].count != 0) {
        at = (at + 1) & (slot_count - 1);
    }
    return &slots[at];
}

static parlor_status grow(histogram *outcomes) {
    size_t slot_count = 2 * outcomes->slot_count;
    parlor_tally *slots = calloc(slot_count, sizeof *slots);
    if (!slots) {
        return PARLOR_NO_MEMORY;
    }
    for (size_t i = 0; i < outcomes->slot_count; i++) {
        if (outcomes->slots[i].count != 0) {
            *find_slot(slots, slot_count, outcomes->slots[i].value) = outcomes->slots[i];
        }
    }
    free(outcomes->slots);
    outcomes->slots = slots;
    outcomes->slot_count = slot_count;
    return PARLOR_OK;
}

static inline parlor_status add_to_slot(histogram *outcomes, parlor_tally tally) {
    parlor_tally *slot = find_slot(outcomes->slots, outcomes->slot_count, tally.value);
    if (slot->count != 0) {
        slot->count += tally.count;
        return PARLOR_OK;
    }
    if (outcomes->used == outcomes->max_outcomes) {
        return PARLOR_TOO_MANY_OUTCOMES;
    }
    *slot = tally;
    return ++outcomes->used > outcomes->slot_count / 2 ? grow(outcomes) : PARLOR_OK;
}

static void add_to_array(histogram *outcomes, const int32_t *values, size_t count) {
    uint64_t *counts = outcomes->counts;
    const int64_t lowest = outcomes->lowest;
    const size_t stride = copies_in(outcomes) == COPIES ? outcomes->width : 0;
    uint64_t *pairs = pairs_in(outcomes);
    const uint32_t lowest_pair = (uint32_t)lowest * (WIDEST_PAIRED + 1);
    size_t i = 0;
    const size_t paired = pair_copies_in(outcomes) ? count : 0;
    for (; i + 2 * PAIR_COPIES <= paired; i += 2 * PAIR_COPIES) {
#pragma GCC unroll 4
        for (size_t copy = 0; copy < PAIR_COPIES; copy++) {
            const int32_t *two = values + i + 2 * copy;
            uint32_t pair = (uint32_t)two[0] * WIDEST_PAIRED + (uint32_t)two[1] - lowest_pair;
            pairs[copy * TO_NEXT_PAIRS + pair]++;
        }
    }
    for (; i + COPIES <= count; i += COPIES) {
#pragma GCC unroll 8
        for (size_t copy = 0; copy < COPIES; copy++) {
            (counts + copy * stride)[values[i + copy] - lowest]++;
        }
    }
    for (; i < count; i++) {
        counts[values[i] - lowest]++;
    }
}

static inline parlor_status add_value(histogram *outcomes, size_t copy, int32_t value) {
    bool is_counted = (uint32_t)value < SMALL_VALUES && outcomes->small[copy][value]++ > 0;
    return __builtin_expect(is_counted, 1) ? PARLOR_OK
                                           : add_to_slot(outcomes, (parlor_tally){value, 1});
}

static parlor_status add_to_slots(histogram *outcomes, const int32_t *values, size_t count) {
    parlor_status status = PARLOR_OK;
    size_t i = 0;
    for (; i + COPIES <= count; i += COPIES) {
#pragma GCC unroll 8
        for (size_t copy = 0; copy < COPIES; copy++) {
            if ((status = add_value(outcomes, copy, values[i + copy])) != PARLOR_OK) {
                return status;
            }
        }
    }
    for (; i < count && status == PARLOR_OK; i++) {
        status = add_value(outcomes, 0, values[i]);
    }
    return status;
}

static parlor_tally tally_at(const histogram *outcomes, size_t slot) {
    parlor_tally tally = outcomes->slots[slot];
    for (size_t copy = 0; copy < COPIES && (uint32_t)tally.value < SMALL_VALUES; copy++) {
        uint64_t count = outcomes->small[copy][tally.value];
        tally.count += count - (count > 0);
    }
    return tally;
}

parlor_status histogram_add(histogram *outcomes, const int32_t *values, size_t count) {
    if (outcomes->width) {
        add_to_array(outcomes, values, count);
        return PARLOR_OK;
    }
    return add_to_slots(outcomes, values, count);
}

parlor_status histogram_merge(histogram *outcomes, const histogram *more) {
    for (size_t i = 0; more->width && i < counts_in(more); i++) {
        outcomes->counts[i] += more->counts[i];
    }
    parlor_status status = PARLOR_OK;
    for (size_t i = 0; i < more->slot_count && status == PARLOR_OK; i++) {
        if (more->slots[i].count != 0) {
            status = add_to_slot(outcomes, tally_at(more, i));
        }
    }
    return status;
}

/* How often the value at `index` of the array came up as one of a pair. */
static uint64_t count_in_pairs(const histogram *outcomes, size_t index) {
    const uint64_t *pairs = pairs_in(outcomes);
    uint64_t count = 0;
    for (size_t copy = 0; copy < pair_copies_in(outcomes); copy++, pairs += TO_NEXT_PAIRS) {
        for (size_t other = 0; other < outcomes->width; other++) {
            count += pairs[index * WIDEST_PAIRED + other] + pairs[other * WIDEST_PAIRED + index];
        }
    }
    return count;
}

parlor_tally *histogram_tallies(const histogram *outcomes, size_t *tally_count) {
    parlor_tally *tallies = malloc((outcomes->width + outcomes->used) * sizeof *tallies);
    if (!tallies) {
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < outcomes->width; i++) {
        parlor_tally tally = {outcomes->lowest + (int32_t)i, count_in_pairs(outcomes, i)};
        for (size_t copy = 0; copy < copies_in(outcomes); copy++) {
            tally.count += outcomes->counts[copy * outcomes->width + i];
        }
        if (tally.count != 0) {
            tallies[count++] = tally;
        }
    }
    for (size_t i = 0; i < outcomes->slot_count; i++) {
        if (outcomes->slots[i].count != 0) {
            tallies[count++] = tally_at(outcomes, i);
        }
    }
    *tally_count = count;
    return tallies;
}

#include "sampler/histogram.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_ARRAY = 1 << 17,
    WIDEST_COPIED = 1 << 8,
    COPIES = 8, /* of a count, so that a run of one value does not wait on one word of memory */
    FEWEST_SLOTS = 1 << 12,
    SMALL_VALUES = 64,
};

static size_t copies_in(const histogram *outcomes) {
    return outcomes->width <= WIDEST_COPIED ? COPIES : 1;
}

static size_t counts_in(const histogram *outcomes) {
    return outcomes->width * copies_in(outcomes);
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
    if (outcomes->width) {
        memset(outcomes->counts, 0, counts_in(outcomes) * sizeof *outcomes->counts);
    } else {
        memset(outcomes->slots, 0, outcomes->slot_count * sizeof *outcomes->slots);
        outcomes->used = 0;
    }
}

/* Mixes twice: after one multiplication, the multiples of some numbers would crowd together. */
static inline parlor_tally *find_slot(parlor_tally *slots, size_t slot_count, int32_t value) {
    const uint64_t golden = 0x9E3779B97F4A7C15;
    uint64_t hash = (uint32_t)value * golden;
    size_t at = (size_t)((hash ^ hash >> 32) * golden >> 32) & (slot_count - 1);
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
    size_t i = 0;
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

/* An explosion has no upper bound, but mostly gives small values, which are counted unhashed. */
static parlor_status add_to_slots(histogram *outcomes, const int32_t *values, size_t count) {
    uint32_t small[SMALL_VALUES] = {0};
    parlor_status status = PARLOR_OK;
    for (size_t i = 0; i < count && status == PARLOR_OK; i++) {
        if ((uint32_t)values[i] < SMALL_VALUES) {
            small[values[i]]++;
        } else {
            status = add_to_slot(outcomes, (parlor_tally){values[i], 1});
        }
    }
    for (int32_t value = 0; value < SMALL_VALUES && status == PARLOR_OK; value++) {
        if (small[value] != 0) {
            status = add_to_slot(outcomes, (parlor_tally){value, small[value]});
        }
    }
    return status;
}

parlor_status histogram_add(histogram *outcomes, const int32_t *values, size_t count) {
    if (outcomes->width) {
        add_to_array(outcomes, values, count);
        return PARLOR_OK;
    }
    return add_to_slots(outcomes, values, count);
}

parlor_status histogram_merge(histogram *outcomes, const histogram *more) {
    for (size_t i = 0; i < counts_in(more); i++) {
        outcomes->counts[i] += more->counts[i];
    }
    parlor_status status = PARLOR_OK;
    for (size_t i = 0; i < more->slot_count && status == PARLOR_OK; i++) {
        if (more->slots[i].count != 0) {
            status = add_to_slot(outcomes, more->slots[i]);
        }
    }
    return status;
}

parlor_tally *histogram_tallies(const histogram *outcomes, size_t *tally_count) {
    parlor_tally *tallies = malloc((outcomes->width + outcomes->used) * sizeof *tallies);
    if (!tallies) {
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < outcomes->width; i++) {
        parlor_tally tally = {outcomes->lowest + (int32_t)i, 0};
        for (size_t copy = 0; copy < copies_in(outcomes); copy++) {
            tally.count += outcomes->counts[copy * outcomes->width + i];
        }
        if (tally.count != 0) {
            tallies[count++] = tally;
        }
    }
    for (size_t i = 0; i < outcomes->slot_count; i++) {
        if (outcomes->slots[i].count != 0) {
            tallies[count++] = outcomes->slots[i];
        }
    }
    *tally_count = count;
    return tallies;
}

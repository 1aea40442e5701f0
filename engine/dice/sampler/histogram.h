/* How often each outcome came up: an array if the function's bounds are narrow, or else a hash
 * table that refuses to grow past a limit of distinct outcomes. */
#pragma once

#include <parlor/dice.h>

enum {
    SMALL_VALUES = 128,
    COPIES = 8, /* of a count, so that a run of one value does not wait on one word of memory */
};

typedef struct histogram {
    size_t max_outcomes;
    int32_t lowest;
    size_t width; /* of the array, or 0 */
    uint64_t
        *counts; /* for each value from `lowest` up; a narrow array has copies, to be added up */
    parlor_tally *slots; /* a count of 0 marks a free one */
    size_t slot_count;   /* 0 or a power of two */
    size_t used;

    /* An explosion has no upper bound, but mostly gives small values. These are counted here, and
     * only the first of each count goes to the table as well, for its limit. */
    uint64_t small[COPIES][SMALL_VALUES];
} histogram;

/* For values from `lowest` to `highest`. False if memory ran out; release it either way. */
bool histogram_init(histogram *outcomes, int32_t lowest, int32_t highest, size_t max_outcomes);
void histogram_release(histogram *outcomes);

/* Forgets the outcomes of one that had too many, and so is a table. */
void histogram_clear(histogram *outcomes);

/* These fail with PARLOR_TOO_MANY_OUTCOMES or PARLOR_NO_MEMORY. Merged ones were made alike. */
parlor_status histogram_add(histogram *outcomes, const int32_t *values, size_t count);
parlor_status histogram_merge(histogram *outcomes, const histogram *more);

/* The outcomes, of which there is at least one, in no order. For the caller to free(); NULL if
 * memory ran out. */
parlor_tally *histogram_tallies(const histogram *outcomes, size_t *tally_count);

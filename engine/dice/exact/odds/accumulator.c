#include "exact/odds/accumulator.h"

#include <stdlib.h>

#include "language/arithmetic.h"
#include "shared/figures.h"

/* The slot that holds `value`, or the empty one where it would go. */
static uint32_t *find_slot(const accumulator *self, int32_t value) {
    for (size_t at = dice_scatter((uint32_t)value) >> 28;; at++) {
        uint32_t *slot = &self->slots[at & (self->slot_count - 1)];
        if (*slot == 0 || self->sums.entries[*slot - 1].value == value) {
            return slot;
        }
    }
}

static void make_slots(accumulator *self) {
    self->slot_count = 32;
    while (self->slot_count < 4 * self->sums.count) {
        self->slot_count *= 2;
    }
    flint_free(self->slots);
    self->slots = flint_calloc(self->slot_count, sizeof *self->slots);
    for (size_t i = 0; i < self->sums.count; i++) {
        *find_slot(self, self->sums.entries[i].value) = (uint32_t)i + 1;
    }
}

fmpz *accumulator_at(accumulator *self, int32_t value) {
    odds *sums = &self->sums;
    if (!self->slots) {
        if (sums->count == 0 || value > odds_highest(sums)) {
            return odds_append(sums, value);
        }
        if (value == odds_highest(sums)) {
            return &sums->entries[sums->count - 1].weight;
        }
    }
    if (!self->slots || 2 * sums->count >= self->slot_count) {
        make_slots(self);
    }
    uint32_t *slot = find_slot(self, value);
    if (*slot == 0) {
        odds_append(sums, value);
        *slot = (uint32_t)sums->count;
    }
    return &sums->entries[*slot - 1].weight;
}

void accumulator_add(accumulator *self, const odds *part, const fmpz_t scale) {
    for (size_t i = 0; i < part->count; i++) {
        fmpz_addmul(accumulator_at(self, part->entries[i].value), &part->entries[i].weight, scale);
    }
}

odds accumulator_close(accumulator *self) {
    odds sums = self->sums;
    if (self->slots) {
        flint_free(self->slots);
        qsort(sums.entries, sums.count, sizeof *sums.entries, dice_by_value);
    }
    *self = (accumulator){0};
    return sums;
}

void accumulator_clear(accumulator *self) {
    odds_clear(&self->sums);
    flint_free(self->slots);
    *self = (accumulator){0};
}

double accumulator_steps_to_find(shape form) {
    /* The larger it is, the more often a look-up misses the processor's caches. A weight
     * on the heap is two more places to miss. */
    double misses = fmin(sqrt(shape_bytes(form)) / 60, 130);
    return 6 + (form.bits > WORD_BITS ? 3 : 1) * misses;
}

cost accumulator_cost(shape form) {
    double each = steps_to_store(form.bits) + 10 + 7 * bits_of(form.outcomes);
    return (cost){
        .steps = 60 + form.outcomes * each,
        .bytes = 256 + shape_bytes(form) + 32 * form.outcomes,
    };
}

#include "exact/joint/states.h"

#include <string.h>

/* With the hash here, neither a probe that misses nor growing needs to look at a key. */
typedef struct state_slot {
    uint32_t hash;
    uint32_t number; /* 1 more than the state's, or 0 if the slot is free */
} state_slot;

static uint32_t hash_of(const int32_t *key, size_t width) {
    uint64_t hash = 0;
    for (size_t i = 0; i < width; i++) {
        hash = (hash + (uint32_t)key[i]) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)((hash ^ hash >> 29) * 0xBF58476D1CE4E5B9U >> 32);
}

/* Finds a free slot if `key` is NULL. */
static state_slot *find_slot(const states *self, uint32_t hash, const int32_t *key) {
    for (size_t at = hash;; at++) {
        state_slot *slot = &self->slots[at & (2 * self->capacity - 1)];
        if (slot->number == 0 ||
            (key && slot->hash == hash &&
             memcmp(states_key(self, slot->number - 1), key, self->width * sizeof *key) == 0)) {
            return slot;
        }
    }
}

static void grow(states *self) {
    states before = *self;
    self->capacity = self->capacity ? 2 * self->capacity : 32;
    self->keys = flint_realloc(self->keys, (self->capacity * self->width + 1) * sizeof *self->keys);
    self->weights = flint_realloc(self->weights, self->capacity * sizeof *self->weights);
    self->slots = flint_calloc(2 * self->capacity, sizeof *self->slots);
    for (size_t i = 0; i < 2 * before.capacity; i++) {
        if (before.slots[i].number != 0) {
            *find_slot(self, before.slots[i].hash, NULL) = before.slots[i];
        }
    }
    flint_free(before.slots);
}

size_t states_find(states *self, const int32_t *key) {
    if (self->count == self->capacity) {
        grow(self);
    }
    uint32_t hash = hash_of(key, self->width);
    state_slot *slot = find_slot(self, hash, key);
    if (slot->number == 0) {
        memcpy(self->keys + self->count * self->width, key, self->width * sizeof *key);
        fmpz_init(&self->weights[self->count]);
        *slot = (state_slot){hash, (uint32_t)++self->count};
    }
    return slot->number - 1;
}

void states_empty(states *self) {
    if (self->count > 0) {
        _fmpz_vec_zero(self->weights, (slong)self->count);
        memset(self->slots, 0, 2 * self->capacity * sizeof *self->slots);
        self->count = 0;
    }
}

void states_clear(states *self) {
    _fmpz_vec_zero(self->weights, (slong)self->count);
    flint_free(self->keys);
    flint_free(self->weights);
    flint_free(self->slots);
    *self = (states){self->width};
}

double states_bytes(double count, double width, double bits) {
    return (2 * count + 32) * (4 * width + 28) + count * bytes_to_store(bits);
}

/* The larger it is, the more often a look-up misses the processor's caches. */
double states_steps_to_find(double count, double width, double bits) {
    return 10 + 2 * width +
           (bits > WORD_BITS ? 3 : 2) * fmin(sqrt(states_bytes(count, width, bits)) / 100, 90);
}

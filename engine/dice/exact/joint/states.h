/* A set of states, each a fixed number of integers and a weight, numbered in order of arrival.
 * Start from {width}. */
#pragma once

#include "exact/odds/odds.h"

typedef struct states {
    size_t width;
    size_t count;
    size_t capacity;
    int32_t *keys;
    fmpz *weights;
    struct state_slot *slots; /* twice the capacity */
} states;

/* The number of the state with this key, which is added with no weight if it is new. The key is not
 * one of the set's own. */
size_t states_find(states *self, const int32_t *key);

static inline fmpz *states_weight(states *self, const int32_t *key) {
    size_t index = states_find(self, key);
    return &self->weights[index];
}

static inline const int32_t *states_key(const states *self, size_t index) {
    return self->keys + index * self->width;
}

/* The first keeps the memory for further use. */
void states_empty(states *self);
void states_clear(states *self);

/* Of a set of so many. */
double states_bytes(double count, double width, double bits);
double states_steps_to_find(double count, double width, double bits);

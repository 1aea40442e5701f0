/* A guard on the store's clock, since one wild reading could end or delete every game.
 *
 * It compares each reading with a clock that never jumps. A small step is followed at once. A large
 * one is ignored until it has lasted ten minutes. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts as all zeros. An offset is a reading less the steady time at which it was taken. */
typedef struct clock_guard {
    atomic_int_fast64_t believed_offset;
    atomic_int_fast64_t doubted_offset;
    atomic_int_fast64_t doubted_since; /* 0 while there is no doubt */
    atomic_bool has_jumped;
} clock_guard;

/* The time to go by. For any thread. */
int64_t clock_guard_read(clock_guard *guard, int64_t reading, int64_t steady);

/* Whether it has come to believe a jump forwards since this was last asked. */
bool clock_guard_take_jump(clock_guard *guard);

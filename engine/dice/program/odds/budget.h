/* The steps and the memory of one run, and the way out of it.
 *
 * Every block of memory is on the budget's list. So a run that fails jumps straight back to where
 * it began and frees the list, and no function that takes a budget has a failure to return. */
#pragma once

#include <math.h>
#include <parlor/dice_program.h>
#include <setjmp.h>

#include "base/fail.h"

typedef struct block block;

enum { SPARE_SIZES = 16 };

typedef struct budget {
    int64_t until_check; /* the steps left before the limit and the caller are next asked */
    uint64_t next_check;
    parlor_running limits;
    uint64_t bytes;
    uint64_t peak_bytes;
    block *blocks;
    block *spares[SPARE_SIZES]; /* small blocks that were given back, by size */
    size_t spare_count;
    void (*make_room)(void *context); /* frees what can be spared, when memory runs short */
    bool (*check_in)(void *context, double spent); /* with a share of the limit; false cancels */
    void *context;
    bool jitters; /* see chance_jittered() */

    double wanted_steps; /* after a refusal, the least that would have been enough */
    double wanted_bytes;
    parlor_error error;
    jmp_buf way_out;
} budget;

/* Ends the run with a status and a message, as fail() takes them. */
#define budget_fail(self, status, ...)                                                             \
    (error_set(&(self)->error, status, NULL, __VA_ARGS__), longjmp((self)->way_out, 1))

/* The same for what is too costly under any limits. */
#define budget_refuse_outright(self, ...)                                                          \
    ((self)->wanted_steps = INFINITY, budget_fail(self, PARLOR_TOO_COSTLY, __VA_ARGS__))

_Noreturn void budget_overflow(budget *self);
_Noreturn void budget_refuse_steps(budget *self);

void budget_check(budget *self);

static inline void budget_spend(budget *self, uint64_t steps) {
    self->until_check -= (int64_t)steps;
    if (self->until_check < 0) {
        budget_check(self);
    }
}

static inline uint64_t budget_spent(const budget *self) {
    return self->next_check - (uint64_t)self->until_check;
}

/* Refuses at once if work that is sure to come would not fit. It spends nothing. */
void budget_foresee(budget *self, double steps);

/* Counts memory that is allocated elsewhere, for the rest of the run. */
void budget_reserve(budget *self, double bytes);

/* Room for `head` bytes and then `count` things. `old` may be NULL, and keeps its contents. */
void *budget_resize(budget *self, void *old, size_t head, uint64_t count, size_t size);

static inline void *budget_allocate(budget *self, uint64_t count, size_t size) {
    return budget_resize(self, NULL, 0, count, size);
}

void *budget_allocate_zeroed(budget *self, uint64_t count, size_t size);

/* Accepts NULL. */
void budget_free(budget *self, void *memory);
void budget_free_all(budget *self);

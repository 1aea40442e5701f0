#include "program/odds/budget.h"

#include <inttypes.h>
#include <math.h>

#include <stdlib.h>
#include <string.h>

#include "common/heap.h"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes) ((void)0)
#endif

enum { STEPS_BETWEEN_CHECKS = 2000000, MEBIBYTE = 1 << 20 };

/* What malloc adds to a block, and the size from which it asks the system for fresh pages. */
enum { MALLOC_OVERHEAD = 8, LARGE_BLOCK = 128 << 10 };

/* Whatever the caller allows. Within these, every count fits its type. */
static const double most_steps = 0x1p62;
static const double most_bytes = 0x1p34;

struct block {
    block *next;
    block **link; /* what points here */
    uint64_t bytes;
};

/* Sizes are whole grains. Programs make and drop many small values, so some are kept to use again.
 */
enum { BLOCK_OVERHEAD = sizeof(block) + MALLOC_OVERHEAD, GRAIN = 32, MOST_SPARES = 256 };

void budget_overflow(budget *self) {
    budget_fail(self, PARLOR_OVERFLOW,
                "This can give a number past the 64 bits that a program has, which reach to about "
                "9.2 * 10^18 on either side of 0. Use smaller numbers, or divide sooner.");
}

void budget_refuse_steps(budget *self) {
    budget_fail(self, PARLOR_TOO_COSTLY,
                "This takes more than the limit of %" PRIu64 " steps. Use fewer or smaller dice, "
                "fewer rounds of a loop, or a lower function depth.",
                self->limits.max_steps);
}

void budget_foresee(budget *self, double steps) {
    double wanted = (double)budget_spent(self) + steps;
    if (wanted > (double)self->limits.max_steps || wanted > most_steps) {
        self->wanted_steps = wanted;
        budget_refuse_steps(self);
    }
}

void budget_check(budget *self) {
    budget_foresee(self, 0);
    uint64_t spent = budget_spent(self);
    uint64_t left = self->limits.max_steps - spent;
    self->until_check = left < STEPS_BETWEEN_CHECKS ? (int64_t)left : STEPS_BETWEEN_CHECKS;
    self->next_check = spent + (uint64_t)self->until_check;
    if (spent >= STEPS_BETWEEN_CHECKS &&
        !self->check_in(self->context, (double)spent / (double)self->limits.max_steps)) {
        budget_fail(self, PARLOR_CANCELLED, "The work was cancelled.");
    }
}

static void free_list(budget *self, block **list) {
    while (*list) {
        block *next = (*list)->next;
        self->bytes -= (*list)->bytes;
        free(*list);
        *list = next;
    }
}

static void free_spares(budget *self) {
    for (size_t i = 0; i < SPARE_SIZES; i++) {
        free_list(self, &self->spares[i]);
    }
    self->spare_count = 0;
}

void budget_reserve(budget *self, double bytes) {
    if ((double)self->bytes + bytes > (double)self->limits.max_bytes && self->make_room) {
        self->make_room(self->context);
        free_spares(self);
    }
    double wanted = (double)self->bytes + bytes;
    if (wanted > (double)self->limits.max_bytes || wanted > most_bytes) {
        self->wanted_bytes = wanted;
        budget_fail(self, PARLOR_TOO_COSTLY,
                    "This takes more than the limit of %.0f MiB of memory. Use smaller dice or "
                    "shorter sequences.",
                    fmin((double)self->limits.max_bytes, most_bytes) / MEBIBYTE);
    }
    self->bytes += (uint64_t)bytes;
    uint64_t fresh = self->bytes > self->peak_bytes ? self->bytes - self->peak_bytes : 0;
    self->peak_bytes += fresh;
    budget_spend(self, 30 + (bytes >= LARGE_BLOCK ? (uint64_t)bytes : fresh) / 2);
}

static void link_block(block *taken) {
    *taken->link = taken;
    if (taken->next) {
        taken->next->link = &taken->next;
    }
}

static void *list_block(budget *self, block *taken, uint64_t bytes) {
    *taken = (block){self->blocks, &self->blocks, bytes};
    link_block(taken);
    return taken + 1;
}

static void *take_spare(budget *self, uint64_t grains) {
    budget_spend(self, 14);
    block *taken = self->spares[grains];
    self->spares[grains] = taken->next;
    self->spare_count--;
    ASAN_UNPOISON_MEMORY_REGION(taken + 1, grains * GRAIN - BLOCK_OVERHEAD);
    return list_block(self, taken, grains * GRAIN);
}

void *budget_resize(budget *self, void *old, size_t head, uint64_t count, size_t size) {
    if (count > UINT32_MAX) {
        budget_reserve(self, fmax((double)count * (double)size, 2 * most_bytes));
    }
    uint64_t grains = (head + count * size + BLOCK_OVERHEAD + GRAIN - 1) / GRAIN;
    if (!old && grains < SPARE_SIZES && self->spares[grains]) {
        return take_spare(self, grains);
    }
    uint64_t bytes = grains * GRAIN;
    budget_reserve(self, (double)bytes); /* beside the old block, since moving it holds both */
    block *taken =
        old ? realloc((block *)old - 1, bytes - MALLOC_OVERHEAD) : malloc(bytes - MALLOC_OVERHEAD);
    if (!taken) {
        budget_fail(self, PARLOR_NO_MEMORY, "There is not enough memory.");
    }
    if (!old) {
        return list_block(self, taken, bytes);
    }
    self->bytes -= taken->bytes;
    taken->bytes = bytes;
    link_block(taken);
    return taken + 1;
}

void *budget_allocate_zeroed(budget *self, uint64_t count, size_t size) {
    void *memory = budget_allocate(self, count, size);
    budget_spend(self, count * size / 32);
    return memset(memory, 0, count * size);
}

void budget_free(budget *self, void *memory) {
    if (!memory) {
        return;
    }
    block *given = (block *)memory - 1;
    *given->link = given->next;
    if (given->next) {
        given->next->link = given->link;
    }
    uint64_t grains = given->bytes / GRAIN;
    if (grains < SPARE_SIZES && self->spare_count < MOST_SPARES) {
        given->next = self->spares[grains];
        self->spares[grains] = given;
        self->spare_count++;
        ASAN_POISON_MEMORY_REGION(memory, given->bytes - BLOCK_OVERHEAD);
    } else {
        self->bytes -= given->bytes;
        free(given);
    }
}

void budget_free_all(budget *self) {
    free_list(self, &self->blocks);
    free_spares(self);
    if (heap_is_much((double)self->peak_bytes)) {
        heap_trim();
    }
}

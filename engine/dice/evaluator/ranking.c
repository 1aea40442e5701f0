#include "evaluator/ranking.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_BITS = 11, BUCKETS = 1 << BUCKET_BITS };

typedef struct bucket {
    uint64_t dice;
    int64_t worth;
} bucket;

/* The search for the worth of the lowest so many dice. */
typedef struct cut {
    uint64_t wanted; /* dice still to take, all of them between `lowest` and `lowest + spread` */
    int64_t taken;   /* the worth of those below */
    int32_t lowest;
    uint32_t spread;
    unsigned shift; /* a bucket spans 2^shift values */
    bucket buckets[BUCKETS];
} cut;

typedef struct ranking {
    cut start;
    cut end;
} ranking;

static unsigned bits_in(uint32_t spread) {
    return 32 - (unsigned)__builtin_clz(spread | 1);
}

static uint32_t spread_of(const pool_plan *pool, const dice_die *die) {
    return pool->explodes ? UINT32_MAX : (uint32_t)die->highest - (uint32_t)die->lowest;
}

unsigned ranking_passes(const pool_plan *pool) {
    return (bits_in(spread_of(pool, &pool->die)) + BUCKET_BITS - 1) / BUCKET_BITS;
}

static void open_cut(cut *at, const pool_throw *throw, uint32_t wanted) {
    at->wanted = wanted;
    at->taken = 0;
    at->lowest = throw->pool->explodes ? INT32_MIN : throw->die.lowest;
    at->spread = spread_of(throw->pool, &throw->die);
}

static void empty_buckets(cut *at) {
    unsigned bits = bits_in(at->spread);
    at->shift = bits > BUCKET_BITS ? bits - BUCKET_BITS : 0;
    memset(at->buckets, 0, ((at->spread >> at->shift) + 1) * sizeof(bucket));
}

static void fill_buckets(cut *at, const pool_throw *throw, const dice_tray *tray) {
    const uint32_t lowest = (uint32_t)at->lowest;
    const uint32_t spread = at->spread;
    const unsigned shift = at->shift;
    const uint32_t count = tray->count;
    if (shift == 0) { /* the worth will follow from the count */
        for (uint32_t i = 0; i < count; i++) {
            uint32_t offset = (uint32_t)tray->dice[i] - lowest;
            if (offset <= spread) {
                at->buckets[offset].dice++;
            }
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = (uint32_t)tray->dice[i] - lowest;
        if (offset <= spread) {
            bucket *into = &at->buckets[offset >> shift];
            into->dice++;
            into->worth += throw_score(throw, tray->dice[i]);
        }
    }
}

/* Takes every bucket that lies wholly below the cut, and narrows the search to the next. */
static void narrow(cut *at, const bucket *buckets, const pool_throw *throw) {
    for (uint32_t i = 0; at->wanted > 0; i++) {
        const bucket *next = &buckets[i];
        uint32_t offset = i << at->shift;
        int32_t value = (int32_t)((uint32_t)at->lowest + offset);
        uint64_t dice = next->dice < at->wanted ? next->dice : at->wanted;
        if (at->shift == 0) {
            at->taken += (int64_t)dice * throw_score(throw, value);
        } else if (dice == next->dice) {
            at->taken += next->worth;
        } else {
            uint32_t width = (UINT32_C(1) << at->shift) - 1;
            at->spread = at->spread - offset < width ? at->spread - offset : width;
            at->lowest = value;
            return;
        }
        at->wanted -= dice;
    }
}

static parlor_status make_pass(cut *start, cut *end, pool_throw *throw) {
    empty_buckets(start);
    empty_buckets(end);
    bool shared = end->wanted > 0 && start->lowest == end->lowest && start->spread == end->spread;
    while (throw->dice_left > 0) {
        dice_tray tray;
        parlor_status status = throw_tray(throw, &tray);
        if (status != PARLOR_OK) {
            return status;
        }
        if (start->wanted > 0 && !shared) {
            fill_buckets(start, throw, &tray);
        }
        if (end->wanted > 0) {
            fill_buckets(end, throw, &tray);
        }
    }
    narrow(start, shared ? end->buckets : start->buckets, throw);
    narrow(end, end->buckets, throw);
    return PARLOR_OK;
}

parlor_status ranking_total(void **memory, pool_throw *throw, dice_window window, int64_t *total) {
    ranking *cuts = *memory = *memory ? *memory : malloc(sizeof *cuts);
    if (!cuts) {
        return PARLOR_NO_MEMORY;
    }
    dice_budget *budget = throw->budget;
    const pool_throw unthrown = *throw;
    const uint64_t dice_left = budget->dice_left;
    open_cut(&cuts->start, throw, window.start);
    open_cut(&cuts->end, throw, window.end);
    do {
        *throw = unthrown;
        budget->dice_left = dice_left; /* rerolls are paid for once, however often replayed */
        parlor_status status = make_pass(&cuts->start, &cuts->end, throw);
        if (status != PARLOR_OK) {
            return status;
        }
    } while (cuts->start.wanted > 0 || cuts->end.wanted > 0);
    *total = cuts->end.taken - cuts->start.taken;
    return PARLOR_OK;
}

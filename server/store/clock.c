#include "store/clock.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"

#define LARGEST_STEP MINUTE
#define TIME_TO_BELIEVE (10 * MINUTE)

int64_t clock_guard_read(clock_guard *guard, int64_t reading, int64_t steady) {
    int64_t offset = reading - steady;
    int64_t believed = guard->believed_offset;
    int64_t step = believed ? offset - believed : 0;
    if (llabs(step) > LARGEST_STEP) {
        if (!guard->doubted_since || llabs(offset - guard->doubted_offset) > LARGEST_STEP) {
            guard->doubted_offset = offset;
            guard->doubted_since = steady;
            log_error("clock_jumped", json_pack("{sI}", "seconds", (json_int_t)(step / SECOND)));
        }
        int64_t since = guard->doubted_since;
        if (!since || steady - since < TIME_TO_BELIEVE) {
            return steady + believed;
        }
        if (step > 0) {
            guard->has_jumped = true;
        }
    }
    /* Written only on a change, so that threads do not fight over the cache line. */
    if (!believed || llabs(step) > SECOND || guard->doubted_since) {
        guard->believed_offset = offset;
        guard->doubted_since = 0;
    }
    return reading;
}

bool clock_guard_take_jump(clock_guard *guard) {
    return atomic_exchange(&guard->has_jumped, false);
}

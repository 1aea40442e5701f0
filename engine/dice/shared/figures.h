/* What both languages do with the figures of their work. */
#pragma once

#include <math.h>
#include <stdint.h>

/* To follow a count of outcomes that is past the limit, which is its argument. */
#define TOO_MANY_OUTCOMES                                                                          \
    " different outcomes, and the limit is %zu. Use smaller dice, or gather the outcomes with a "  \
    "division or a comparison."

/* An estimate of work as callers get it. */
static inline uint64_t dice_saturated(double figure) {
    return figure < 0x1p64 ? (uint64_t)ceil(figure) : UINT64_MAX;
}

/* A hash, best in its upper bits. It mixes twice: outcomes often step evenly, and some steps would
 * pile up under a single multiplication. */
static inline uint64_t dice_scatter(uint64_t value) {
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    uint64_t mixed = value * golden;
    return (mixed ^ mixed >> 32) * golden;
}

/* At best the first guess is right for one candidate and tells the others apart: 2n - 1 guesses for
 * a group of n. `excess_at` holds what good play takes beyond that. */
#include "cards/house/splitter.h"

enum { KNOTS = 12, EXCESS_PER_DOUBLING = 180 };

/* The excess for each candidate, by the size of a hand, in groups of 1, 2, 4, 8 and so on. These
 * are smoothed means over the groups met in play. */
static const uint16_t excess_at[MAX_CARDS][KNOTS] = {
    {0, 0, 200, 500, 850, 1200, 1500, 1700, 1900, 2100, 2300, 2500},
    {0, 0, 50, 130, 270, 440, 630, 830, 1050, 1270, 1490, 1700},
    {0, 0, 80, 140, 225, 350, 510, 670, 840, 1020, 1200, 1380},
    {0, 0, 95, 160, 230, 350, 510, 670, 790, 910, 1050, 1220},
    {0, 0, 100, 200, 280, 380, 520, 690, 860, 980, 1070, 1170},
};

static uint64_t excess(int size, int doublings) {
    int knot = doublings < KNOTS ? doublings : KNOTS - 1;
    return excess_at[size - 1][knot] + (uint64_t)(doublings - knot) * EXCESS_PER_DOUBLING;
}

uint64_t estimate_guesses(int size, size_t count) {
    int doublings = 0;
    size_t power = 1;
    for (; 2 * power <= count; power *= 2) {
        doublings++;
    }
    uint64_t below = excess(size, doublings);
    uint64_t rise = excess(size, doublings + 1) - below;
    return (2 * count - 1) * ONE_GUESS + count * below + count * (count - power) * rise / power;
}

#include "garden/solver/scatter.h"

enum { FEATURES = PARLOR_SQUARE_KINDS - FIRST_FEATURE, WATER_SHARES = FEATURES / 6 };

parlor_square scatter_piece(parlor_random *random) {
    uint32_t drawn = parlor_random_below(random, FEATURES + WATER_SHARES);
    return (parlor_square)(drawn < FEATURES ? FIRST_FEATURE + drawn : WATER_SQUARE);
}

/* Puts a piece on a square chosen evenly from the first `last` + 1, of which `last` is empty, and
 * moves what was there to `last`. Done for the last few squares in turn, this is Floyd's sample. */
static void place(parlor_garden *garden, unsigned last, parlor_square piece,
                  parlor_random *random) {
    uint32_t square = parlor_random_below(random, last + 1);
    garden->squares[last] = garden->squares[square];
    garden->squares[square] = piece;
}

parlor_garden scatter_typical(parlor_random *random) {
    parlor_garden garden = {0};
    unsigned pieces =
        TYPICAL_FEWEST + parlor_random_below(random, TYPICAL_MOST - TYPICAL_FEWEST + 1);
    for (unsigned last = PARLOR_GARDEN_SQUARES - pieces; last < PARLOR_GARDEN_SQUARES; last++) {
        place(&garden, last, scatter_piece(random), random);
    }
    return garden;
}

parlor_garden scatter_wild(parlor_random *random) {
    parlor_square palette[8] = {0};
    unsigned kinds = 1 + parlor_random_below(random, sizeof palette);
    for (unsigned i = 0; i < kinds; i++) {
        palette[i] = scatter_piece(random);
    }
    parlor_garden garden = {0};
    unsigned pieces = parlor_random_below(random, PARLOR_GARDEN_SQUARES + 1);
    for (unsigned last = PARLOR_GARDEN_SQUARES - pieces; last < PARLOR_GARDEN_SQUARES; last++) {
        place(&garden, last, palette[parlor_random_below(random, kinds)], random);
    }
    return garden;
}

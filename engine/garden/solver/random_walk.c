#include "garden/solver/goal.h"

#include "garden/solver/scatter.h"

static void swap_squares(parlor_garden *garden, unsigned a, unsigned b) {
    parlor_square kept = garden->squares[a];
    garden->squares[a] = garden->squares[b];
    garden->squares[b] = kept;
}

/* Moving whole lines gets past rules that no single piece can move under. */
static void swap_lines(parlor_garden *garden, bool rows, unsigned a, unsigned b) {
    unsigned across = rows ? PARLOR_GARDEN_SIDE : 1;
    unsigned along = rows ? 1 : PARLOR_GARDEN_SIDE;
    for (unsigned i = 0; i < PARLOR_GARDEN_SIDE; i++) {
        swap_squares(garden, a * across + i * along, b * across + i * along);
    }
}

/* Gives a feature another's size, colour or type, which leaves the counts of the rest alone. */
static parlor_square restyled(parlor_square square, parlor_square model, aspect which) {
    if (square < FIRST_FEATURE || model < FIRST_FEATURE) {
        return model;
    }
    property properties[ASPECTS];
    for (aspect each = 0; each < ASPECTS; each++) {
        properties[each] = square_property(each == which ? model : square, each);
    }
    return square_with(properties);
}

static void change(parlor_garden *garden, parlor_random *random) {
    unsigned a = parlor_random_below(random, PARLOR_GARDEN_SQUARES);
    unsigned b = parlor_random_below(random, PARLOR_GARDEN_SQUARES);
    bool rows = b >= PARLOR_GARDEN_SQUARES / 2;
    switch (parlor_random_below(random, 10)) {
    case 0:
        swap_lines(garden, rows, a % PARLOR_GARDEN_SIDE, b % PARLOR_GARDEN_SIDE);
        break;
    case 1: /* a mirror image */
        swap_lines(garden, rows, 0, 3);
        swap_lines(garden, rows, 1, 2);
        break;
    case 2:
    case 3:
        swap_squares(garden, a, b);
        break;
    case 4:
    case 5:
        garden->squares[a] = EMPTY_SQUARE;
        break;
    case 6:
        garden->squares[a] = scatter_piece(random);
        break;
    default:
        garden->squares[a] = restyled(garden->squares[a], scatter_piece(random), b % ASPECTS);
    }
}

void walk_randomly(parlor_garden *garden, const goal *aim, unsigned fewest, unsigned most,
                   unsigned steps, parlor_random *random) {
    for (unsigned i = 0; i < steps; i++) {
        parlor_garden changed = *garden;
        change(&changed, random);
        board squares = board_of(&changed);
        unsigned pieces = board_pieces(&squares);
        if (pieces >= fewest && pieces <= most && goal_is_met(aim, &squares)) {
            *garden = changed;
        }
    }
}

/* A parity is a sum, modulo 2, of "square s is of kind k", so the identities among parities are the
 * linear dependencies among those sums. Gaussian elimination finds in microseconds what a SAT
 * solver needs thousands of conflicts for. */
#include "garden/solver/parity.h"

typedef struct row {
    uint32_t kinds[PARLOR_GARDEN_SQUARES]; /* on each square, a bit for each kind that counts */
    uint64_t sources;                      /* the things that were added up to make it */
} row;

/* Every place has an even number of squares, so its empty ones are as odd as its pieces. */
static row row_of(thing counted) {
    property_set words = thing_words(counted) == 1U << EMPTY ? 1U << PIECE : thing_words(counted);
    uint32_t kinds = 0;
    for (unsigned kind = WATER_SQUARE; kind < PARLOR_SQUARE_KINDS; kind++) {
        property_set had = square_properties((parlor_square)kind) | 1U << PIECE |
                           (kind >= FIRST_FEATURE ? 1U << FEATURE : 0);
        kinds |= words & ~had ? 0 : 1U << kind;
    }
    row made = {0};
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        made.kinds[square] = place_squares(thing_place(counted)) >> square & 1 ? kinds : 0;
    }
    return made;
}

static unsigned first_square(const row *sum) {
    unsigned square = 0;
    while (square < PARLOR_GARDEN_SQUARES && !sum->kinds[square]) {
        square++;
    }
    return square;
}

/* Clears from `sum` the first term of `pivot`. */
static void eliminate(row *sum, const row *pivot) {
    unsigned square = first_square(pivot);
    if (sum->kinds[square] & pivot->kinds[square] & -pivot->kinds[square]) {
        for (; square < PARLOR_GARDEN_SQUARES; square++) {
            sum->kinds[square] ^= pivot->kinds[square];
        }
        sum->sources ^= pivot->sources;
    }
}

void require_parities_agree(sat *problem, const thing *things, const literal *odd, unsigned count) {
    row pivots[MOST_PARITIES];
    unsigned rank = 0;
    for (unsigned i = 0; i < count; i++) {
        row sum = row_of(things[i]);
        sum.sources = UINT64_C(1) << i;
        for (unsigned j = 0; j < rank; j++) {
            eliminate(&sum, &pivots[j]);
        }
        if (first_square(&sum) < PARLOR_GARDEN_SQUARES) {
            pivots[rank++] = sum;
            continue;
        }
        literal terms[MOST_PARITIES];
        unsigned used = 0;
        for (uint64_t rest = sum.sources; rest; rest &= rest - 1) {
            terms[used++] = odd[__builtin_ctzll(rest)];
        }
        literal even = -sat_odd(problem, terms, used);
        sat_require_any(problem, &even, 1);
    }
}

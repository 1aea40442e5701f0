/* How many there are of each thing, as one unary number in the SAT solver. Counts, comparisons and
 * parity are all read from it. A counter is free until it is tied to the squares.
 *
 * A solver cannot add, so it must be told what follows from the squares anyway: that within a place
 * the sizes, the colours and the types of a description each total it, and that a description's
 * places do. Without that it refutes 17 pieces on 16 squares case by case. */
#pragma once

#include "garden/solver/square_literals.h"

/* Feature and the 47 descriptions of one, Water, and Empty. Piece is what is not Empty. */
enum { COUNTED_DESCRIPTIONS = 50 };

typedef struct counter {
    thing counted;
    uint8_t sums; /* a bit for each way of splitting it that the solver has been told of */
    bool is_related;
    unary number;
} counter;

/* Start from {problem}, with the rest zero. */
typedef struct counters {
    sat *problem;
    square_literals *squares;
    unsigned count;
    counter all[COUNTED_DESCRIPTIONS * PLACES];
} counters;

unary counter_for(counters *counts, thing counted);
bool counter_exists(const counters *counts, thing counted);

/* Ties every counter to the squares, and those that are made later. */
void counters_tie(counters *counts, square_literals *squares);

/* Adds the sums that lead from each counter up to all the pieces. That makes more counters, for
 * their siblings, so a second call adds more. */
void counters_add_sums(counters *counts);

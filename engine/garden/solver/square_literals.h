/* A garden as variables of the SAT solver, and the things on it. Each literal is made once. */
#pragma once

#include "garden/rule/rule.h"
#include "garden/solver/sat.h"

/* Room for each description on each square, and for both sides of each case of each relation. */
enum { MEMO_SLOTS = 4096 };

typedef struct square_literals {
    sat *problem; /* NULL until the squares are added */
    literal has[PROPERTIES][PARLOR_GARDEN_SQUARES];
    struct {
        uint32_t key;
        literal meaning;
    } memo[MEMO_SLOTS];
} square_literals;

/* Adds the squares to a problem. `garden` is all zeros until then. */
void squares_add(square_literals *garden, sat *problem);

/* That at least one of the squares in a bitboard has all of the words. */
literal squares_any(square_literals *garden, property_set words, unsigned squares);

/* That a relation holds, whatever its negations. */
literal squares_relation(square_literals *garden, const rule_node *relation);

/* Requires that the garden is not this one. */
void squares_exclude(square_literals *garden, const parlor_garden *excluded);

/* After SAT_FOUND. */
parlor_garden squares_read(const square_literals *garden);

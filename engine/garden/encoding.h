/* "Which garden makes this term hold?", put to the SAT solver.
 *
 * Writing clauses costs more than solving most of these questions, so they are added in three
 * layers, each only if the last left the question open:
 *
 *   logic    the formula over free atoms, and a few facts about them. Can only prove "none".
 *   squares  the garden itself, and what each atom means on it. This is the whole question.
 *   sums     that the sizes, the colours and the types each total the features. Redundant, but
 *            without it the solver must refute 17 pieces on 16 squares case by case. */
#pragma once

#include "garden/formula.h"
#include "garden/sat.h"

typedef enum encoding_layer { LAYER_LOGIC, LAYER_SQUARES, LAYER_SUMS } encoding_layer;

/* A literal that is 0, like a number whose `most` is 0, has not been needed yet. */
typedef struct encoding {
    sat problem;
    const formula *graph;
    encoding_layer layer;
    literal gates[FORMULA_MOST_GATES];
    literal has[PROPERTIES][PARLOR_GARDEN_SQUARES];
    literal touches[PROPERTIES][PARLOR_GARDEN_SQUARES];
    literal in_line[PROPERTIES][2][PARLOR_GARDEN_SIDE]; /* in each column, then each row */
    unary counts[PROPERTIES];
} encoding;

/* The encoding must not move, and the formula must last, until it is closed. */
void encoding_open(encoding *question, const formula *graph, term wanted, uint32_t conflicts);
void encoding_close(encoding *question);

/* What the garden may be, for one call. `leaning` is a term of the formula that must hold too. */
typedef struct wish {
    unsigned fewest_pieces;
    unsigned most_pieces;
    term leaning;
} wish;

#define ANY_GARDEN ((wish){0, PARLOR_GARDEN_SQUARES, TERM_TRUE})

/* Gives up after `limit` conflicts, which may be SAT_NO_LIMIT. */
sat_answer encoding_solve(encoding *question, wish wanted, int64_t limit, parlor_garden *garden);

/* Rules a garden out of all later answers. */
void encoding_exclude(encoding *question, const parlor_garden *garden);

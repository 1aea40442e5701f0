/* "Which garden makes this term hold?", put to the SAT solver.
 *
 * Writing clauses costs more than solving most of these questions, so they are added in layers,
 * each only if the last left the question open:
 *
 *   logic      the formula over free conditions, and a few facts about them. Can only prove "none".
 *   squares    the garden itself, and what each condition means on it. This is the whole question.
 *   sums       the redundant sums of counters.h, above the things that the question counts.
 *   more sums  the same above those things' siblings, which few questions need. */
#pragma once

#include "garden/solver/counters.h"
#include "garden/solver/formula.h"

typedef enum encoding_layer {
    LAYER_LOGIC,
    LAYER_SQUARES,
    LAYER_SUMS,
    LAYER_MORE_SUMS,
} encoding_layer;

typedef struct encoding {
    sat problem;
    const formula *graph;
    encoding_layer layer;
    literal gates[FORMULA_MOST_GATES]; /* 0 for those that the question does not depend on */
    square_literals squares;
    counters counts;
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

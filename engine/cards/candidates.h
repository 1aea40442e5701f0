/* Finding the hands that fit a history, without a list of all hands. */
#pragma once

#include "cards/kernel.h"

typedef struct position {
    int size; /* of a hand */
    const parlor_clue *history;
    size_t length;
} position;

/* Whether the size, the length and each guess are ones that a game can have. */
parlor_status position_check(const position *at, parlor_error *error);

typedef void candidate_visitor(parlor_hand candidate, void *context);

/* Visits each candidate of a checked position once, in no useful order. Allocates nothing. */
void candidates_visit(const card_kernel *kernel, const position *at, candidate_visitor *visit,
                      void *context);

/* Fails with PARLOR_IMPOSSIBLE_FEEDBACK, naming the clue that left a position no candidate. */
parlor_status candidates_explain_none(const position *at, parlor_error *error);

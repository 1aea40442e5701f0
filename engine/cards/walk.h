/* Playing any strategy against every answer at once, by walking its tree: the answers that have
 * given the same feedback so far share one position, which is decided once.
 *
 * All the hands lie in one array. A position is a stretch of it, which its guess sorts in place
 * into the stretches of the positions that follow:
 *
 *     |                     the opening                     |
 *     |   (0,0,0,0,0)   |        (0,0,0,0,1)        |  ...  |
 *     |  |     |     |  |
 *
 * So a walk takes ten bytes for each hand however deep the tree goes, and handles a hand once for
 * each guess of its game. */
#pragma once

#include "cards/kernel.h"

typedef struct walk_plan {
    int size;                     /* of a hand, from 1 to 5 */
    parlor_cards_chooser *choose; /* for each position with two candidates or more */
    parlor_cards_visitor *visit;  /* for each game as it ends; may be NULL */
    void *context;                /* for both */
} walk_plan;

/* Fails as parlor_cards_score_chooser() does, or with PARLOR_CANCELLED if the visitor stops it. */
parlor_status walk_strategy(const walk_plan *plan, parlor_error *error);

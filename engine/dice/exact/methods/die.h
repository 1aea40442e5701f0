/* One die of a pool, after the clauses that act on each.
 *
 * A reroll has a closed form whatever its limit. An explosion takes a turn for each added roll. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"
#include "language/tree.h"

/* Here `values` holds the value of each operand of the pool, by node. */

/* False, with `work` stopped, if an unlimited clause matches every face. */
bool die_always_ends(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                     meter *work);

/* Of a die that always ends, with an explosion's rolls added to it. An unlimited one has a cut-off.
 * The weights are in lowest terms. */
odds odds_of_die(const dice_tree *tree, const dice_pool *pool, const int32_t *values, meter *work);

/* A die that explodes separately. */
typedef struct chain_odds {
    /* First rolls that explode, and that do not; then added rolls likewise, unless there was no
     * reroll to make them differ. Each total is of its own weights. */
    odds rolls[4];
    fmpz first_total;
    bool was_rerolled;
    ulong faces;      /* the total of an added roll */
    ulong last_faces; /* if the limit is a cut-off, the total of the roll there; otherwise 0 */
    int32_t limit;    /* of added rolls; 0 if none is ever made */
} chain_odds;

chain_odds odds_of_chain(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                         meter *work);

/* How often a weight differs from that of the cell before, counting the two ends. */
double odds_edges(const odds *die, uint64_t stride);

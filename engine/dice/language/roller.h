/* One roll while it is being made, and the rolling of a dice term's own dice. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

/* A term, and the memory that it points into. */
typedef struct rolled_term {
    parlor_term term;
    parlor_die *dice;
    int32_t *parts;
} rolled_term;

typedef struct roller {
    const dice_tree *tree;
    int32_t *values; /* one for each node */
    parlor_random random;
    uint64_t budget;
    uint64_t consumed;
    parlor_shortfall *shortfall;
    parlor_error *error;
} roller;

/* Takes dice from the budget, or fails at `node`. */
parlor_status roller_charge(roller *roll, const dice_node *node, uint64_t dice);

/* Each gives `out` its dice, all kept but those that were rerolled. The caller frees what `out`
 * holds even if they fail. */
parlor_status roller_toss_dice(roller *roll, const dice_node *node, rolled_term *out);
parlor_status roller_draw_cards(roller *roll, const dice_node *node, rolled_term *out);
parlor_status roller_draw_range(roller *roll, const dice_node *node, rolled_term *out);

/* Gives `out` room for so many dice, and none yet. */
parlor_status roller_make_room(roller *roll, rolled_term *out, size_t dice);

static inline void roller_add_die(rolled_term *out, int32_t value) {
    out->dice[out->term.die_count++] = (parlor_die){value, PARLOR_DIE_KEPT, .rolled = value};
}

/* Marks the dice that the pool's clauses drop, and gives the term its total. */
parlor_status roller_score(roller *roll, const dice_pool *pool, rolled_term *out);

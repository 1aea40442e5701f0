/* Rolling one dice term or range, and keeping every die for the record. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

typedef struct roller {
    const dice_tree *tree;
    int32_t *values; /* one for each node */
    parlor_random random;
    uint64_t budget;
    uint64_t consumed;
    parlor_shortfall *shortfall;
    parlor_error *error;
} roller;

/* A term, and the memory that it points into. */
typedef struct rolled_term {
    parlor_term term;
    char *label;
    parlor_die *dice;
    int32_t *parts;
} rolled_term;

/* These fill in the term's total and dice. The caller frees what `out` holds even if they fail. */
parlor_status dice_roll_pool(roller *roll, const dice_node *node, rolled_term *out);
parlor_status dice_roll_range(roller *roll, const dice_node *node, rolled_term *out);

/* Gathers dice, in any order, into a list of sets. Its memory grows with the different values, and
 * not with the dice. Start from {list, most}, with the list emptied. */
#pragma once

#include "language/sets.h"

typedef struct set_gatherer {
    dice_set_list *list;
    size_t most; /* sets */
    uint64_t dice;
    bool is_unsorted;
    parlor_status status; /* once it is not PARLOR_OK, dice are ignored */
} set_gatherer;

void gather_dice(set_gatherer *self, int32_t value, uint32_t count);

/* Puts the list in order, and ranks it. Fails with PARLOR_NO_MEMORY, or with PARLOR_TOO_COSTLY if
 * there were too many sets or dice. */
parlor_status gather_finish(set_gatherer *self);

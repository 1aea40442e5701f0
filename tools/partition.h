/* The groups that a guess leaves, for a search to play out one by one. */
#pragma once

#include "cards/house/splitter.h"

typedef struct hand_group {
    feedback_code code;
    size_t count;
    const parlor_hand *hands; /* in the order that they were loaded in */
} hand_group;

typedef struct partition {
    bool wins; /* whether the guess is a candidate */
    size_t count;
    hand_group groups[]; /* the other candidates, in order of code */
} partition;

/* Loads the candidates, and gives one block for the caller to free, with its own copy of them. */
partition *partition_by(splitter *split, const hand_group *candidates, parlor_hand guess);

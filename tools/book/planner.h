/* Choosing a guess by playing the most promising ones out to the end.
 *
 * A total is the guesses over all of a position's candidates, counted in ONE_GUESS. A
 * plan whose games do not all end in time has a total of TOO_LONG or more. */
#pragma once

#include "partition.h"

#define TOO_LONG ((uint64_t)1 << 40)

typedef struct effort effort;

/* The leading `entrants` are played out against every candidate, each later guess being chosen
 * with the effort `below`, and ranked again by their totals. If `below` is NULL they are ranked by
 * an estimate that looks one guess further, among the candidates alone. */
typedef struct heat {
    size_t entrants;
    const effort *below;
} heat;

/* A shortlist of `width` guesses runs in up to four heats, each smaller and more careful. */
struct effort {
    size_t width;
    heat heats[4];
};

typedef struct planner planner;

planner *planner_new(int size);
void planner_free(planner *state);

/* The best guess found for candidates in lexicographic deck order, when every game must end within
 * `left` more guesses. */
parlor_hand plan_guess(planner *state, const hand_group *candidates, int left, const effort *care);

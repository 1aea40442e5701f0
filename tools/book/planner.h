/* Choosing a guess by playing the most promising ones out to the end. */
#pragma once

#include "cards/splitter.h"

typedef struct effort effort;

/* The leading `entrants` are played out against every candidate, each later guess being chosen
 * with the effort `below`, and ranked again by the guesses that this took. */
typedef struct heat {
    size_t entrants;
    const effort *below;
} heat;

/* A shortlist of `width` guesses runs in up to three heats, each smaller and more careful. */
struct effort {
    size_t width;
    heat heats[3];
};

/* Plays just as the live search does. */
extern const effort live_effort;

/* The hands are in lexicographic deck order, and the splitter weighs by estimate_guesses(). */
parlor_hand plan_guess(splitter *split, const hand_group *candidates, const effort *care);

/* The guesses over all the candidates, if every one is planned with this effort. */
size_t plan_total(splitter *split, const hand_group *candidates, const effort *care);

/* Looking one step ahead for good guesses, among all hands but without trying them all.
 *
 * Hands that differ in one card split the candidates much alike. So the search keeps a shortlist,
 * which starts from the candidates themselves, and tries the neighbours of the best entry not yet
 * explored until none is left. Its work is bounded by a count of guesses, never by a clock. */
#pragma once

#include "cards/house/splitter.h"

typedef struct rated_guess {
    parlor_hand guess;
    uint64_t score; /* the estimate for the guesses after this one */
    uint64_t fingerprint;
    bool explored;
} rated_guess;

/* Writes up to `width` guesses, best first and no two of them alike, and returns how many. The
 * splitter holds the candidates, and weighs groups by estimate_guesses(). */
size_t search_guesses(splitter *split, size_t width, rated_guess *shortlist);

/* Whether a first entry is known to be unbeatable, in which case its score is exact. It is so when
 * it leaves no more than one guess for each candidate: only a candidate that tells all the others
 * apart leaves fewer, and the search looks for those first. */
static inline bool search_is_settled(const rated_guess *first, size_t candidates) {
    return first->score <= candidates * ONE_GUESS;
}

/* The width that `best` searches with when it is off the book. */
enum { LIVE_WIDTH = 8 };

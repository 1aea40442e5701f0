/* How a guess splits a set of candidates into groups, by the feedback that each would give. Every
 * strategy and search is built on this. Trying a guess takes a few cycles a candidate. */
#pragma once

#include "cards/kernel.h"

/* What a strategy dislikes about a group of `count` candidates, in hands of `size` cards. */
typedef uint64_t group_weight(int size, size_t count);

typedef struct splitter {
    const card_kernel *kernel;
    const parlor_hand *hands; /* the candidates, borrowed */
    hand_columns columns;     /* the same, with their size and count */
    feedback_code *codes;     /* what each gave to the last guess */
    uint32_t *labels;         /* for each: a hash that it shares only with its symmetric twins */
    bool is_labelled;

    group_weight *weigh;
    uint64_t *weights; /* by count, remembered below `weights_known` */
    size_t weights_known;
    uint32_t tally[FEEDBACK_CODES]; /* zeros between calls */
} splitter;

/* Has room for `capacity` candidates. NULL if memory ran out. */
splitter *splitter_new(const card_kernel *kernel, int size, size_t capacity, group_weight *weigh);
void splitter_free(splitter *split);

void splitter_load(splitter *split, const parlor_hand *hands, size_t count);

/* Fills in `codes`, and `tally` for the caller to zero again. The guess itself is left out of the
 * tally; returns whether it is a candidate. */
bool splitter_tally(splitter *split, parlor_hand guess);

/* The sum of the weights of the groups that a guess leaves. The guess itself is in none. */
uint64_t splitter_score(splitter *split, parlor_hand guess);

/* A hash of the groups that the last guess made. Two guesses have the same if they make the same
 * groups, or would after a swap of suits that the candidates cannot tell apart. */
uint64_t splitter_fingerprint(splitter *split);

/* estimate.c: how many guesses a group of candidates will take in all, judged by its size alone. */

/* Estimates are whole numbers, of which this many make a guess. */
enum { ONE_GUESS = 1024 };

/* Exact for groups of one and two. Splitting a group always lowers the sum of the estimates. */
group_weight estimate_guesses;

/* Every hand is considered as a guess in every position. One is passed over only when a lower bound
 * on its total reaches the best total known, or when it is another opening with the suits renamed.
 * Nothing here rests on the estimates or the search that the book was made with. */
#include "proof.h"

#include "need.h"
#include "partition.h"

typedef struct prover {
    splitter *split; /* weighs by bound_by_count() */
    hand_group all;
} prover;

typedef struct option {
    parlor_hand guess;
    size_t bound;
} option;

/* No guess leaves more groups than there are kinds of feedback. */
static size_t kinds_of_feedback(int size) {
    size_t kinds = 0;
    for (int code = 0; code < feedback_full_marks(size); code++) {
        kinds += !feedback_contradiction(feedback_decode((feedback_code)code), size);
    }
    return kinds;
}

/* The first guess can be right for one candidate, the second for one in each group, and so on. */
static uint64_t bound_by_count(int size, size_t count) {
    size_t groups = kinds_of_feedback(size);
    uint64_t total = 0;
    for (size_t solved = 1; count > 0; solved *= groups) {
        total += count;
        count -= solved < count ? solved : count;
    }
    return total;
}

/* For the loaded candidates, if they start with this guess. */
static size_t bound_after(splitter *split, parlor_hand guess) {
    return split->columns.count + splitter_score(split, guess);
}

/* For the candidates, if they start with one of these guesses. Leaves them loaded. */
static size_t bound_among(splitter *split, const hand_group *candidates,
                          const hand_group *guesses) {
    splitter_load(split, candidates->hands, candidates->count);
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < guesses->count; i++) {
        size_t bound = bound_after(split, guesses->hands[i]);
        least = bound < least ? bound : least;
    }
    return least;
}

static size_t fewest(const prover *state, const hand_group *candidates, size_t limit);

/* As fewest(), among the strategies that start with this guess. */
static size_t fewest_after(const prover *state, const hand_group *candidates, parlor_hand guess,
                           size_t limit) {
    partition *parts = partition_by(state->split, candidates, guess);
    size_t *bounds = need(calloc(parts->count + 1, sizeof *bounds));
    size_t total = candidates->count;
    for (size_t i = 0; i < parts->count; i++) {
        /* The groups of an opening are large enough to be worth a closer bound. */
        const hand_group *group = &parts->groups[i];
        bounds[i] = candidates == &state->all ? bound_among(state->split, group, &state->all)
                                              : state->split->weights[group->count];
        total += bounds[i];
    }
    for (size_t i = 0; i < parts->count && total < limit; i++) {
        size_t others = total - bounds[i];
        total = others + fewest(state, &parts->groups[i], limit - others);
    }
    free(bounds);
    free(parts);
    return total < limit ? total : limit;
}

static int compare_options(const void *first, const void *second) {
    const option *a = first;
    const option *b = second;
    return (a->bound > b->bound) - (a->bound < b->bound);
}

/* The fewest guesses over all the candidates, or `limit` if that is less. */
static size_t fewest(const prover *state, const hand_group *candidates, size_t limit) {
    /* A guess that is not a candidate takes at least two for each, and a bound this low comes from
     * groups of one and two, for which it is exact. */
    size_t quick = bound_among(state->split, candidates, candidates);
    if (quick <= 2 * candidates->count) {
        return quick < limit ? quick : limit;
    }
    option *options = need(malloc(state->all.count * sizeof *options));
    size_t count = 0;
    for (size_t i = 0; i < state->all.count; i++) {
        parlor_hand guess = state->all.hands[i];
        options[count] = (option){guess, bound_after(state->split, guess)};
        count += options[count].bound < limit;
    }
    qsort(options, count, sizeof *options, compare_options);
    for (size_t i = 0; i < count && options[i].bound < limit; i++) {
        limit = fewest_after(state, candidates, options[i].guess, limit);
    }
    free(options);
    return limit;
}

/* Renaming the suits can sort any hand's holdings, read as numbers, into descending order. */
static bool has_sorted_suits(parlor_hand hand) {
    for (int suit = 1; suit < SUITS; suit++) {
        if (hand_holding(hand, suit - 1) < hand_holding(hand, suit)) {
            return false;
        }
    }
    return true;
}

size_t prove_fewest_guesses(int size, size_t limit) {
    parlor_hand *hands = need(hands_list_all(size));
    size_t count = hands_possible(size);
    prover state = {need(splitter_new(fastest_card_kernel(), size, count, bound_by_count)),
                    {.count = count, .hands = hands}};
    for (size_t i = 0; i < count; i++) {
        if (has_sorted_suits(hands[i])) {
            limit = fewest_after(&state, &state.all, hands[i], limit);
        }
    }
    splitter_free(state.split);
    free(hands);
    return limit;
}

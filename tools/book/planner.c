#include "planner.h"

#include "cards/house/search.h"
#include "common/array.h"
#include "need.h"

enum { MANY_CANDIDATES = 10000, GLANCED_AT = 32, MEMO_SLOTS = 1 << 22 };

/* Guesses that are alike leave many of the same groups, so totals are remembered. A slot that is
 * overwritten costs time, and changes no result. */
typedef struct memo_slot {
    uint64_t hash; /* of the candidates and the guesses left */
    const effort *care;
    uint64_t total;
} memo_slot;

struct planner {
    splitter *split;  /* weighs groups by estimate_guesses() */
    splitter *strict; /* by weigh_strictly() */
    memo_slot *memo;
};

/* For a position where the usual effort finds nothing that ends in time. */
static const effort rescue = {64, {{64, &rescue}}};

/* By this weight the search is settled only by a guess that tells all the candidates apart. */
static uint64_t weigh_strictly(int size, size_t count) {
    (void)size;
    return count * count * ONE_GUESS;
}

planner *planner_new(int size) {
    planner *state = need(malloc(sizeof *state));
    const card_kernel *kernel = fastest_card_kernel();
    state->split = need(splitter_new(kernel, size, hands_possible(size), estimate_guesses));
    state->strict = need(splitter_new(kernel, size, hands_possible(size), weigh_strictly));
    state->memo = need(calloc(MEMO_SLOTS, sizeof *state->memo));
    return state;
}

void planner_free(planner *state) {
    splitter_free(state->split);
    splitter_free(state->strict);
    free(state->memo);
    free(state);
}

static rated_guess plan(planner *state, const hand_group *candidates, int left, const effort *care);

static uint64_t plan_total(planner *state, const hand_group *candidates, int left,
                           const effort *care) {
    uint64_t hash = (uint64_t)left;
    for (size_t i = 0; i < candidates->count; i++) {
        hash = scramble(hash + candidates->hands[i].cards);
    }
    memo_slot *slot = &state->memo[(hash + care->width) % MEMO_SLOTS];
    if (slot->hash != hash || slot->care != care) {
        uint64_t total = plan(state, candidates, left, care).score;
        *slot = (memo_slot){hash, care, total};
    }
    return slot->total;
}

/* What is known of a group's total without a search. */
typedef struct outlook {
    uint64_t least;
    uint64_t likely;
    bool is_exact;
} outlook;

/* Only a candidate that tells the others apart takes fewer than two guesses for each. */
static outlook glance(splitter *split, const hand_group *group, int left) {
    uint64_t count = group->count;
    uint64_t perfect = (2 * count - 1) * ONE_GUESS;
    if (left < (count == 1 ? 1 : 2)) {
        return (outlook){TOO_LONG, TOO_LONG, true};
    }
    if (count <= 2) {
        return (outlook){perfect, perfect, true};
    }
    splitter_load(split, group->hands, count);
    size_t tries = count < GLANCED_AT ? count : GLANCED_AT;
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < tries && best > perfect; i++) {
        uint64_t total = count * ONE_GUESS + splitter_score(split, group->hands[i * count / tries]);
        best = total < best ? total : best;
    }
    if (tries < count) {
        return (outlook){perfect, best};
    }
    uint64_t next_best = perfect + ONE_GUESS;
    if (best == perfect || (best == next_best && left > 2)) {
        return (outlook){best, best, true};
    }
    return (outlook){next_best, (best + split->weights[count]) / 2};
}

/* The total that starts with this guess. Gives up on reaching `limit`. */
static uint64_t play_out(planner *state, const hand_group *candidates, int left, parlor_hand guess,
                         const effort *below, uint64_t limit) {
    partition *parts = partition_by(state->split, candidates, guess);
    outlook *outlooks = need(malloc((parts->count + 1) * sizeof *outlooks));
    uint64_t total = candidates->count * ONE_GUESS;
    for (size_t i = 0; i < parts->count; i++) {
        outlooks[i] = glance(state->split, &parts->groups[i], left - 1);
        total += below ? outlooks[i].least : outlooks[i].likely;
    }
    for (size_t i = 0; below && i < parts->count && total < limit; i++) {
        if (!outlooks[i].is_exact) {
            total += plan_total(state, &parts->groups[i], left - 1, below) - outlooks[i].least;
        }
    }
    free(outlooks);
    free(parts);
    return total;
}

/* Leaves the first `places` entrants in order, with their totals as scores. Ties keep their order,
 * so an entrant that cannot beat the last of those places need not be played to the end. */
static void run_heat(planner *state, const hand_group *candidates, int left, heat rules,
                     size_t places, rated_guess *list) {
    for (size_t i = 0; i < rules.entrants; i++) {
        rated_guess entrant = list[i];
        uint64_t limit = i < places ? TOO_LONG : list[places - 1].score;
        entrant.score = play_out(state, candidates, left, entrant.guess, rules.below, limit);
        size_t place = i;
        for (; place > 0 && list[place - 1].score > entrant.score; place--) {
            list[place] = list[place - 1];
        }
        list[place] = entrant;
    }
}

/* Among many candidates two guesses hardly ever tie unless one is the other with the ranks turned
 * upside down, and then one is enough. Returns how many are left. */
static size_t drop_mirrors(rated_guess *list, size_t count) {
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (list[i].score != list[kept - 1].score) {
            list[kept++] = list[i];
        }
    }
    return kept;
}

/* With two guesses left the first must tell all the candidates apart. */
static rated_guess plan_last_two(planner *state, const hand_group *candidates, rated_guess *list,
                                 size_t width) {
    splitter_load(state->strict, candidates->hands, candidates->count);
    search_guesses(state->strict, width, list);
    bool in_time = search_is_settled(list, candidates->count);
    return (rated_guess){list->guess,
                         in_time ? candidates->count * ONE_GUESS + list->score : TOO_LONG};
}

static rated_guess plan_by_heats(planner *state, const hand_group *candidates, int left,
                                 const effort *care, rated_guess *list) {
    splitter_load(state->split, candidates->hands, candidates->count);
    size_t listed = search_guesses(state->split, care->width, list);
    if (search_is_settled(list, candidates->count)) {
        return (rated_guess){list->guess, candidates->count * ONE_GUESS + list->score};
    }
    if (candidates->count >= MANY_CANDIDATES) {
        listed = drop_mirrors(list, listed);
    }
    const heat *end = care->heats + COUNT_OF(care->heats);
    for (const heat *now = care->heats; now < end && now->entrants; now++) {
        size_t places = now + 1 < end && now[1].entrants ? now[1].entrants : 1;
        listed = now->entrants < listed ? now->entrants : listed;
        run_heat(state, candidates, left, (heat){listed, now->below}, places, list);
    }
    return list[0];
}

/* The winner, whose score is its total. */
static rated_guess plan(planner *state, const hand_group *candidates, int left,
                        const effort *care) {
    rated_guess *list = need(malloc(care->width * sizeof *list));
    rated_guess winner = left <= 2 ? plan_last_two(state, candidates, list, care->width)
                                   : plan_by_heats(state, candidates, left, care, list);
    free(list);
    bool can_rescue = winner.score >= TOO_LONG && care != &rescue && left <= 3;
    return can_rescue ? plan(state, candidates, left, &rescue) : winner;
}

parlor_hand plan_guess(planner *state, const hand_group *candidates, int left, const effort *care) {
    return plan(state, candidates, left, care).guess;
}

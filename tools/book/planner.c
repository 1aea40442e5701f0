#include "planner.h"

#include "cards/search.h"
#include "common/array.h"
#include "need.h"

enum { MANY_CANDIDATES = 10000 };

const effort live_effort = {LIVE_WIDTH, {{1, &live_effort}}};

static size_t fewest_conceivable(const hand_group *group) {
    return 2 * group->count - 1;
}

/* The guesses over all the candidates, starting with this one. Gives up on reaching `limit`. */
static size_t play_out(splitter *split, const hand_group *candidates, parlor_hand guess,
                       const effort *below, size_t limit) {
    splitter_load(split, candidates->hands, candidates->count);
    partition *parts = need(splitter_partition(split, guess));
    size_t total = candidates->count;
    for (size_t i = 0; i < parts->count; i++) {
        total += fewest_conceivable(&parts->groups[i]);
    }
    for (size_t i = 0; i < parts->count && total < limit; i++) {
        total +=
            plan_total(split, &parts->groups[i], below) - fewest_conceivable(&parts->groups[i]);
    }
    free(parts);
    return total;
}

/* Leaves the first `places` entrants in order, with their totals as scores. Ties keep their order,
 * so an entrant that cannot beat the last of those places need not be played to the end. */
static void run_heat(splitter *split, const hand_group *candidates, const heat *rules,
                     size_t entrants, size_t places, rated_guess *list) {
    for (size_t i = 0; i < entrants; i++) {
        rated_guess entrant = list[i];
        size_t limit = i < places ? SIZE_MAX : list[places - 1].score;
        entrant.score = play_out(split, candidates, entrant.guess, rules->below, limit);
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

/* The winner, whose score is its total. */
static rated_guess plan(splitter *split, const hand_group *candidates, const effort *care) {
    rated_guess *list = need(malloc(care->width * sizeof *list));
    splitter_load(split, candidates->hands, candidates->count);
    size_t listed = search_guesses(split, care->width, list);
    if (candidates->count >= MANY_CANDIDATES) {
        listed = drop_mirrors(list, listed);
    }
    if (search_is_settled(list, candidates->count)) {
        list->score = candidates->count + list->score / ONE_GUESS;
    } else {
        const heat *end = care->heats + COUNT_OF(care->heats);
        for (const heat *now = care->heats; now < end && now->entrants; now++) {
            size_t places = now + 1 < end && now[1].entrants ? now[1].entrants : 1;
            listed = now->entrants < listed ? now->entrants : listed;
            run_heat(split, candidates, now, listed, places, list);
        }
    }
    rated_guess winner = list[0];
    free(list);
    return winner;
}

parlor_hand plan_guess(splitter *split, const hand_group *candidates, const effort *care) {
    return plan(split, candidates, care).guess;
}

size_t plan_total(splitter *split, const hand_group *candidates, const effort *care) {
    return candidates->count <= 2 ? fewest_conceivable(candidates)
                                  : plan(split, candidates, care).score;
}

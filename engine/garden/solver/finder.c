/* Each garden is the best, by selection.h, of a few candidates from the cheapest source that has
 * any:
 *
 *   1. typical gardens drawn by chance, if the survey says that the goal is common;
 *   2. a walk from the garden that the solver last gave;
 *   3. the solver, which alone can say that none is left, and then a walk from its answer.
 *
 * The solver is asked for 3 to 7 pieces, failing that for fewer, and failing that for the fewest.
 * Every garden that it gives is put before the judge. */
#include "garden/solver/finder.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "garden/solver/encoding.h"
#include "garden/solver/goal.h"
#include "garden/solver/scatter.h"
#include "garden/solver/selection.h"
#include "garden/solver/survey.h"

enum {
    CANDIDATES = 24,
    COMMON_IN_A_SHEAF = 8,
    MOST_DRAWS = 4096,
    STEPS_PER_CANDIDATE = 24,
    SETTLING_STEPS = 200,
    /* Fixed, so that which garden is chosen never depends on the caller's budget. */
    THINNING_CONFLICTS = 10000,
    LEANING_CONFLICTS = 100,
};

typedef struct finder {
    const garden_search *search;
    formula graph;
    term wanted;
    selector chooser;
    parlor_garden *taken; /* those that meet the goal but may not be given, in order */
    size_t taken_count;
    bool is_common;

    bool has_question;
    encoding *question;   /* apart, since it is large and most searches never set it */
    unsigned tried_sizes; /* bit n: no garden of n pieces is left, or it is too hard to find */
    bool has_walk;
    parlor_garden walk;
    wish walk_bounds;
} finder;

static parlor_status refuse_undecided(parlor_error *error) {
    return fail(error, PARLOR_UNDECIDED,
                "The solver reached its limit before it could settle this, so nothing was decided. "
                "Try a simpler wording, with fewer conditions or smaller counts.");
}

/* The judge has the last word: were the encoding ever wrong, nothing false would be shown. */
static sat_answer solve(encoding *question, const goal *aim, wish wanted, int64_t limit,
                        parlor_garden *garden) {
    sat_answer answer = encoding_solve(question, wanted, limit, garden);
    return answer == SAT_FOUND && !goal_is_met_by(aim, garden) ? SAT_OUT_OF_BUDGET : answer;
}

parlor_status find_any_garden(const goal *aim, uint32_t conflicts, parlor_garden *garden,
                              bool *found, parlor_error *error) {
    formula graph;
    term wanted = goal_formula(aim, &graph);
    *found = wanted != TERM_FALSE && survey_find(&graph, wanted, garden);
    if (*found || wanted == TERM_FALSE) {
        return PARLOR_OK;
    }
    encoding question;
    encoding_open(&question, &graph, wanted, conflicts);
    sat_answer answer = solve(&question, aim, ANY_GARDEN, SAT_NO_LIMIT, garden);
    encoding_close(&question);
    *found = answer == SAT_FOUND;
    return answer == SAT_OUT_OF_BUDGET ? refuse_undecided(error) : PARLOR_OK;
}

static int compare_gardens(const void *a, const void *b) {
    return memcmp(a, b, sizeof(parlor_garden));
}

static void take(finder *state, const parlor_garden *garden) {
    size_t place = state->taken_count++;
    for (; place > 0 && compare_gardens(&state->taken[place - 1], garden) > 0; place--) {
        state->taken[place] = state->taken[place - 1];
    }
    state->taken[place] = *garden;
    selector_remember(&state->chooser, garden);
    if (state->has_question) {
        encoding_exclude(state->question, garden);
    }
}

static void offer(const finder *state, const parlor_garden *garden, selection *choice) {
    if (!bsearch(garden, state->taken, state->taken_count, sizeof *garden, compare_gardens)) {
        selector_offer(&state->chooser, garden, choice);
    }
}

static void offer_draws(const finder *state, selection *choice) {
    for (unsigned i = 0; i < MOST_DRAWS && choice->offers < CANDIDATES; i++) {
        parlor_garden garden = scatter_typical(state->search->random);
        if (goal_is_met_by(&state->search->aim, &garden)) {
            offer(state, &garden, choice);
        }
    }
}

static void offer_walk(finder *state, selection *choice) {
    for (unsigned i = 0; i < CANDIDATES; i++) {
        walk_randomly(&state->walk, &state->search->aim, state->walk_bounds.fewest_pieces,
                      state->walk_bounds.most_pieces, i == 0 ? SETTLING_STEPS : STEPS_PER_CANDIDATE,
                      state->search->random);
        offer(state, &state->walk, choice);
    }
}

static unsigned pieces_in(const parlor_garden *garden) {
    board squares = board_of(garden);
    return board_pieces(&squares);
}

static wish sized(unsigned fewest, unsigned most) {
    return (wish){fewest, most, TERM_TRUE};
}

/* The sizes that are as good as `pieces`. */
static wish as_good_as(unsigned pieces) {
    return pieces < TYPICAL_FEWEST  ? sized(0, TYPICAL_FEWEST - 1)
           : pieces <= TYPICAL_MOST ? sized(TYPICAL_FEWEST, TYPICAL_MOST)
                                    : sized(pieces, pieces);
}

static unsigned size_bits(wish sizes) {
    return (2U << sizes.most_pieces) - (1U << sizes.fewest_pieces);
}

/* The best sizes that beat `pieces` and have not been tried, if there are any. */
static bool better_sizes(const finder *state, unsigned pieces, wish *better) {
    const wish in_order[] = {as_good_as(TYPICAL_MOST), as_good_as(0),
                             sized(TYPICAL_MOST + 1, pieces - 1)};
    for (size_t i = 0; i < 3 && !(size_bits(in_order[i]) >> pieces & 1); i++) {
        *better = in_order[i];
        if (size_bits(*better) & ~state->tried_sizes) {
            return true;
        }
    }
    return false;
}

/* Replaces the garden with one of the best size that can be found. False if the budget ran out. */
static bool thin_out(finder *state, parlor_garden *garden) {
    wish better;
    while (better_sizes(state, pieces_in(garden), &better)) {
        sat_answer answer =
            solve(state->question, &state->search->aim, better, THINNING_CONFLICTS, garden);
        if (answer == SAT_OUT_OF_BUDGET) {
            return false;
        }
        state->tried_sizes |= answer == SAT_FOUND ? 0 : size_bits(better);
    }
    return true;
}

/* A walk seldom crosses from one side of an `or` to the other, so let chance pick a side. */
static bool lean(finder *state, parlor_garden *garden) {
    wish leaning = as_good_as(pieces_in(garden));
    leaning.leaning = parlor_random_below(state->search->random, 2 * state->graph.gate_count);
    return solve(state->question, &state->search->aim, leaning, LEANING_CONFLICTS, garden) !=
           SAT_OUT_OF_BUDGET;
}

/* Offers nothing only if no garden is left. False if the budget ran out. */
static bool offer_solutions(finder *state, selection *choice) {
    if (!state->has_question) {
        state->has_question = true;
        encoding_open(state->question, &state->graph, state->wanted, state->search->conflicts);
        for (size_t i = 0; i < state->taken_count; i++) {
            encoding_exclude(state->question, &state->taken[i]);
        }
    }
    parlor_garden garden;
    sat_answer answer =
        solve(state->question, &state->search->aim, ANY_GARDEN, SAT_NO_LIMIT, &garden);
    if (answer != SAT_FOUND) {
        return answer == SAT_NONE;
    }
    if (!thin_out(state, &garden) || !lean(state, &garden)) {
        return false;
    }
    state->has_walk = true;
    state->walk = garden;
    state->walk_bounds = as_good_as(pieces_in(&garden));
    state->walk_bounds.most_pieces += pieces_in(&garden) > TYPICAL_MOST; /* room for a decoy */
    offer_walk(state, choice);
    if (choice->offers == 0) {
        selector_offer(&state->chooser, &garden, choice);
    }
    return true;
}

static bool choose(finder *state, selection *choice) {
    *choice =
        (selection){.pieces = TYPICAL_FEWEST + 1 + parlor_random_below(state->search->random, 3)};
    if (state->is_common) {
        offer_draws(state, choice);
        state->is_common = choice->offers > 0;
    }
    if (choice->offers == 0 && state->has_walk) {
        offer_walk(state, choice);
    }
    return choice->offers > 0 || offer_solutions(state, choice);
}

static void gather_taken(finder *state) {
    const garden_search *search = state->search;
    for (size_t i = 0; i < search->avoid_count + search->table_count; i++) {
        const parlor_garden *garden = i < search->avoid_count
                                          ? &search->avoid[i]
                                          : &search->table[i - search->avoid_count].garden;
        if (goal_is_met_by(&search->aim, garden)) {
            state->taken[state->taken_count++] = *garden;
        }
    }
    qsort(state->taken, state->taken_count, sizeof *state->taken, compare_gardens);
}

parlor_status find_pretty_gardens(const garden_search *search, size_t count, parlor_garden *gardens,
                                  size_t *found, parlor_error *error) {
    *found = 0;
    encoding question;
    finder state = {.search = search, .question = &question};
    state.wanted = goal_formula(&search->aim, &state.graph);
    if (state.wanted == TERM_FALSE || count == 0) {
        return PARLOR_OK;
    }
    state.taken = calloc(search->avoid_count + search->table_count + count, sizeof *state.taken);
    if (!state.taken) {
        return fail_no_memory(error);
    }
    gather_taken(&state);
    selector_init(&state.chooser, &search->aim, search->table, search->table_count);
    verdicts typical = survey_judge(0, &state.graph, state.wanted);
    state.is_common = verdicts_count(&typical) >= COMMON_IN_A_SHEAF;

    bool decided = true;
    selection choice;
    while (*found < count && (decided = choose(&state, &choice)) && choice.offers > 0) {
        gardens[(*found)++] = choice.best;
        take(&state, &choice.best);
    }
    if (state.has_question) {
        encoding_close(state.question);
    }
    free(state.taken);
    return decided ? PARLOR_OK : refuse_undecided(error);
}

parlor_status parlor_rule_compare(const parlor_rule *a, const parlor_rule *b, uint32_t conflicts,
                                  parlor_random *random, parlor_comparison *comparison,
                                  parlor_error *error) {
    garden_search search = {.aim = {a, b}, .conflicts = conflicts, .random = random};
    *comparison = (parlor_comparison){0};
    parlor_garden *garden = &comparison->counterexample;
    size_t count = 0;
    bool found = false;
    parlor_status status = random ? find_pretty_gardens(&search, 1, garden, &count, error)
                                  : find_any_garden(&search.aim, conflicts, garden, &found, error);
    comparison->equivalent = status == PARLOR_OK && count == 0 && !found;
    return status;
}

parlor_status parlor_garden_generate(const parlor_garden_order *order, uint32_t conflicts,
                                     parlor_random *random, parlor_garden *gardens, size_t *found,
                                     parlor_error *error) {
    garden_search search = {
        .aim = {.rule = order->rule, .follows = order->follows},
        .conflicts = conflicts,
        .random = random,
        .avoid = order->avoid,
        .avoid_count = order->avoid_count,
    };
    return find_pretty_gardens(&search, order->count, gardens, found, error);
}

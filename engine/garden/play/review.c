/* The review of a game: the Student goes over its table a garden at a time.
 *
 * While more candidates fit than its sample holds, the number of secrets is estimated from the
 * share of the sample that is fair. From then on they are counted. */
#include <math.h>
#include <stdlib.h>

#include "base/fail.h"
#include "garden/play/game.h"
#include "garden/play/student.h"
#include "garden/solver/finder.h"

/* Of the survey, for a quick guess at whether a candidate is fair. */
enum { SHEAVES_FOR_AN_ESTIMATE = 1 };

/* Rivals to a rule of one's own are sought among this level's candidates. */
static const parlor_garden_level level_for_own_rule = {PARLOR_RULEBOOK_FULL, 4};

struct parlor_garden_review {
    size_t count;
    parlor_garden_step steps[];
};

typedef struct reviewer {
    const parlor_garden_game *game;
    parlor_garden_level level;
    student *player;
    verdicts secret;     /* on the survey's first sheaf */
    unsigned next_rival; /* no condition before this is one */

    /* The secrets of the level that are in the Student's sample. */
    candidate *secrets;
    size_t secret_count;
    bool is_exact; /* whether they are all that fit, each meaning once */
} reviewer;

static bool rules_differ(const parlor_rule *a, const parlor_rule *b) {
    bool found = false;
    find_any_garden(&(goal){a, b}, PARLOR_DEFAULT_CONFLICTS, &(parlor_garden){0}, &found, NULL);
    return found;
}

/* Counting */

static bool repeats_a_secret(const reviewer *state, candidate tried) {
    const catalogue *known = state->player->known;
    uint64_t whites[REPERTOIRE_WORDS];
    candidate_on_repertoire(known, tried, whites);
    for (size_t i = 0; i < state->secret_count; i++) {
        if (candidate_looks_like(known, state->secrets[i], whites)) {
            parlor_rule rules[2];
            candidate_to_rule(known, tried, &rules[0]);
            candidate_to_rule(known, state->secrets[i], &rules[1]);
            if (!rules_differ(&rules[0], &rules[1])) {
                return true;
            }
        }
    }
    return false;
}

static void pick_out_secrets(reviewer *state) {
    const student *player = state->player;
    state->is_exact = player->knows_all;
    state->secret_count = 0;
    unsigned sheaves = state->is_exact ? SURVEY_TYPICAL_SHEAVES : SHEAVES_FOR_AN_ESTIMATE;
    bool may_repeat = state->is_exact && !is_listed(player->plan);
    for (const candidate *each = player->sample; each < player->sample + player->sampled; each++) {
        if (candidate_is_secret(state->level, *each, sheaves) &&
            !(may_repeat && repeats_a_secret(state, *each))) {
            state->secrets[state->secret_count++] = *each;
        }
    }
}

static void study(reviewer *state, const parlor_garden_entry *entry) {
    student *player = state->player;
    student_study(player, entry);
    size_t kept = 0;
    for (size_t i = 0; i < state->secret_count; i++) {
        if (student_finds_fitting(player, state->secrets[i])) {
            state->secrets[kept++] = state->secrets[i];
        }
    }
    state->secret_count = kept;
    if (player->studied >= 2 && !player->knows_all && player->sampled < STUDENT_SAMPLE / 4) {
        student_resample(player);
        pick_out_secrets(state);
    }
}

static uint64_t count_fitting(const reviewer *state) {
    const student *player = state->player;
    double count = (double)state->secret_count;
    if (!state->is_exact && player->sampled) {
        count = round(count * player->fitting / (double)player->sampled);
    }
    return count < 1 ? 1 : (uint64_t)count;
}

/* Rivals */

static bool is_rival(const reviewer *state, candidate tried, parlor_rule *rule) {
    const student *player = state->player;
    if (!student_finds_fitting(player, tried)) {
        return false;
    }
    candidate_to_rule(player->known, tried, rule);
    return !candidate_looks_like(player->known, tried, state->secret.words) ||
           rules_differ(rule, &state->game->secret);
}

/* Earlier conditions are simpler. */
static unsigned intricacy(candidate tried) {
    return parts_of_form(tried.form) * MOST_PARTS * MOST_CONDITIONS + tried.parts[0] +
           tried.parts[1] + tried.parts[2];
}

static bool find_rival(reviewer *state, parlor_rule *rival) {
    const student *player = state->player;
    for (unsigned end = range_of(player->known, player->plan->used).end; state->next_rival < end;
         state->next_rival++) {
        if (is_rival(state, (candidate){JUST_A, {(uint16_t)state->next_rival}}, rival)) {
            return true;
        }
    }
    const candidate *best = NULL;
    for (const candidate *each = player->sample; each < player->sample + player->sampled; each++) {
        if ((!best || intricacy(*each) < intricacy(*best)) && is_rival(state, *each, rival)) {
            best = each;
        }
    }
    if (best) {
        candidate_to_rule(player->known, *best, rival);
    }
    return best != NULL;
}

/* Better gardens */

/* Comes before the Student has studied the garden that was built. Gives the share of the secrets
 * that the better garden would have left. */
static double look_for_better(const reviewer *state, const parlor_garden *built,
                              parlor_garden_step *step) {
    size_t count = state->secret_count;
    size_t white = student_count_white(state->player, state->secrets, count, built);
    size_t minority = 2 * white < count ? white : count - white;
    size_t needed = minority + (count * WORTHWHILE_PERCENT + 99) / 100;
    if (count == 0 || 2 * needed > count) {
        return 0;
    }
    split best = student_best_split(state->player, state->secrets, count);
    if (best.minority < needed) {
        return 0;
    }
    step->has_better = true;
    step->better = *best.garden;
    bool follows = parlor_rule_judge(&state->game->secret, best.garden);
    return (double)(follows ? best.white : count - best.white) / (double)count;
}

static parlor_status take_steps(reviewer *state, parlor_garden_review *review,
                                parlor_error *error) {
    bool has_level = plan_of(state->game->level) != NULL;
    double shares_left[PARLOR_GARDEN_MAX_MOVES + 1] = {0};
    study(state, &state->game->table[0]);
    for (size_t i = 0; i < review->count; i++) {
        const parlor_garden_entry *entry = &state->game->table[i + 1];
        parlor_garden_step *step = &review->steps[i];
        step->turn = entry->turn;
        if (has_level && entry->by_student) {
            shares_left[i] = look_for_better(state, &entry->garden, step);
        }
        study(state, entry);
        step->fitting = has_level ? count_fitting(state) : 0;
        step->is_estimated = has_level && !state->is_exact;
        parlor_rule rival;
        if (find_rival(state, &rival) && rule_copy(&rival, (parlor_rule **)&step->rival, error)) {
            return PARLOR_NO_MEMORY;
        }
    }
    /* A later figure is the surer one. */
    for (parlor_garden_step *step = &review->steps[review->count - 1]; step > review->steps;
         step--) {
        step[-1].fitting = step[-1].fitting < step->fitting ? step->fitting : step[-1].fitting;
        double left = ceil(shares_left[step - review->steps] * (double)step[-1].fitting - 0.5);
        step->better_fitting = left < 1 ? step->has_better : (uint64_t)left;
    }
    return PARLOR_OK;
}

parlor_status parlor_garden_game_review(const parlor_garden_game *game,
                                        parlor_garden_review **review, parlor_error *error) {
    *review = NULL;
    if (game->table_count > PARLOR_GARDEN_MAX_MOVES + 2) {
        return fail(error, PARLOR_BAD_ARGUMENT, "This game has more moves than any may have.");
    }
    reviewer state = {game, plan_of(game->level) ? game->level : level_for_own_rule};
    size_t capacity = is_listed(plan_of(state.level)) ? MOST_CONDITIONS : STUDENT_SAMPLE;
    state.player = student_new(state.level, capacity, &(parlor_seed){0});
    state.secrets = malloc(capacity * sizeof *state.secrets);
    size_t count = game->table_count - 1;
    parlor_garden_review *made = calloc(1, sizeof *made + count * sizeof *made->steps);
    parlor_status status = PARLOR_NO_MEMORY;
    if (state.player && state.secrets && made) {
        state.secret = survey_rule(0, &game->secret);
        state.next_rival = range_of(state.player->known, state.player->plan->used).first;
        made->count = count;
        status = take_steps(&state, made, error);
    }
    free(state.player);
    free(state.secrets);
    if (status) {
        parlor_garden_review_free(made);
        return fail_no_memory(error);
    }
    *review = made;
    return PARLOR_OK;
}

const parlor_garden_step *parlor_garden_review_step(const parlor_garden_review *review,
                                                    size_t index) {
    return index < review->count ? &review->steps[index] : NULL;
}

void parlor_garden_review_free(parlor_garden_review *review) {
    for (size_t i = 0; review && i < review->count; i++) {
        parlor_rule_free((parlor_rule *)review->steps[i].rival);
    }
    free(review);
}

/* The moves of a garden game. A reply holds the whole of the engine's move, so applying one only
 * reads it back. */
#include "core/seed.h"
#include "garden/fields.h"
#include "garden/master.h"
#include "garden/routes.h"
#include "garden/state.h"

/* Completes a move's result with where the game stands after it. */
static json_t *with_progress(json_t *result, const garden_state *garden,
                             const parlor_garden_move *move) {
    parlor_garden_progress after = parlor_garden_game_progress_after(garden->game, move);
    json_object_set_new(result, "status",
                        json_string(after.won    ? "won"
                                    : after.lost ? "lost"
                                                 : "active"));
    garden_add_progress(result, after);
    return result;
}

/* Lists a reply for the view, less what the view says once. A guess's sentence is added only here,
 * since its wording may change and so is not stored. */
static bool list_reply(garden_state *garden, json_t *list, const json_t *reply,
                       const parlor_rule *guess) {
    json_t *entry = json_deep_copy(reply);
    if (guess) {
        json_object_set_new(entry, "sentence", rule_to_sentence(guess));
    }
    json_object_del(entry, "status");
    json_object_del(entry, "score");
    json_object_del(entry, "reveal");
    garden->list_bytes += json_footprint(entry);
    return json_array_append_new(list, entry) == 0;
}

/* Building a garden */

static bool read_built(const json_t *request, parlor_garden *built, bool *prediction,
                       problem *problem) {
    return garden_from_json(json_object_get(request, "garden"), "/garden", built, problem) &&
           flag_from_field(request, "prediction", prediction, problem);
}

static json_t *read_garden(const void *state, const json_t *request, problem *problem) {
    (void)state;
    parlor_garden built;
    bool prediction;
    return read_built(request, &built, &prediction, problem)
               ? json_pack("{so ss}", "garden", garden_to_json(&built), "prediction",
                           flag_name(prediction))
               : NULL;
}

static json_t *decide_garden(const void *state, const json_t *request, session_turn *turn,
                             problem *problem) {
    (void)turn;
    const garden_state *garden = state;
    parlor_garden built;
    bool prediction;
    if (!read_built(request, &built, &prediction, problem)) {
        return NULL;
    }
    parlor_garden_move move;
    parlor_error error;
    if (parlor_garden_game_build(garden->game, &built, prediction, &move, &error)) {
        problem_from_engine(problem, &error, "/garden");
        return NULL;
    }
    json_t *result = shown_to_json(&move);
    json_object_set_new(result, "correct", json_boolean(move.correct));
    return with_progress(result, garden, &move);
}

static bool apply_garden(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    garden_state *garden = state;
    parlor_garden_move move = {PARLOR_GARDEN_BUILD, json_boolean_or(reply, "correct", false)};
    return shown_from_json(reply, &move) && !parlor_garden_game_apply(garden->game, &move, NULL);
}

static bool audit_garden(const void *state, const json_t *request, const json_t *reply,
                         problem *problem) {
    return reply_agrees(reply, decide_garden(state, request, NULL, problem), problem);
}

/* Guessing the rule */

static json_t *read_guess(const void *state, const json_t *request, problem *problem) {
    (void)state;
    parlor_rule *guess = rule_from_field(request, "rule", problem);
    json_t *canonical = guess ? json_pack("{so}", "rule", rule_to_json(guess)) : NULL;
    parlor_rule_free(guess);
    return canonical;
}

static json_t *guess_result(const garden_state *garden, const parlor_rule *guess,
                            const parlor_garden_move *move) {
    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(garden->game, &count);
    json_t *refuted_by = json_array();
    for (size_t i = 0; i < count; i++) {
        if (parlor_rule_judge(guess, &table[i].garden) != table[i].follows) {
            json_array_append_new(refuted_by, json_integer((json_int_t)i));
        }
    }
    json_t *result = json_pack("{so}", "rule", rule_to_json(guess));
    json_object_update_new(result, answer_to_json(move));
    json_object_set_new(result, "refuted_by", refuted_by);
    return with_progress(result, garden, move);
}

static json_t *decide_guess(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    const garden_state *garden = state;
    parlor_rule *guess = rule_from_field(request, "rule", problem);
    if (!guess) {
        return NULL;
    }
    parlor_random random = seed_stream(turn->seed, "move", turn->number);
    parlor_garden_move move;
    parlor_error error;
    json_t *result = NULL;
    if (parlor_garden_game_guess(garden->game, guess, garden_budget(), &random, &move, &error)) {
        garden_problem(problem, &error, error.status == PARLOR_UNDECIDED ? "/rule" : NULL);
    } else {
        result = guess_result(garden, guess, &move);
        parlor_garden_progress after = parlor_garden_game_progress_after(garden->game, &move);
        if (after.won) {
            turn->score = (store_score){.games = 1, .total = parlor_garden_strokes(&after)};
        }
    }
    parlor_rule_free(guess);
    return result;
}

static bool apply_guess(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    garden_state *garden = state;
    parlor_garden_move move;
    problem fault = {0};
    parlor_rule *guess = rule_from_field(reply, "rule", &fault);
    bool sound = answer_from_json(reply, &move, &fault) &&
                 !parlor_garden_game_apply(garden->game, &move, NULL) &&
                 list_reply(garden, garden->guesses, reply, guess);
    parlor_rule_free(guess);
    problem_clear(&fault);
    return sound;
}

static bool audit_guess(const void *state, const json_t *request, const json_t *reply,
                        problem *problem) {
    const garden_state *garden = state;
    parlor_garden_move move;
    parlor_rule *guess = rule_from_field(request, "rule", problem);
    parlor_error error;
    bool sound =
        guess && answer_from_json(reply, &move, problem) &&
        (!parlor_garden_game_check_guess(garden->game, guess, &move, garden_budget(), &error) ||
         refuse_record(problem, "%s", error.message)) &&
        reply_agrees(reply, guess_result(garden, guess, &move), problem);
    parlor_rule_free(guess);
    return sound;
}

/* Taking a hint */

static json_t *decide_hint(const void *state, const json_t *request, session_turn *turn,
                           problem *problem) {
    (void)request, (void)turn;
    const garden_state *garden = state;
    parlor_garden_move move;
    char text[PARLOR_HINT_TEXT_SIZE];
    parlor_error error;
    if (parlor_garden_game_hint(garden->game, &move, text, &error)) {
        problem_from_engine(problem, &error, NULL);
        return NULL;
    }
    return with_progress(json_pack("{ss}", "text", text), garden, &move);
}

static bool apply_hint(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    garden_state *garden = state;
    return json_text_or(reply, "text", NULL) &&
           !parlor_garden_game_apply(garden->game, &(parlor_garden_move){PARLOR_GARDEN_HINT},
                                     NULL) &&
           list_reply(garden, garden->hints, reply, NULL);
}

/* Another version may word its hints in another way. */
static bool audit_hint(const void *state, const json_t *request, const json_t *reply,
                       problem *problem) {
    json_t *expected = decide_hint(state, request, NULL, problem);
    json_object_del(expected, "text");
    return reply_agrees(reply, expected, problem);
}

/* Resigning */

static json_t *decide_resign(const void *state, const json_t *request, session_turn *turn,
                             problem *problem) {
    const garden_state *garden = state;
    json_t *result = session_resign(state, request, turn, problem);
    garden_add_progress(result, parlor_garden_game_progress(garden->game));
    return result;
}

static bool audit_resign(const void *state, const json_t *request, const json_t *reply,
                         problem *problem) {
    return reply_agrees(reply, decide_resign(state, request, NULL, problem), problem);
}

const session_move garden_moves[] = {
    {"gardens", read_garden, decide_garden, apply_garden, audit_garden},
    {"guesses", read_guess, decide_guess, apply_guess, audit_guess},
    {"hints", NULL, decide_hint, apply_hint, audit_hint},
    {SESSION_RESIGN, NULL, decide_resign, NULL, audit_resign},
    {0},
};

/* The moves of a garden party. Each is one move of the engine's, and is stored in one way:
 *
 *     request   what a person chose: a `garden`, a `prediction` or a `rule`, and any `round`
 *     reply     the `action` and whose it was; what the house `chose`; the Master's answer to a
 *               guess; and where that left the party, which is there for `parlor verify` to check
 *
 * A name is only in the request that gave its seat, so that it can be erased. */
#include <limits.h>
#include <string.h>

#include "base/clock.h"
#include "common/array.h"
#include "core/seed.h"
#include "garden/fields.h"
#include "garden/master.h"
#include "garden/party_state.h"
#include "garden/routes.h"
#include "player/player.h"

static const char *const actions[] = {
    [PARLOR_PARTY_SIT] = "sit",     [PARLOR_PARTY_START] = "start",
    [PARLOR_PARTY_END] = "end",     [PARLOR_PARTY_TIME_OUT] = "time_out",
    [PARLOR_PARTY_LEAVE] = "leave", [PARLOR_PARTY_RETURN] = "return",
    [PARLOR_PARTY_BUILD] = "build", [PARLOR_PARTY_PREDICT] = "predict",
    [PARLOR_PARTY_GUESS] = "guess", [PARLOR_PARTY_PASS] = "pass",
};

/* Between JSON and the engine */

static int small_number(const json_t *object, const char *name, int absent) {
    int64_t number = json_integer_or(object, name, absent);
    return number < PARLOR_NO_SEAT || number > INT_MAX ? INT_MAX : (int)number;
}

static void clear_move(parlor_party_move *move) {
    parlor_rule_free((parlor_rule *)move->rule);
}

/* Fills in a move that has its action and its seat. The caller clears it. */
static bool read_choice(const json_t *chosen, parlor_party_move *move, problem *problem) {
    move->round = (unsigned)small_number(chosen, "round", 0);
    switch (move->action) {
    case PARLOR_PARTY_LEAVE:
        move->seat = small_number(chosen, "seat", PARLOR_NO_SEAT);
        return true;
    case PARLOR_PARTY_BUILD:
        return garden_from_json(json_object_get(chosen, "garden"), "/garden", &move->garden,
                                problem);
    case PARLOR_PARTY_PREDICT:
        return flag_from_field(chosen, "prediction", &move->follows, problem);
    case PARLOR_PARTY_GUESS:
        return (move->rule = rule_from_field(chosen, "rule", problem));
    default:
        return true;
    }
}

static json_t *choice_to_json(const parlor_party_move *move) {
    parlor_party_action action = move->action;
    return json_pack("{so* so* so* ss* so*}", "round",
                     move->round ? json_integer(move->round) : NULL, "seat",
                     action == PARLOR_PARTY_LEAVE ? json_integer(move->seat) : NULL, "garden",
                     action == PARLOR_PARTY_BUILD ? garden_to_json(&move->garden) : NULL,
                     "prediction", action == PARLOR_PARTY_PREDICT ? flag_name(move->follows) : NULL,
                     "rule", action == PARLOR_PARTY_GUESS ? rule_to_json(move->rule) : NULL);
}

/* Reads a stored move back, with when the clock last started. The caller clears it. */
static bool read_event(const json_t *request, const json_t *reply, parlor_party_move *move,
                       int64_t *since, problem *problem) {
    const json_t *chosen = json_object_get(reply, "chose");
    *move = (parlor_party_move){.seat = small_number(reply, "seat", PARLOR_NO_SEAT)};
    while (move->action < COUNT_OF(actions) &&
           !json_text_is(reply, "action", actions[move->action])) {
        move->action++;
    }
    const char *started = json_text_or(reply, "clock_started", NULL);
    return (!started || clock_parse(started, since) ||
            refuse_record(problem, "`clock_started` is not a time.")) &&
           read_choice(chosen ? chosen : request, move, problem) &&
           (move->action != PARLOR_PARTY_GUESS || answer_from_json(reply, &move->answer, problem));
}

static json_t *pebbles_to_json(const parlor_party_standing *now) {
    json_t *pebbles = json_array();
    for (size_t i = 0; i < now->seat_count; i++) {
        json_array_append_new(pebbles, json_integer(now->seats[i].pebbles));
    }
    return pebbles;
}

/* The reply to a move that is allowed, and is made at that time. */
static json_t *result_of(const party_state *held, const parlor_party_move *move, int64_t at) {
    parlor_party_outcome outcome = parlor_party_foresee(held->party, move);
    const parlor_party_standing *after = &outcome.standing;
    bool is_guess = move->action == PARLOR_PARTY_GUESS;
    bool restarts = after->clocks != parlor_party_see(held->party).standing.clocks;
    const char *status = after->phase == PARLOR_PHASE_WAITING ? "waiting"
                         : after->phase != PARLOR_PHASE_OVER  ? "active"
                         : after->winner == PARLOR_NO_SEAT    ? "ended"
                                                              : "won";
    json_t *result =
        json_pack("{ss ss so ss* so* so*}", "status", status, "action", actions[move->action],
                  "seat", party_seat_to_json(move->seat), "flag",
                  outcome.shows_flag ? flag_name(outcome.follows) : NULL, "pebbles",
                  outcome.shows_flag || is_guess ? pebbles_to_json(after) : NULL, "clock_started",
                  restarts ? json_time(at) : NULL);
    if (is_guess) {
        json_object_update_new(result, answer_to_json(&move->answer));
    }
    json_object_update_new(result, party_standing_to_json(after));
    return result;
}

/* What every move does */

static json_t *read_move(parlor_party_action action, const json_t *request, problem *problem) {
    parlor_party_move move = {action};
    json_t *canonical = read_choice(request, &move, problem) ? choice_to_json(&move) : NULL;
    clear_move(&move);
    return canonical;
}

static bool is_allowed(const party_state *held, const parlor_party_move *move, problem *problem) {
    parlor_error error;
    return !parlor_party_allow(held->party, move, &error) ||
           refuse_engine(problem, &error,
                         error.status == PARLOR_GARDEN_ON_TABLE ? "/garden" : NULL);
}

static parlor_status answer_guess(const party_state *held, parlor_party_move *guess,
                                  const session_turn *turn, uint32_t conflicts,
                                  parlor_error *error) {
    /* Not by the turn, so that who came and went does not change what the Master shows. */
    parlor_random random =
        seed_stream(turn->seed, "answer", (int64_t)json_array_size(held->guesses));
    return parlor_party_answer(held->party, guess, conflicts, &random, error);
}

static json_t *decide_move(parlor_party_action action, const party_state *held,
                           const json_t *request, const session_turn *turn, problem *problem) {
    parlor_party_move move = {action, turn->seat};
    parlor_error error;
    json_t *result = NULL;
    if (read_choice(request, &move, problem) && is_allowed(held, &move, problem)) {
        if (move.rule && answer_guess(held, &move, turn, garden_budget(), &error)) {
            garden_problem(problem, &error, "/rule");
        } else {
            result = result_of(held, &move, turn->at);
        }
    }
    clear_move(&move);
    return result;
}

static bool repeats_move(parlor_party_action action, const party_state *held, const json_t *request,
                         int seat) {
    parlor_party_move move = {action, seat};
    problem fault = {0};
    bool repeats = read_choice(request, &move, &fault) && parlor_party_repeats(held->party, &move);
    problem_clear(&fault);
    clear_move(&move);
    return repeats;
}

static void note_suspicion(party_state *held, int seat, const json_t *reply) {
    if (json_object_get(reply, "suspects") && seat >= 0 && seat < PARLOR_PARTY_HOUSE_SEATS) {
        problem fault = {0};
        parlor_rule *rule = json_text_or(reply, "suspects", NULL)
                                ? rule_from_field(reply, "suspects", &fault)
                                : NULL;
        json_decref(held->suspects[seat]);
        held->suspects[seat] = rule ? rule_in_words(rule) : json_null();
        parlor_rule_free(rule);
        problem_clear(&fault);
    }
}

static bool apply_move(void *state, const json_t *request, const json_t *reply) {
    party_state *held = state;
    parlor_party_move move;
    problem fault = {0};
    bool sound = read_event(request, reply, &move, &held->since, &fault) &&
                 !parlor_party_apply(held->party, &move, NULL);
    if (sound && move.action == PARLOR_PARTY_SIT) {
        json_array_append_new(held->names, json_string(json_text_or(request, "name", "")));
    }
    if (sound) {
        note_suspicion(held, move.seat, reply);
        party_update_lists(held);
    }
    problem_clear(&fault);
    clear_move(&move);
    return sound;
}

/* Checks all of a move but what the house or the Master was free to choose. */
static bool audit_move(const party_state *held, const json_t *request, const json_t *reply,
                       bool is_houses, problem *problem) {
    parlor_party_standing now = parlor_party_see(held->party).standing;
    parlor_party_move move;
    parlor_error error;
    int64_t since = held->since;
    bool sound =
        read_event(request, reply, &move, &since, problem) && is_allowed(held, &move, problem) &&
        ((is_houses ? move.action >= PARLOR_PARTY_BUILD
                    : move.rule && !json_object_get(reply, "chose")) ||
         refuse_record(problem, "Its `action` is not one that this move can have.")) &&
        (move.seat == parlor_party_awaited(&now, is_houses) ||
         refuse_record(problem, "It is not that seat's to make.")) &&
        (!move.rule || !parlor_party_check_answer(held->party, &move, garden_budget(), &error) ||
         refuse_record(problem, "%s", error.message)) &&
        reply_agrees(reply, result_of(held, &move, since), problem);
    clear_move(&move);
    return sound;
}

/* The session layer does not tell a function which move it is called for. */
#define READER(name, action)                                                                       \
    static json_t *read_##name(const void *state, const json_t *request, problem *problem) {       \
        (void)state;                                                                               \
        return read_move(action, request, problem);                                                \
    }
#define DECIDER(name, action)                                                                      \
    static json_t *decide_##name(const void *state, const json_t *request, session_turn *turn,     \
                                 problem *problem) {                                               \
        return decide_move(action, state, request, turn, problem);                                 \
    }
#define REPEATER(name, action)                                                                     \
    static bool repeats_##name(const void *state, const json_t *request, int seat) {               \
        return repeats_move(action, state, request, seat);                                         \
    }
#define STUDENTS_MOVE(name, action)                                                                \
    READER(name, action) DECIDER(name, action) REPEATER(name, action)

STUDENTS_MOVE(build, PARLOR_PARTY_BUILD)
STUDENTS_MOVE(predict, PARLOR_PARTY_PREDICT)
STUDENTS_MOVE(guess, PARLOR_PARTY_GUESS)
STUDENTS_MOVE(pass, PARLOR_PARTY_PASS)
STUDENTS_MOVE(return, PARLOR_PARTY_RETURN)
READER(leave, PARLOR_PARTY_LEAVE)
REPEATER(leave, PARLOR_PARTY_LEAVE)
DECIDER(start, PARLOR_PARTY_START)
REPEATER(start, PARLOR_PARTY_START)
DECIDER(end, PARLOR_PARTY_END)
DECIDER(time_out, PARLOR_PARTY_TIME_OUT)

static bool audit_guess(const void *state, const json_t *request, const json_t *reply,
                        problem *problem) {
    return audit_move(state, request, reply, false, problem);
}

/* Coming and going */

static json_t *read_sit(const void *state, const json_t *request, problem *problem) {
    (void)state;
    const char *name = json_text_or(request, "name", "");
    if (!*name || strlen(name) >= NAME_SIZE) {
        (void)refuse_field(problem, "/name", "Give a `name` for the others to see.");
        return NULL;
    }
    return json_pack("{ss}", "name", name);
}

static bool is_free(const party_state *held, const parlor_party_standing *now, const char *name,
                    problem *problem) {
    for (size_t i = 0; i < now->seat_count; i++) {
        const char *taken =
            json_string_value(json_array_get(held->names, (size_t)now->seats[i].number));
        if (player_names_match(name, taken)) {
            problem_set(problem, 409, "name_taken",
                        "\"%s\" is at the party already. Choose another name.", taken);
            problem_point(problem, "/name");
            return false;
        }
    }
    return true;
}

static json_t *decide_sit(const void *state, const json_t *request, session_turn *turn,
                          problem *problem) {
    const party_state *held = state;
    parlor_party_standing now = parlor_party_see(held->party).standing;
    if (parlor_party_seat_at(&now, turn->seat)) {
        problem_set(problem, 409, "already_seated",
                    "You have seat %d already. Make its moves with the same key or token.",
                    turn->seat);
        problem_add(problem, "seat", json_integer(turn->seat));
        return NULL;
    }
    parlor_party_move move = {PARLOR_PARTY_SIT, turn->seat = now.next_seat};
    return is_allowed(held, &move, problem) &&
                   is_free(held, &now, json_text_or(request, "name", ""), problem)
               ? result_of(held, &move, turn->at)
               : NULL;
}

static json_t *decide_leave(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    const party_state *held = state;
    if (json_integer_or(request, "seat", 0) >= (int64_t)json_array_size(held->names)) {
        problem_set(problem, 404, "not_found", "This party has never given that seat.");
        return NULL;
    }
    return decide_move(PARLOR_PARTY_LEAVE, held, request, turn, problem);
}

/* The house */

static json_t *decide_house(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    (void)request;
    const party_state *held = state;
    parlor_party_sight sight = parlor_party_see(held->party);
    parlor_random random = seed_stream(turn->seed, "house", 0);
    parlor_seed seed;
    parlor_random_bytes(&random, seed.bytes, sizeof seed.bytes);
    parlor_party_move move;
    parlor_rule *suspected;
    parlor_error error;
    if (parlor_party_house_move(&sight, &seed, &move, &suspected, &error)) {
        problem_from_engine(problem, &error, NULL);
        return NULL;
    }
    /* Its budget is not the operator's, so that a record replays anywhere. */
    if (move.rule && answer_guess(held, &move, turn, PARLOR_DEFAULT_CONFLICTS, &error)) {
        move.action = PARLOR_PARTY_PASS;
    }
    json_t *result = result_of(held, &move, turn->at);
    json_object_set_new(result, "chose", choice_to_json(&move));
    if (held->house_is_aloud && move.action != PARLOR_PARTY_PREDICT) {
        json_object_set_new(result, "suspects", suspected ? rule_to_json(suspected) : json_null());
    }
    parlor_rule_free(suspected);
    return result;
}

static bool audit_house(const void *state, const json_t *request, const json_t *reply,
                        problem *problem) {
    return audit_move(state, request, reply, true, problem);
}

/* The party that follows */

static json_t *read_next(const void *state, const json_t *request, problem *problem) {
    (void)state;
    const char *id = json_text_or(request, "party", "");
    if (strlen(id) != ID_SIZE - 1 || id[strspn(id, "0123456789abcdef")]) {
        (void)refuse_field(problem, "/party", "`party` must be an `id`, which is 32 hex digits.");
        return NULL;
    }
    return json_pack("{ss}", "party", id);
}

static bool repeats_next(const void *state, const json_t *request, int seat) {
    (void)seat;
    return json_equal(((const party_state *)state)->next, json_object_get(request, "party"));
}

static json_t *decide_next(const void *state, const json_t *request, session_turn *turn,
                           problem *problem) {
    (void)request, (void)turn;
    const party_state *held = state;
    if (held->next) {
        problem_set(problem, 409, "session_over", "The party %s follows this one already.",
                    json_string_value(held->next));
        return NULL;
    }
    bool was_won = parlor_party_see(held->party).standing.winner != PARLOR_NO_SEAT;
    return json_pack("{ss}", "status", was_won ? "won" : "ended");
}

static bool apply_next(void *state, const json_t *request, const json_t *reply) {
    (void)reply;
    party_state *held = state;
    json_decref(held->next);
    held->next = json_string(json_text_or(request, "party", ""));
    return true;
}

const session_move party_moves[] = {
    {"seats", read_sit, decide_sit, apply_move, NULL, BY_NEWCOMER},
    {"leave", read_leave, decide_leave, apply_move, NULL, BY_LEAVER, .repeats = repeats_leave},
    {"start", NULL, decide_start, apply_move, NULL, BY_OWNER, .repeats = repeats_start},
    {"gardens", read_build, decide_build, apply_move, NULL, BY_GUEST, .repeats = repeats_build},
    {"predictions", read_predict, decide_predict, apply_move, NULL, BY_GUEST,
     .repeats = repeats_predict},
    {"guesses", read_guess, decide_guess, apply_move, audit_guess, BY_GUEST,
     .repeats = repeats_guess},
    {"pass", read_pass, decide_pass, apply_move, NULL, BY_GUEST, .repeats = repeats_pass},
    {"return", read_return, decide_return, apply_move, NULL, BY_GUEST, .repeats = repeats_return},
    {"time_out", NULL, decide_time_out, apply_move, NULL, BY_NOBODY},
    {"house", NULL, decide_house, apply_move, audit_house, BY_NOBODY},
    {"end", NULL, decide_end, apply_move, NULL, BY_OWNER},
    {"next", read_next, decide_next, apply_next, NULL, BY_OWNER, .follows_end = true,
     .repeats = repeats_next},
    {0},
};

/* A guesser: the client holds the answer, and the house guesses. It keeps its history and not its
 * candidates, which the engine finds again for each guess. */
#include <stdlib.h>

#include "base/memory.h"
#include "cards/fields.h"
#include "cards/routes.h"

/* Without undos a guesser has at most twenty turns. This bounds its log with them. */
enum { UNDOS_END_AT_TURN = 500, BYTES_PER_TURN = 200 };

typedef struct guesser {
    int size;
    parlor_strategy strategy;
    parlor_advice current; /* the guess that waits for feedback, or the answer once solved */
    size_t length;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    size_t candidates[PARLOR_CARDS_MAX_GUESSES]; /* when each of those guesses was made */
} guesser;

static bool read_options(const json_t *options, guesser *house, problem *problem) {
    return hand_size_read(options, &house->size, problem) &&
           strategy_read(options, &house->strategy, problem);
}

/* Takes the current guess from an opening or a reply. */
static bool read_current(const json_t *recorded, guesser *house, problem *problem) {
    int64_t candidates = json_integer_or(recorded, "candidates", 0);
    house->current.candidates = (size_t)candidates;
    return hand_read(json_object_get(recorded, "guess"), house->size, "/guess",
                     &house->current.guess, problem) &&
           (candidates > 0 || refuse_record(problem, "`candidates` must be at least 1."));
}

static bool read_header(const json_t *header, guesser *house, problem *problem) {
    return read_options(json_object_get(header, "options"), house, problem) &&
           read_current(json_object_get(header, "opening"), house, problem);
}

static bool add_clue(const json_t *request, guesser *house, problem *problem) {
    if (house->length == PARLOR_CARDS_MAX_GUESSES) {
        return refuse(problem, 409, "session_over", "The house has no guesses left.");
    }
    house->candidates[house->length] = house->current.candidates;
    parlor_clue *clue = &house->history[house->length++];
    clue->guess = house->current.guess;
    return feedback_read(json_object_get(request, "feedback"), house->size, "/feedback",
                         &clue->feedback, problem);
}

static bool is_solved(const guesser *house) {
    return house->length > 0 &&
           house->history[house->length - 1].feedback.correct_cards == house->size;
}

static const char *status_of(const guesser *house) {
    return is_solved(house) ? "solved" : "active";
}

static json_t *with_status(json_t *reply, const guesser *house) {
    json_object_set_new(reply, "status", json_string(status_of(house)));
    return reply;
}

static json_t *advise(const guesser *house, problem *problem) {
    parlor_advice advice;
    parlor_error error;
    if (parlor_cards_advise(house->size, house->strategy, house->history, house->length, &advice,
                            &error) != PARLOR_OK) {
        problem_from_engine(problem, &error,
                            error.status == PARLOR_IMPOSSIBLE_FEEDBACK ? "/feedback" : NULL);
        return NULL;
    }
    return advice_to_json(advice);
}

static json_t *open_guesser(const json_t *options, const char *seed, problem *problem) {
    (void)seed;
    guesser house = {0};
    json_t *opening = read_options(options, &house, problem) ? advise(&house, problem) : NULL;
    return opening ? json_pack("{s{si ss} sn so}", "options", "cards", house.size, "strategy",
                               parlor_strategy_name(house.strategy), "secret", "opening", opening)
                   : NULL;
}

static void *start_guesser(const json_t *header) {
    guesser *house = allocate(sizeof *house);
    problem fault = {0};
    if (!read_header(header, house, &fault)) {
        free(house);
        house = NULL;
    }
    problem_clear(&fault);
    return house;
}

static json_t *read_feedback(const void *state, const json_t *request, problem *problem) {
    const guesser *house = state;
    parlor_feedback feedback;
    return feedback_read(json_object_get(request, "feedback"), house->size, "/feedback", &feedback,
                         problem)
               ? json_pack("{so}", "feedback", feedback_to_json(feedback))
               : NULL;
}

static json_t *decide_feedback(const void *state, const json_t *request, session_turn *turn,
                               problem *problem) {
    (void)turn;
    guesser next = *(const guesser *)state;
    json_t *reply = add_clue(request, &next, problem) ? advise(&next, problem) : NULL;
    return reply ? with_status(reply, &next) : NULL;
}

static bool apply_feedback(void *state, const json_t *request, const json_t *reply) {
    problem fault = {0};
    bool sound = add_clue(request, state, &fault) && read_current(reply, state, &fault);
    problem_clear(&fault);
    return sound;
}

/* A `to` that was left out stays out, as its meaning changes with the history. */
static json_t *read_undo(const void *state, const json_t *request, problem *problem) {
    (void)state;
    json_t *to = json_object_get(request, "to");
    if (to && json_integer_or(request, "to", -1) < 0) {
        (void)refuse_field(problem, "/to", "`to` counts the steps to keep, so it is 0 or more.");
        return NULL;
    }
    return json_pack("{sO*}", "to", to);
}

/* The guess comes from the history and not from the engine, which may since have changed. */
static bool take_back(const json_t *request, guesser *house, problem *problem) {
    if (house->length == 0) {
        return refuse(problem, 409, "nothing_to_undo",
                      "The house is at its first guess, so there is no feedback to take back.");
    }
    int64_t kept = json_integer_or(request, "to", (int64_t)house->length - 1);
    if (kept < 0 || kept >= (int64_t)house->length) {
        return refuse(problem, 409, "nothing_to_undo",
                      "`to` is how many steps to keep, and the history has %zu. Give fewer.",
                      house->length);
    }
    house->length = (size_t)kept;
    house->current = (parlor_advice){house->history[kept].guess, house->candidates[kept]};
    return true;
}

static json_t *decide_undo(const void *state, const json_t *request, session_turn *turn,
                           problem *problem) {
    if (turn->number > UNDOS_END_AT_TURN) {
        problem_set(problem, 409, "no_more_undos",
                    "A guesser takes nothing back from turn %d on. Finish it, or start another.",
                    UNDOS_END_AT_TURN);
        return NULL;
    }
    guesser next = *(const guesser *)state;
    return take_back(request, &next, problem) ? with_status(advice_to_json(next.current), &next)
                                              : NULL;
}

static bool apply_undo(void *state, const json_t *request, const json_t *reply) {
    (void)reply;
    problem fault = {0};
    bool sound = take_back(request, state, &fault);
    problem_clear(&fault);
    return sound;
}

/* Another version may guess otherwise, but it counts the same candidates. */
static bool audit_current(const guesser *house, problem *problem) {
    size_t count;
    parlor_error error;
    if (parlor_cards_candidates(house->size, house->history, house->length, NULL, &count, &error) !=
        PARLOR_OK) {
        return refuse_engine(problem, &error, NULL);
    }
    return house->current.candidates == count ||
           refuse_record(problem, "`candidates` is %zu, but %zu answers fit the feedback.",
                         house->current.candidates, count);
}

static bool audit_opening(const json_t *header, problem *problem) {
    guesser house = {0};
    return read_header(header, &house, problem) && audit_current(&house, problem);
}

static bool audit_feedback(const void *state, const json_t *request, const json_t *reply,
                           problem *problem) {
    const guesser *house = state;
    guesser next = *house;
    if (!add_clue(request, &next, problem) || !read_current(reply, &next, problem) ||
        !audit_current(&next, problem)) {
        return false;
    }
    if (!json_text_is(reply, "status", status_of(&next))) {
        return refuse_record(problem, "`status` should be \"%s\".", status_of(&next));
    }
    return !is_solved(&next) || next.current.guess.cards == house->current.guess.cards ||
           refuse_record(problem, "`guess` should be the hand that got full marks.");
}

static void view_guesser(const void *state, json_t *view) {
    const guesser *house = state;
    json_object_update_new(view, json_pack("{si ss}", "cards", house->size, "strategy",
                                           parlor_strategy_name(house->strategy)));
    json_object_update_new(view, advice_to_json(house->current));
    json_object_set_new(view, "history", history_to_json(house->history, house->length));
}

static size_t size_of_guesser(const void *state) {
    (void)state;
    return sizeof(guesser);
}

static size_t room_for_guesser(const void *state) {
    (void)state;
    return (size_t)(UNDOS_END_AT_TURN + PARLOR_CARDS_MAX_GUESSES) * BYTES_PER_TURN;
}

static const session_move moves[] = {
    {"feedback", read_feedback, decide_feedback, apply_feedback, audit_feedback},
    {"undo", read_undo, decide_undo, apply_undo},
    {SESSION_RESIGN, .decide = session_resign},
    {0},
};

const session_kind card_guesser_kind = {
    .name = "card_guesser",
    .engine = parlor_cards_version,
    .moves = moves,
    .open = open_guesser,
    .start = start_guesser,
    .audit = audit_opening,
    .view = view_guesser,
    .summary = (const char *const[]){"cards", NULL},
    .size = size_of_guesser,
    .free = free,
    .room = room_for_guesser,
};

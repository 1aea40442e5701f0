#include <stdio.h>

#include "cards/fields.h"
#include "cards/prices.h"
#include "cards/routes.h"

enum { POINTER_SIZE = 48 };

api_answer cards_give_feedback(api_call *call) {
    parlor_hand answer;
    parlor_hand guess;
    if (!hand_read(json_object_get(call->body, "answer"), 0, "/answer", &answer, &call->problem) ||
        !hand_read(json_object_get(call->body, "guess"), parlor_hand_size(answer), "/guess", &guess,
                   &call->problem)) {
        return API_REFUSED;
    }
    return api_json(
        json_pack("{so}", "feedback", feedback_to_json(parlor_cards_feedback(answer, guess))));
}

typedef struct question {
    int size; /* 0 until `cards` or the first guess sets it */
    parlor_strategy strategy;
    parlor_prices prices; /* the strategy's, if it has any */
    size_t length;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
} question;

static bool add_step(const json_t *step, question *asked, problem *problem) {
    size_t index = asked->length++;
    parlor_clue *clue = &asked->history[index];
    char pointer[POINTER_SIZE];
    snprintf(pointer, sizeof pointer, "/history/%zu/guess", index);
    if (!hand_read(json_object_get(step, "guess"), asked->size, pointer, &clue->guess, problem)) {
        return false;
    }
    asked->size = parlor_hand_size(clue->guess);
    snprintf(pointer, sizeof pointer, "/history/%zu/feedback", index);
    return feedback_read(json_object_get(step, "feedback"), asked->size, pointer, &clue->feedback,
                         problem);
}

static bool read_history(const json_t *request, question *asked, problem *problem) {
    const json_t *steps = json_object_get(request, "history");
    for (size_t i = 0; i < json_array_size(steps) && i < PARLOR_CARDS_MAX_GUESSES; i++) {
        if (!add_step(json_array_get(steps, i), asked, problem)) {
            return false;
        }
    }
    return true;
}

static bool read_question(const json_t *request, question *asked, problem *problem) {
    bool sized_by_history = json_array_size(json_object_get(request, "history")) > 0 &&
                            !json_object_get(request, "cards");
    return (sized_by_history || hand_size_read(request, &asked->size, problem)) &&
           read_history(request, asked, problem) &&
           priced_strategy_read(request, asked->size, &asked->prices, &asked->strategy, problem);
}

/* The index of the step after which no answer fits. */
static size_t first_impossible_step(const question *asked) {
    size_t length = 0;
    for (size_t count = 1; count > 0 && length < asked->length;) {
        parlor_cards_candidates(asked->size, asked->history, ++length, NULL, &count, NULL);
    }
    return length - 1;
}

api_answer cards_advise(api_call *call) {
    question asked = {0};
    if (!read_question(call->body, &asked, &call->problem)) {
        return API_REFUSED;
    }
    parlor_advice advice;
    parlor_error error;
    if (parlor_cards_advise(asked.size, asked.strategy, asked.history, asked.length, &advice,
                            &error) == PARLOR_OK) {
        return api_json(advice_to_json(advice));
    }
    problem_from_engine(&call->problem, &error, NULL);
    if (error.status == PARLOR_IMPOSSIBLE_FEEDBACK) {
        problem_point(&call->problem, "/history/%zu/feedback", first_impossible_step(&asked));
    }
    return API_REFUSED;
}

api_answer cards_solve(api_call *call) {
    parlor_hand answer;
    parlor_prices prices;
    parlor_strategy strategy;
    if (!hand_read(json_object_get(call->body, "answer"), 0, "/answer", &answer, &call->problem) ||
        !priced_strategy_read(call->body, parlor_hand_size(answer), &prices, &strategy,
                              &call->problem)) {
        return API_REFUSED;
    }
    if (strategy.prices && api_is_hurried()) { /* `thrifty` has no book, and may try every hand */
        return api_refusal(refuse_for_now(&call->problem));
    }
    parlor_solution solution;
    parlor_error error;
    if (parlor_cards_solve(answer, strategy, &solution, &error) != PARLOR_OK) {
        return api_refusal(refuse_engine(&call->problem, &error, NULL));
    }
    json_t *steps = history_to_json(solution.history, solution.length);
    for (size_t i = 0; i < solution.length; i++) {
        json_object_set_new(json_array_get(steps, i), "candidates",
                            json_integer((json_int_t)solution.candidates[i]));
    }
    return api_json(json_pack("{so}", "history", steps));
}

api_answer cards_check(api_call *call) {
    parlor_hand answer;
    if (!hand_read(json_object_get(call->body, "answer"), 0, "/answer", &answer, &call->problem)) {
        return API_REFUSED;
    }
    question asked = {parlor_hand_size(answer)};
    if (!read_history(call->body, &asked, &call->problem)) {
        return API_REFUSED;
    }
    json_t *slips = json_array();
    for (size_t i = 0; i < asked.length; i++) {
        parlor_feedback right = parlor_cards_feedback(answer, asked.history[i].guess);
        if (!parlor_feedback_equal(right, asked.history[i].feedback)) {
            json_array_append_new(
                slips, json_pack("{si so}", "index", (int)i, "feedback", feedback_to_json(right)));
        }
    }
    return api_json(json_pack("{so}", "slips", slips));
}

#include "cards/scores.h"

#include "core/call.h"

void cost_add_to(json_t *object, uint64_t cost, uint32_t answers) {
    json_object_update_new(object, json_pack("{sI sf}", "cost", (json_int_t)cost, "mean_cost",
                                             (double)cost / answers));
}

json_t *histogram_to_json(const uint32_t *games, int most) {
    json_t *histogram = json_array();
    for (int guesses = 1; guesses <= most; guesses++) {
        if (games[guesses]) {
            json_array_append_new(histogram, json_pack("{si sI}", "guesses", guesses, "games",
                                                       (json_int_t)games[guesses]));
        }
    }
    return histogram;
}

json_t *strategy_score_to_json(int size, const parlor_cards_score *score,
                               const parlor_prices *prices) {
    parlor_cards_totals totals = score->totals;
    json_t *fields = json_pack(
        "{si sI sI sf sI so ss}", "cards", size, "answers", (json_int_t)totals.answers, "total",
        (json_int_t)totals.guesses, "mean", (double)totals.guesses / totals.answers, "worst",
        (json_int_t)totals.worst, "histogram",
        histogram_to_json(score->games, PARLOR_CARDS_MAX_GUESSES), "sha256", score->sha256);
    if (prices) {
        cost_add_to(fields, parlor_cards_cost(score, prices), totals.answers);
    }
    return fields;
}

void problem_add_position(problem *problem, const parlor_clue *history, size_t length) {
    char steps[PARLOR_HISTORY_TEXT_SIZE];
    parlor_history_print(history, length, steps);
    problem_set(problem, problem->status, problem->code, "%s The position is %s%s.",
                problem->detail, length > 0 ? "after " : "the opening", steps);
}

bool tree_score(int size, const char *tree, size_t length, parlor_cards_score *score,
                problem *problem) {
    parlor_tree_place place;
    parlor_error error;
    parlor_status status = parlor_cards_score_tree(size, tree, length, score, &place, &error);
    if (status != PARLOR_BAD_STRATEGY) {
        return status == PARLOR_OK || refuse_engine(problem, &error, NULL);
    }
    problem_from_engine(problem, &error, NULL);
    if (place.line > 0) {
        problem_set(problem, problem->status, problem->code, "Line %zu: %s", place.line,
                    error.message);
    }
    if (place.has_position) {
        problem_add_position(problem, place.history, place.length);
    }
    problem_add(problem, "line",
                place.line > 0 ? json_integer((json_int_t)place.line) : json_null());
    return false;
}

#include "cards/arena/marks.h"

#include <pthread.h>

#include "base/log.h"
#include "cards/scores.h"
#include "store/tables/marks.h"

static json_t *mark_of(parlor_strategy strategy, parlor_cards_totals totals, bool is_optimal) {
    return json_pack("{ss si sf si sb}", "strategy", parlor_strategy_name(strategy), "total",
                     totals.guesses, "mean", (double)totals.guesses / totals.answers, "worst",
                     totals.worst, "optimal", is_optimal);
}

static json_t *plain_marks(int size) {
    json_t *marks = json_array();
    for (parlor_strategy each = {0}; each.method < PARLOR_METHOD_THRIFTY; each.method++) {
        json_array_append_new(marks, mark_of(each, parlor_cards_house_totals(size, each),
                                             parlor_cards_house_is_optimal(size, each)));
    }
    return marks;
}

static json_t *play_priced_deck(const card_board *board, problem *problem) {
    json_t *marks = json_array();
    for (parlor_strategy each = {0, &board->prices}; (int)each.method < PARLOR_METHOD_COUNT;
         each.method++) {
        parlor_cards_score score;
        parlor_error error;
        if (parlor_cards_score_house(board->size, each, &score, &error) != PARLOR_OK) {
            problem_from_engine(problem, &error, NULL);
            json_decref(marks);
            return NULL;
        }
        json_t *mark = mark_of(each, score.totals, false);
        cost_add_to(mark, parlor_cards_cost(&score, &board->prices), score.totals.answers);
        json_object_set_new(mark, "sha256", json_string(score.sha256));
        json_array_append_new(marks, mark);
    }
    log_info("house_played", json_pack("{ss}", "board", board->name));
    return marks;
}

/* With `may_play`, marks that the store lacks are worked out. */
static json_t *stored_marks(api_call *call, const card_board *board, bool may_play) {
    json_t *marks;
    store_status status = store_read_marks(call->store, board->name, &marks);
    if (status == STORE_MISSING && may_play && (marks = play_priced_deck(board, &call->problem))) {
        status = store_write_marks(call->store, board->name, marks);
    }
    if (status == STORE_UNAVAILABLE) {
        json_decref(marks);
        (void)refuse_unavailable(&call->problem);
        return NULL;
    }
    return marks;
}

json_t *marks_read(api_call *call, const card_board *board) {
    /* A crowd that comes to a new deck at once waits for the first of them to play it. */
    static pthread_mutex_t playing = PTHREAD_MUTEX_INITIALIZER;
    json_t *marks = board->is_priced ? stored_marks(call, board, false) : plain_marks(board->size);
    if (marks || call->problem.status) {
        return marks;
    }
    if (api_is_hurried()) {
        (void)refuse_for_now(&call->problem);
        return NULL;
    }
    pthread_mutex_lock(&playing);
    marks = stored_marks(call, board, true);
    pthread_mutex_unlock(&playing);
    return marks;
}

static bool is_of_house(const json_t *marks, const char *sha256) {
    for (size_t i = 0; i < json_array_size(marks); i++) {
        if (json_text_is(json_array_get(marks, i), "sha256", sha256)) {
            return true;
        }
    }
    return parlor_cards_is_house_tree(sha256);
}

void marks_name_copies(const json_t *marks, json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (is_of_house(marks, json_text_or(row, "sha256", ""))) {
            json_object_set_new(row, "same_as", json_string("house"));
        }
    }
}

/* The review of a finished game. */
#include "core/sessions.h"
#include "garden/fields.h"
#include "garden/routes.h"
#include "garden/state.h"

static json_t *step_to_json(const parlor_garden_step *step) {
    return json_pack("{si so? sb so? so? so? so?}", "turn", step->turn, "fitting",
                     step->fitting ? json_integer((json_int_t)step->fitting) : NULL, "estimated",
                     step->is_estimated, "rival", step->rival ? rule_to_json(step->rival) : NULL,
                     "rival_sentence", step->rival ? rule_to_sentence(step->rival) : NULL, "better",
                     step->has_better ? garden_to_json(&step->better) : NULL, "better_fitting",
                     step->has_better ? json_integer((json_int_t)step->better_fitting) : NULL);
}

static json_t *review_game(const void *state, problem *problem) {
    const garden_state *garden = state;
    parlor_garden_review *review;
    parlor_error error;
    if (parlor_garden_game_review(garden->game, &review, &error)) {
        problem_from_engine(problem, &error, NULL);
        return NULL;
    }
    json_t *steps = json_array();
    const parlor_garden_step *step;
    while ((step = parlor_garden_review_step(review, json_array_size(steps)))) {
        json_array_append_new(steps, step_to_json(step));
    }
    parlor_garden_review_free(review);
    return json_pack("{so}", "steps", steps);
}

api_answer garden_review(api_call *call) {
    return api_json(host_look_back(call->host, api_address(call), review_game, &call->problem));
}

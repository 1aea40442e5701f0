#include "garden/master.h"

#include "base/memory.h"
#include "garden/fields.h"
#include "garden/routes.h"

static parlor_rule *choose_secret(const json_t *options, parlor_random *random, problem *problem) {
    if (json_object_get(options, "rule")) {
        return rule_from_field(options, "rule", problem);
    }
    parlor_rule *secret;
    parlor_error error;
    if (parlor_rule_draw(garden_level_of(options), random, &secret, &error)) {
        problem_from_engine(problem, &error, "/level");
    }
    return secret;
}

static json_t *resolve_options(const json_t *options, const parlor_rule *secret) {
    parlor_garden_level level = garden_level_of(options);
    return json_object_get(options, "rule")
               ? json_pack("{so}", "rule", rule_to_json(secret))
               : json_pack("{si ss ss*}", "level", level.number, "rulebook",
                           garden_rulebook_name(level.rulebook), "daily",
                           json_text_or(options, "daily", NULL));
}

json_t *master_open(const json_t *options, const char *seed, problem *problem) {
    parlor_seed bytes = parlor_seed_from_text(seed);
    parlor_random random = garden_opening_stream(garden_level_of(options), &bytes);
    parlor_rule *secret = choose_secret(options, &random, problem);
    if (!secret) {
        return NULL;
    }
    json_t *header = NULL;
    parlor_garden_opening opening;
    parlor_error error;
    if (parlor_garden_opening_draw(secret, garden_budget(), &random, &opening, &error)) {
        garden_problem(problem, &error, json_object_get(options, "rule") ? "/rule" : NULL);
    } else {
        header = json_pack("{so so s{so so}}", "options", resolve_options(options, secret),
                           "secret", rule_to_json(secret), "opening", "white",
                           garden_to_json(&opening.white), "black", garden_to_json(&opening.black));
    }
    parlor_rule_free(secret);
    return header;
}

parlor_rule *master_read_opening(const json_t *header, parlor_garden_opening *opening) {
    const json_t *shown = json_object_get(header, "opening");
    problem fault = {0};
    parlor_rule *secret = NULL;
    if (garden_from_json(json_object_get(shown, "white"), "", &opening->white, &fault) &&
        garden_from_json(json_object_get(shown, "black"), "", &opening->black, &fault)) {
        secret = rule_from_field(header, "secret", &fault);
    }
    problem_clear(&fault);
    return secret;
}

/* Starting has checked the opening's flags already. */
bool master_audit_opening(const json_t *header, problem *problem) {
    const json_t *own = json_object_get(json_object_get(header, "options"), "rule");
    return !own || json_equal(own, json_object_get(header, "secret")) ||
           refuse_record(problem, "The secret is not the `rule` that the game was given.");
}

/* Starting has read this secret once, so only memory can fail. */
void master_reveal(const void *state, json_t *reveal) {
    (void)state;
    parlor_rule *secret;
    parlor_rule_parse(json_text_or(reveal, "secret", ""), &secret, NULL);
    json_object_update_new(reveal, rule_in_words(must_have(secret)));
    parlor_rule_free(secret);
}

json_t *shown_to_json(const parlor_garden_move *move) {
    return json_pack("{si so ss}", "index", (int)move->index, "garden",
                     garden_to_json(&move->garden), "flag", flag_name(move->follows));
}

bool shown_from_json(const json_t *shown, parlor_garden_move *move) {
    move->index = (size_t)json_integer_or(shown, "index", -1);
    problem fault = {0};
    bool sound = garden_from_json(json_object_get(shown, "garden"), "", &move->garden, &fault) &&
                 flag_from_field(shown, "flag", &move->follows, &fault);
    problem_clear(&fault);
    return sound;
}

json_t *answer_to_json(const parlor_garden_move *answer) {
    return json_pack("{sb so?}", "correct", answer->correct, "counterexample",
                     answer->correct ? NULL : shown_to_json(answer));
}

bool answer_from_json(const json_t *reply, parlor_garden_move *answer, problem *problem) {
    *answer = (parlor_garden_move){PARLOR_GARDEN_GUESS, json_boolean_or(reply, "correct", false)};
    return answer->correct || shown_from_json(json_object_get(reply, "counterexample"), answer) ||
           refuse_record(problem, "The guess did not win, but has no readable counterexample.");
}

bool reply_agrees(const json_t *reply, json_t *expected, problem *problem) {
    const json_t *reveal = json_object_get(reply, "reveal");
    bool sound =
        expected &&
        (!reveal || json_same(json_object_get(reveal, "rule"), json_object_get(reveal, "secret")) ||
         refuse_record(problem, "The `rule` that it reveals is not the secret."));
    if (!json_object_get(json_object_get(reply, "score"), "strokes")) { /* as in release 1.0 */
        json_object_del(json_object_get(expected, "score"), "strokes");
    }
    const char *name;
    json_t *value;
    json_object_foreach(expected, name, value) {
        sound =
            sound && (json_same(json_object_get(reply, name), value) ||
                      refuse_record(problem, "`%s` does not follow from the game so far.", name));
    }
    json_decref(expected);
    return sound;
}

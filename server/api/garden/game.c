/* A garden game as a kind of session: its opening and its view. The moves are in moves.c. */
#include <stdlib.h>

#include "base/memory.h"
#include "core/call.h"
#include "garden/fields.h"
#include "garden/routes.h"
#include "garden/state.h"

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

static json_t *open_game(const json_t *options, const char *seed_text, problem *problem) {
    parlor_seed seed = parlor_seed_from_text(seed_text);
    parlor_random random = garden_opening_stream(garden_level_of(options), &seed);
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

static void free_game(void *state) {
    garden_state *garden = state;
    parlor_rule_free(garden->secret);
    parlor_garden_game_free(garden->game);
    json_decref(garden->options);
    json_decref(garden->guesses);
    json_decref(garden->hints);
    free(garden);
}

static void *start_game(const json_t *header) {
    const json_t *shown = json_object_get(header, "opening");
    problem fault = {0};
    garden_state *garden = allocate(sizeof *garden);
    *garden = (garden_state){
        .secret = rule_from_field(header, "secret", &fault),
        .options = json_deep_copy(json_object_get(header, "options")),
        .guesses = json_array(),
        .hints = json_array(),
    };
    parlor_garden_opening opening;
    bool sound = garden->secret && json_is_object(garden->options) &&
                 garden_from_json(json_object_get(shown, "white"), "", &opening.white, &fault) &&
                 garden_from_json(json_object_get(shown, "black"), "", &opening.black, &fault) &&
                 !parlor_garden_game_new(garden->secret, garden_level_of(garden->options), &opening,
                                         &garden->game, NULL);
    problem_clear(&fault);
    if (!sound) {
        free_game(garden);
        return NULL;
    }
    return garden;
}

/* Starting has checked the opening's flags already. */
static bool audit_opening(const json_t *header, problem *problem) {
    const json_t *own = json_object_get(json_object_get(header, "options"), "rule");
    return !own || json_equal(own, json_object_get(header, "secret")) ||
           refuse_record(problem, "The secret is not the `rule` that the game was given.");
}

static json_t *table_to_json(const parlor_garden_game *game) {
    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
    json_t *entries = json_array();
    for (const parlor_garden_entry *each = table; each < table + count; each++) {
        json_t *entry =
            json_pack("{si si so ss ss}", "index", (int)(each - table), "turn", each->turn,
                      "garden", garden_to_json(&each->garden), "flag", flag_name(each->follows),
                      "by", each->by_student ? "student" : "master");
        if (each->by_student) {
            json_object_update_new(entry, json_pack("{ss sb}", "prediction",
                                                    flag_name(each->follows == each->correct),
                                                    "correct", each->correct));
        }
        json_array_append_new(entries, entry);
    }
    return entries;
}

static void view_game(const void *state, json_t *view) {
    const garden_state *garden = state;
    json_object_update_new(view, garden_level_to_json(garden_level_of(garden->options)));
    json_object_update_new(
        view, json_pack("{sO? so so so}", "daily", json_object_get(garden->options, "daily"),
                        "table", table_to_json(garden->game), "guesses", json_copy(garden->guesses),
                        "hints", json_copy(garden->hints)));
    parlor_garden_progress progress = parlor_garden_game_progress(garden->game);
    json_object_update_new(view, json_pack("{ss? si}", "shapes",
                                           parlor_garden_shapes(garden_level_of(garden->options)),
                                           "strokes", parlor_garden_strokes(&progress)));
    garden_add_progress(view, progress);
}

static void reveal_game(const void *state, json_t *reveal) {
    const garden_state *garden = state;
    json_object_set_new(reveal, "rule", rule_to_json(garden->secret));
    json_object_set_new(reveal, "sentence", rule_to_sentence(garden->secret));
}

static size_t size_of_game(const void *state) {
    enum { FIXED_BYTES = 2048 }; /* two copies of the secret, the options and the empty lists */
    const garden_state *garden = state;
    size_t count;
    parlor_garden_game_table(garden->game, &count);
    return FIXED_BYTES + count * sizeof(parlor_garden_entry) + garden->list_bytes;
}

/* Enough for a long game, though not for the longest that is allowed. */
static size_t room_for_game(const void *state) {
    enum { MOVES = 50, BYTES_PER_MOVE = 320 };
    (void)state;
    return (size_t)MOVES * BYTES_PER_MOVE;
}

const session_kind garden_game_kind = {
    .name = "garden_game",
    .engine = parlor_garden_version,
    .moves = garden_moves,
    .open = open_game,
    .start = start_game,
    .audit = audit_opening,
    .view = view_game,
    .summary = (const char *const[]){"level", "rulebook", "daily", NULL},
    .reveal = reveal_game,
    .size = size_of_game,
    .free = free_game,
    .room = room_for_game,
    .is_counted = true,
};

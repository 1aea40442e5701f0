/* A garden game as a kind of session: its state and its view. The moves are in moves.c. */
#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "garden/fields.h"
#include "garden/master.h"
#include "garden/state.h"

static void free_game(void *state) {
    garden_state *garden = state;
    parlor_garden_game_free(garden->game);
    json_decref(garden->daily);
    json_decref(garden->guesses);
    json_decref(garden->hints);
    free(garden);
}

static void *start_game(const json_t *header) {
    const json_t *options = json_object_get(header, "options");
    garden_state *garden = allocate(sizeof *garden);
    *garden = (garden_state){
        .level = garden_level_of(options),
        .daily = json_deep_copy(json_object_get(options, "daily")),
        .guesses = json_array(),
        .hints = json_array(),
    };
    parlor_garden_opening opening;
    parlor_rule *secret = master_read_opening(header, &opening);
    bool sound = secret && json_is_object(options) &&
                 !parlor_garden_game_new(secret, garden->level, &opening, &garden->game, NULL);
    parlor_rule_free(secret);
    if (!sound) {
        free_game(garden);
        return NULL;
    }
    return garden;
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

void garden_add_progress(json_t *object, parlor_garden_progress progress) {
    bool active = json_text_is(object, "status", "active");
    json_object_update_new(
        object, json_pack("{si si sb si si}", "correct_predictions", progress.correct_predictions,
                          "predictions_needed", progress.predictions_needed, "can_guess",
                          active && progress.can_guess, "hints_left", progress.hints_left,
                          "moves_left", progress.moves_left));
    if (!active) {
        json_object_set_new(object, "score",
                            json_pack("{si si si si}", "gardens", progress.gardens, "guesses",
                                      progress.guesses, "hints", progress.hints, "strokes",
                                      parlor_garden_strokes(&progress)));
    }
}

static void view_game(const void *state, json_t *view) {
    const garden_state *garden = state;
    json_object_update_new(view, garden_level_to_json(garden->level));
    json_object_update_new(view, json_pack("{sO? so so so}", "daily", garden->daily, "table",
                                           table_to_json(garden->game), "guesses",
                                           json_copy(garden->guesses), "hints",
                                           json_copy(garden->hints)));
    parlor_garden_progress progress = parlor_garden_game_progress(garden->game);
    json_object_update_new(view,
                           json_pack("{ss? si}", "shapes", parlor_garden_shapes(garden->level),
                                     "strokes", parlor_garden_strokes(&progress)));
    garden_add_progress(view, progress);
}

static size_t size_of_game(const void *state) {
    enum { FIXED_BYTES = 2048 }; /* the secret and the empty lists */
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
    .open = master_open,
    .start = start_game,
    .audit = master_audit_opening,
    .view = view_game,
    .summary = (const char *const[]){"level", "rulebook", "daily", NULL},
    .reveal = master_reveal,
    .size = size_of_game,
    .free = free_game,
    .room = room_for_game,
    .is_counted = true,
};

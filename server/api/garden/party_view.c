/* A party's view. It is made from the engine's sight, and so cannot show a secret prediction. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "garden/fields.h"
#include "garden/party_state.h"

const char *party_strength_name(parlor_student student) {
    static const char *const names[] = {[PARLOR_NOVICE] = "novice", [PARLOR_ADEPT] = "adept"};
    return names[student];
}

json_t *party_seat_to_json(int seat) {
    return seat == PARLOR_NO_SEAT ? json_null() : json_integer(seat);
}

json_t *party_standing_to_json(const parlor_party_standing *now) {
    static const char *const phases[PARLOR_PHASE_OVER + 1] = {[PARLOR_PHASE_BUILD] = "build",
                                                              [PARLOR_PHASE_PREDICT] = "predict",
                                                              [PARLOR_PHASE_GUESS] = "guess"};
    const char *phase = phases[now->phase];
    return json_pack("{so? ss? so? so}", "round", phase ? json_integer(now->round) : NULL, "phase",
                     phase, "on_turn", phase ? json_integer(now->on_turn) : NULL, "winner",
                     party_seat_to_json(now->winner));
}

static json_t *entry_to_json(const parlor_party_sight *sight, size_t index) {
    const parlor_garden_entry *entry = &sight->table[index];
    const parlor_party_origin *origin = &sight->origins[index];
    json_t *shown =
        json_pack("{si si si so ss ss}", "index", (int)index, "turn", entry->turn, "round",
                  origin->round, "garden", garden_to_json(&entry->garden), "flag",
                  flag_name(entry->follows), "by", entry->by_student ? "student" : "master");
    if (entry->by_student) {
        json_t *predictions = json_array();
        for (size_t i = 0; i < origin->prediction_count; i++) {
            json_array_append_new(
                predictions, json_pack("{si ss}", "seat", origin->predictions[i].seat, "prediction",
                                       flag_name(origin->predictions[i].follows)));
        }
        json_object_update_new(
            shown, json_pack("{si so}", "seat", origin->seat, "predictions", predictions));
    }
    return shown;
}

static json_t *guess_to_json(const parlor_party_guess *guess) {
    return json_pack("{si si so so sb so?}", "seat", guess->seat, "round", guess->round, "rule",
                     rule_to_json(guess->rule), "sentence", rule_to_sentence(guess->rule),
                     "correct", guess->correct, "counterexample",
                     guess->correct ? NULL : json_integer((json_int_t)guess->counterexample));
}

static void list_printed(party_state *state, json_t *list, json_t *item) {
    char *text = json_print(item);
    state->list_bytes += strlen(text);
    json_array_append_new(list, json_verbatim(text));
    free(text);
    json_decref(item);
}

void party_update_lists(party_state *state) {
    parlor_party_sight sight = parlor_party_see(state->party);
    for (size_t i = json_array_size(state->table); i < sight.table_count; i++) {
        list_printed(state, state->table, entry_to_json(&sight, i));
    }
    for (size_t i = json_array_size(state->guesses); i < sight.guess_count; i++) {
        list_printed(state, state->guesses, guess_to_json(&sight.guesses[i]));
    }
}

static json_t *seats_to_json(const party_state *held, const parlor_party_standing *now) {
    /* What the house suspects would tell a person its prediction. */
    bool has_people = now->seat_count && now->seats[now->seat_count - 1].student == PARLOR_PERSON;
    json_t *seats = json_array();
    for (const parlor_party_seat *each = now->seats; each < now->seats + now->seat_count; each++) {
        json_array_append_new(
            seats, json_pack("{si sO ss? si sb sb sO*}", "seat", each->number, "name",
                             json_array_get(held->names, (size_t)each->number), "house",
                             party_strength_name(each->student), "pebbles", each->pebbles,
                             "predicted", each->has_predicted, "away", each->is_away, "suspects",
                             has_people ? NULL : held->suspects[each->number]));
    }
    return seats;
}

static json_t *leavers_to_json(const party_state *held, const parlor_party_standing *now) {
    json_t *leavers = json_array();
    for (int seat = 0; seat < now->next_seat; seat++) {
        if (!parlor_party_seat_at(now, seat)) {
            json_array_append_new(leavers, json_pack("{si sO}", "seat", seat, "name",
                                                     json_array_get(held->names, (size_t)seat)));
        }
    }
    return leavers;
}

void party_view(const void *state, json_t *view) {
    const party_state *held = state;
    parlor_party_sight sight = parlor_party_see(held->party);
    const parlor_party_standing *now = &sight.standing;
    bool has_clock = parlor_party_awaited(now, false) != PARLOR_NO_SEAT;
    json_object_update_new(view, garden_level_to_json(sight.level));
    json_object_del(view, "par");
    json_object_update_new(view, party_standing_to_json(now));
    json_object_update_new(
        view,
        json_pack("{ss? sI so so so so? so so sO?}", "shapes", parlor_garden_shapes(sight.level),
                  "seconds", (json_int_t)(held->phase_milliseconds / SECOND), "deadline",
                  json_time(has_clock ? held->since + held->phase_milliseconds : 0), "seats",
                  seats_to_json(held, now), "left", leavers_to_json(held, now), "garden",
                  now->phase == PARLOR_PHASE_PREDICT ? garden_to_json(&now->garden) : NULL, "table",
                  json_copy(held->table), "guesses", json_copy(held->guesses), "next", held->next));
}

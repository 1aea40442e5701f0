/* A garden party as a kind of session. It opens as a game for one does, and has a clock. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "garden/fields.h"
#include "garden/master.h"
#include "garden/party_state.h"
#include "garden/routes.h"

enum { SECONDS = 90, MOST_SECONDS = 604800, HOUSE_SECONDS = 2, MOST_HOUSE_SECONDS = 10 };

static json_t *open_party(const json_t *options, const char *seed, problem *problem) {
    json_t *given = json_pack("{ss s[] si si sb}", "rulebook", "full", "house", "seconds", SECONDS,
                              "house_seconds", HOUSE_SECONDS, "house_aloud", false);
    json_object_update(given, (json_t *)options);
    json_t *header = master_open(given, seed, problem);
    static const char *const own[] = {"house", "seconds", "house_seconds", "house_aloud", NULL};
    for (const char *const *name = own; header && *name; name++) {
        json_object_set(json_object_get(header, "options"), *name, json_object_get(given, *name));
    }
    json_decref(given);
    return header;
}

static void free_party(void *state) {
    party_state *held = state;
    parlor_party_free(held->party);
    json_decref(held->names);
    for (size_t i = 0; i < PARLOR_PARTY_HOUSE_SEATS; i++) {
        json_decref(held->suspects[i]);
    }
    json_decref(held->next);
    json_decref(held->table);
    json_decref(held->guesses);
    free(held);
}

/* No person may have a name whose first word is "house". */
static bool seat_house(const json_t *listed, parlor_student house[], json_t *names) {
    unsigned counts[PARLOR_ADEPT + 1] = {0};
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *name = json_string_value(json_array_get(listed, i));
        if (i == PARLOR_PARTY_HOUSE_SEATS || !name) {
            return false;
        }
        house[i] = strcmp(name, party_strength_name(PARLOR_ADEPT)) ? PARLOR_NOVICE : PARLOR_ADEPT;
        if (strcmp(name, party_strength_name(house[i])) != 0) {
            return false;
        }
        unsigned count = ++counts[house[i]];
        json_array_append_new(names, count == 1 ? json_sprintf("House %s", name)
                                                : json_sprintf("House %s %u", name, count));
    }
    return true;
}

static bool set_clocks(party_state *held, const json_t *options) {
    int64_t seconds = json_integer_or(options, "seconds", 0);
    double house_seconds = json_number_or(options, "house_seconds", -1);
    if (seconds < 1 || seconds > MOST_SECONDS || house_seconds < 0 ||
        house_seconds > MOST_HOUSE_SECONDS) {
        return false;
    }
    held->phase_milliseconds = seconds * SECOND;
    held->house_milliseconds = llround(house_seconds * SECOND);
    return true;
}

static void *start_party(const json_t *header) {
    const json_t *options = json_object_get(header, "options");
    party_state *held = allocate(sizeof *held);
    *held = (party_state){
        .house_is_aloud = json_boolean_or(options, "house_aloud", false),
        .names = json_array(),
        .table = json_array(),
        .guesses = json_array(),
    };
    parlor_garden_opening opening;
    parlor_student house[PARLOR_PARTY_HOUSE_SEATS];
    parlor_rule *secret = master_read_opening(header, &opening);
    bool sound = secret && set_clocks(held, options) &&
                 seat_house(json_object_get(options, "house"), house, held->names) &&
                 !parlor_party_new(secret, garden_level_of(options), &opening, house,
                                   json_array_size(held->names), &held->party, NULL);
    parlor_rule_free(secret);
    if (!sound) {
        free_party(held);
        return NULL;
    }
    return held;
}

static session_due next_due(const void *state) {
    const party_state *held = state;
    parlor_party_standing now = parlor_party_see(held->party).standing;
    if (parlor_party_awaited(&now, true) != PARLOR_NO_SEAT) {
        int64_t rest = now.phase == PARLOR_PHASE_PREDICT ? 0 : held->house_milliseconds;
        return (session_due){held->since + rest, "house", .takes_thought = true};
    }
    return parlor_party_awaited(&now, false) == PARLOR_NO_SEAT
               ? (session_due){0}
               : (session_due){held->since + held->phase_milliseconds, "time_out"};
}

static size_t size_of_party(const void *state) {
    /* The engine's share of each entry, with the moves that led to it, and of each guess. */
    enum { FIXED_BYTES = 4096, NAME_BYTES = 128, ENTRY_BYTES = 512, GUESS_BYTES = 768 };
    const party_state *held = state;
    return FIXED_BYTES + held->list_bytes + json_array_size(held->names) * NAME_BYTES +
           json_array_size(held->table) * ENTRY_BYTES +
           json_array_size(held->guesses) * GUESS_BYTES;
}

/* Enough for a long party of four, though not for the longest that is allowed. */
static size_t room_for_party(const void *state) {
    enum { ROUNDS = 30, BYTES_PER_ROUND = 1800 };
    (void)state;
    return (size_t)ROUNDS * BYTES_PER_ROUND;
}

static const session_kind party_kind = {
    .name = "garden_party",
    .engine = parlor_garden_version,
    .moves = party_moves,
    .statuses_in_play = (const char *const[]){"waiting", "active", NULL},
    .due = next_due,
    .answers_with_view = true,
    .open = open_party,
    .start = start_party,
    .audit = master_audit_opening,
    .view = party_view,
    .summary = (const char *const[]){"level", "rulebook", NULL},
    .reveal = master_reveal,
    .size = size_of_party,
    .free = free_party,
    .room = room_for_party,
};

const api_kind garden_parties = {&party_kind, "/v1/garden/parties", WORK_MOVES, garden_prepare_game,
                                 garden_write_party};

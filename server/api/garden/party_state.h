/* A garden party as a session holds it: the engine's party, with names and a clock. */
#pragma once

#include <parlor/party.h>

#include "session/kind.h"

typedef struct party_state {
    parlor_party *party;
    int64_t phase_milliseconds;
    int64_t house_milliseconds;
    bool house_is_aloud;

    int64_t since;                              /* when the clock last started */
    json_t *names;                              /* of every seat that has been given */
    json_t *suspects[PARLOR_PARTY_HOUSE_SEATS]; /* or NULL */
    json_t *next;                               /* the id of the party that follows, or NULL */

    /* As the view lists them, and printed already, since every move sends them to every seat. */
    json_t *table;
    json_t *guesses;
    size_t list_bytes;
} party_state;

/* party_moves.c */
extern const session_move party_moves[];

/* party_view.c */
void party_view(const void *state, json_t *view);

/* Lists what is new on the table and among the guesses. */
void party_update_lists(party_state *state);

/* `round`, `phase`, `on_turn` and `winner`. */
json_t *party_standing_to_json(const parlor_party_standing *now);
json_t *party_seat_to_json(int seat);

/* NULL for a person. */
const char *party_strength_name(parlor_student student);

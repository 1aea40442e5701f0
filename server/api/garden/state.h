/* A garden game as a session holds it. */
#pragma once

#include <parlor/garden.h>

#include "session/kind.h"

typedef struct garden_state {
    parlor_garden_game *game;
    parlor_garden_level level;
    json_t *daily;   /* its date, or NULL */
    json_t *guesses; /* as the view lists them */
    json_t *hints;
    size_t list_bytes;
} garden_state;

extern const session_kind garden_game_kind;
extern const session_move garden_moves[];

/* Adds the counters, and the `score` unless the object's `status` is "active". */
void garden_add_progress(json_t *object, parlor_garden_progress progress);

/* A garden game as a session holds it. */
#pragma once

#include <parlor/garden.h>

#include "session/kind.h"

typedef struct garden_state {
    parlor_rule *secret;
    parlor_garden_game *game;
    json_t *options;
    json_t *guesses; /* as the view lists them */
    json_t *hints;
    size_t list_bytes;
} garden_state;

extern const session_kind garden_game_kind;
extern const session_move garden_moves[];

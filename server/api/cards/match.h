#pragma once

#include "session/kind.h"

/* Its options are `cards`, and either `games` or the `player` of a ranked match. */
extern const session_kind card_match_kind;

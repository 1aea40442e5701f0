#pragma once

#include "session/kind.h"

extern const session_kind card_game_kind;

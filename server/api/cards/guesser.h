#pragma once

#include "session/kind.h"

extern const session_kind card_guesser_kind;

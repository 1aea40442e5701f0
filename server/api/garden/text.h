/* A garden game as plain text, for a terminal or a language model's prompt. */
#pragma once

#include "core/call.h"

/* The view, as JSON or as text. */
api_handler garden_show_game;

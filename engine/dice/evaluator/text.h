/* A roll on one line, to post in a chat: the expression as it was typed, with each variable as its
 * value, each pool followed by its dice, and then the result.
 *
 *     4d6ro1kh3 (6, ~~1~~, 4, ~~2~~, 3) + 1d6! (6+2=8) + 1d6min3 (1→3) [fire] = 24
 *
 * Markdown strikes out the dice that did not count. */
#pragma once

#include "evaluator/trace.h"

/* For the caller to free(), or NULL if memory ran out. */
char *text_of_roll(const dice_trace *trace, int32_t result);

/* What the card tests share. */
#pragma once

#include <parlor/cards.h>

parlor_hand hand_of(const char *text);

/* The text lasts until the next call. */
const char *text_of(parlor_hand hand);

parlor_random seeded(const char *purpose, int turn);

parlor_clue clue_for(parlor_hand answer, parlor_hand guess);
bool fits(parlor_hand hand, const parlor_clue *history, size_t length);

/* Feedback as one small number, so that hands can be counted by it. */
#pragma once

#include "cards/hand.h"

/* The five numbers are its digits in base 6. These are their places. */
typedef uint16_t feedback_code;

enum {
    CODE_BASE = MAX_CARDS + 1,
    PLACE_LOWER = 1,
    PLACE_HIGHER = PLACE_LOWER * CODE_BASE,
    PLACE_RANKS = PLACE_HIGHER * CODE_BASE,
    PLACE_SUITS = PLACE_RANKS * CODE_BASE,
    PLACE_CARDS = PLACE_SUITS * CODE_BASE,
    FEEDBACK_CODES = PLACE_CARDS * CODE_BASE,
};

/* Each number must be from 0 to 5. */
feedback_code feedback_encode(parlor_feedback feedback);
parlor_feedback feedback_decode(feedback_code code);

/* What a right guess gets. */
static inline feedback_code feedback_full_marks(int size) {
    return (feedback_code)(size * (PLACE_CARDS + PLACE_SUITS + PLACE_RANKS));
}

/* Why no guess of `size` cards can ever get this feedback, or NULL if that is not plain. */
const char *feedback_contradiction(parlor_feedback feedback, int size);

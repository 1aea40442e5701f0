/* What a strategy needs to know of a position's candidates, in fixed memory: all of them if they
 * are few, or else a fair sample. The result does not depend on the order that they came in. */
#pragma once

#include "cards/hand.h"

enum { SAMPLE_CAPACITY = 2048 };

typedef struct hand_sample {
    size_t seen;
    parlor_hand last; /* of those seen, in lexicographic deck order */
    int halvings;     /* one hand in 2^halvings is kept, chosen by its hash */
    size_t count;
    parlor_hand hands[SAMPLE_CAPACITY];
} hand_sample;

void sample_clear(hand_sample *sample);
void sample_add(hand_sample *sample, parlor_hand hand);

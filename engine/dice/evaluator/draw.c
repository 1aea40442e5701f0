#include "evaluator/draw.h"

enum {
    BATCHED_FACES = 2048, /* from here on, a fraction has too few bits for even one die */
    LONGEST_BATCH = 24,
    WORDS_PER_REJECTION = 512, /* at the least, as one rejection holds up a whole vector */
};

draw_batch draw_batch_for(uint32_t faces) {
    draw_batch best = {0};
    if (faces == 0 || faces >= BATCHED_FACES) {
        return best;
    }
    uint32_t bits = (uint32_t)__builtin_clz(faces);
    uint32_t fractions = UINT32_C(1) << bits;
    uint32_t outcomes = faces;
    for (uint32_t dice = 1; dice <= LONGEST_BATCH && outcomes <= fractions; dice++) {
        uint32_t rejected = fractions % outcomes;
        if (rejected <= fractions / WORDS_PER_REJECTION) {
            best = (draw_batch){dice, faces, bits, fractions - 1, outcomes, rejected};
        }
        outcomes *= faces;
    }
    return best;
}

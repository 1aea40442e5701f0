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

static uint64_t power_of(uint32_t base, uint32_t exponent) {
    uint64_t power = 1;
    while (exponent-- > 0) {
        power *= base;
    }
    return power;
}

draw_rerolls draw_rerolls_for(uint32_t faces, uint32_t first, uint32_t standing) {
    draw_rerolls best = {0};
    uint32_t bits = (uint32_t)__builtin_clz(standing);
    uint64_t fractions = UINT64_C(1) << bits;
    uint64_t outcomes = (uint64_t)standing * faces;
    for (uint32_t depth = 1; depth <= REROLLS_IN_A_WORD && outcomes <= fractions; depth++) {
        uint32_t rejected = (uint32_t)(fractions % outcomes);
        if (rejected <= fractions / WORDS_PER_REJECTION) {
            draw_batch face = {1,       standing, bits, (uint32_t)fractions - 1, (uint32_t)outcomes,
                               rejected};
            best = (draw_rerolls){depth, faces, first, face};
        }
        outcomes *= faces;
    }
    for (uint32_t i = 0; i < best.depth; i++) { /* the chance of so many, rounded up */
        uint64_t all = power_of(faces, i + 1);
        best.more_than[i] =
            (int32_t)((power_of(faces - standing, i + 1) * fractions + all - 1) / all);
    }
    return best;
}

/* The numbers that give k rerolls are a run whose length is a multiple of rerolled ^ k, so their
 * last k digits in that base are fair. */
uint32_t draw_rerolled(const draw_rerolls *rerolls, uint32_t fraction, uint32_t nth) {
    uint32_t standing = rerolls->face.faces;
    uint32_t rerolled = rerolls->faces - standing;
    uint32_t number =
        (uint32_t)((uint64_t)fraction * (rerolls->face.outcomes / standing) >> rerolls->face.bits);
    for (; nth > 0; nth--) {
        number /= rerolled;
    }
    return (rerolls->first + standing + number % rerolled) % rerolls->faces;
}

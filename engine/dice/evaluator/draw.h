/* How random words become faces. With the order of draws in throw.c, this defines what a seed
 * gives: changing either changes the engine version.
 *
 * A roll, and each lane of a sample, has a xoshiro128++ stream (Blackman and Vigna). A word is read
 * as a fraction and multiplied by the number of faces; the whole part is the face, and the few
 * words that would favour some faces are rejected (Lemire). For a small die the fraction left over
 * is multiplied again, so one word gives a batch of dice with one test for them all
 * (Brackett-Rozinsky and Lemire). */
#pragma once

#include <stdint.h>

/* For the steps of a hot loop, whose streams stay in registers only within one function. With
 * sanitizers, so much inlining would take a minute to compile. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SANITIZES_ADDRESSES
#endif
#endif
#if defined __SANITIZE_ADDRESS__ || defined SANITIZES_ADDRESSES
#define KERNEL static inline
#else
#define KERNEL static inline __attribute__((always_inline))
#endif

typedef struct draw_stream {
    uint32_t a, b, c, d;
} draw_stream;

/* One step of a stream, or of a vector of streams: the two differ only in the type of a word. */
#define STREAM_ROTATE(word, bits) ((word) << (bits) | (word) >> (32 - (bits)))
#define STREAM_OUTPUT(stream) (STREAM_ROTATE((stream).a + (stream).d, 7) + (stream).a)
#define STREAM_SUCCESSOR(stream)                                                                   \
    {                                                                                              \
        (stream).a ^ (stream).b ^ (stream).d, (stream).a ^ (stream).b ^ (stream).c,                \
            (stream).a ^ (stream).c ^ (stream).b << 9, STREAM_ROTATE((stream).b ^ (stream).d, 11), \
    }

KERNEL uint32_t draw_word(draw_stream *stream) {
    uint32_t word = STREAM_OUTPUT(*stream);
    *stream = (draw_stream)STREAM_SUCCESSOR(*stream);
    return word;
}

/* 2^32 % faces: how many of the words draw_position() must reject. */
static inline uint32_t draw_rejected(uint32_t faces) {
    return faces == 0 ? 0 : -faces % faces;
}

/* A position below `faces`, where 0 stands for 2^32. */
KERNEL uint32_t draw_position(draw_stream *stream, uint32_t faces, uint32_t rejected) {
    uint32_t word;
    do {
        word = draw_word(stream);
    } while (word * faces < rejected);
    return faces == 0 ? word : (uint32_t)((uint64_t)word * faces >> 32);
}

/* A position below `cards`, which is at least 1. */
static inline uint64_t draw_card(draw_stream *stream, uint64_t cards) {
    if (cards <= UINT32_MAX) {
        return draw_position(stream, (uint32_t)cards, draw_rejected((uint32_t)cards));
    }
    uint64_t words;
    do {
        words = (uint64_t)draw_word(stream) << 32;
        words |= draw_word(stream);
    } while (words < -cards % cards);
    return words % cards;
}

typedef struct draw_batch {
    uint32_t dice; /* from one word; 0 if the die is not drawn in batches */
    uint32_t faces;
    uint32_t bits;     /* in a fraction: few enough that a fraction times `faces` fits a word */
    uint32_t mask;     /* of those bits */
    uint32_t outcomes; /* faces ^ dice */
    uint32_t rejected; /* 2^bits % outcomes */
} draw_batch;

/* The largest batch that seldom needs a second word. */
draw_batch draw_batch_for(uint32_t faces);

KERNEL uint32_t draw_fraction(draw_stream *stream, const draw_batch *batch) {
    uint32_t fraction;
    do {
        fraction = draw_word(stream) & batch->mask;
    } while ((fraction * batch->outcomes & batch->mask) < batch->rejected);
    return fraction;
}

/* The next position in a batch. */
KERNEL uint32_t draw_from_fraction(uint32_t *fraction, const draw_batch *batch) {
    uint32_t product = *fraction * batch->faces;
    *fraction = product & batch->mask;
    return product >> batch->bits;
}

enum { REROLLS_IN_A_WORD = 6 };

/* A die that is rerolled until it shows one of the faces that stand. Which of them it ends on has
 * nothing to do with how many rerolls that takes, so one word gives the face first. What is left is
 * read as a number below faces ^ depth, and the smaller that is, the more rolls were rerolled. If
 * all `depth` were, the die starts afresh with another word. */
typedef struct draw_rerolls {
    uint32_t depth; /* 0 if the die is not drawn in this way */
    uint32_t faces;
    uint32_t first;  /* the positions that stand run from here, round the end of the die */
    draw_batch face; /* a batch of one of those, whose `outcomes` take in the number too */
    int32_t more_than[REROLLS_IN_A_WORD]; /* a fraction below the nth has more than n rerolls */
} draw_rerolls;

/* `standing` is above 0 and below `faces`. */
draw_rerolls draw_rerolls_for(uint32_t faces, uint32_t first, uint32_t standing);

/* The position that was rerolled at the `nth` try, given the fraction that was left. */
uint32_t draw_rerolled(const draw_rerolls *rerolls, uint32_t fraction, uint32_t nth);

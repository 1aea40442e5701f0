/* The draws of draw.h, for a vector of lanes. Only the streams of `active` lanes move; the other
 * lanes get some position that is in range. */
#pragma once

#include "sampler/vector/vector.h"
#include "sampler/vector/workspace.h"

typedef struct streams {
    uvector a, b, c, d;
} streams;

KERNEL streams load_streams(const sampler_workspace *space, size_t lane) {
    const lane_streams *all = &space->streams;
    return (streams){*(const uvector *)&all->a[lane], *(const uvector *)&all->b[lane],
                     *(const uvector *)&all->c[lane], *(const uvector *)&all->d[lane]};
}

KERNEL void put_streams(lane_streams *all, size_t lane, const streams *from) {
    *(uvector *)&all->a[lane] = from->a;
    *(uvector *)&all->b[lane] = from->b;
    *(uvector *)&all->c[lane] = from->c;
    *(uvector *)&all->d[lane] = from->d;
}

KERNEL void store_streams(sampler_workspace *space, size_t lane, const streams *from) {
    put_streams(&space->streams, lane, from);
}

/* The lanes that evaluate the body in hand. */
KERNEL vector active_at(const sampler_workspace *space, size_t lane) {
    return space->active ? *(const vector *)(space->active + lane) : splat(-1);
}

/* For streams that were drawn from in every lane. */
KERNEL void store_active_streams(sampler_workspace *space, size_t lane, const streams *from) {
    if (__builtin_expect(!space->active, 1)) {
        store_streams(space, lane, from);
        return;
    }
    vector active = active_at(space, lane);
    streams old = load_streams(space, lane);
    store_streams(space, lane,
                  &(streams){uchoose(active, from->a, old.a), uchoose(active, from->b, old.b),
                             uchoose(active, from->c, old.c), uchoose(active, from->d, old.d)});
}

KERNEL uvector draw_words_in_all(streams *from) {
    uvector words = STREAM_OUTPUT(*from);
    *from = (streams)STREAM_SUCCESSOR(*from);
    return words;
}

KERNEL uvector draw_words(streams *from, vector active) {
    streams next = *from;
    uvector words = draw_words_in_all(&next);
    *from = (streams){uchoose(active, next.a, from->a), uchoose(active, next.b, from->b),
                      uchoose(active, next.c, from->c), uchoose(active, next.d, from->d)};
    return words;
}

/* A draw_batch, in every lane. */
typedef struct batches {
    uvector faces;
    uvector mask;
    uvector outcomes;
    vector rejected;
    uvector bits;
} batches;

KERNEL batches splat_batch(const draw_batch *batch) {
    return (batches){usplat(batch->faces), usplat(batch->mask), usplat(batch->outcomes),
                     splat((int32_t)batch->rejected), usplat(batch->bits)};
}

KERNEL vector are_rejected(const batches *batch, uvector words) {
    return (vector)(words * batch->outcomes & batch->mask) < batch->rejected;
}

/* Makes fractions of words just drawn, drawing again in the lanes that must reject theirs. */
KERNEL uvector accept_fractions(streams *from, const batches *batch, uvector words, vector active) {
    for (;;) {
        vector again = active & are_rejected(batch, words);
        if (__builtin_expect(!any(again), 1)) {
            return words & batch->mask;
        }
        words = uchoose(again, draw_words(from, again), words);
    }
}

KERNEL uvector draw_fractions(streams *from, const batches *batch, vector active) {
    return accept_fractions(from, batch, draw_words(from, active), active);
}

KERNEL uvector draw_from_fractions(uvector *fractions, const batches *batch) {
    uvector products = *fractions * batch->faces;
    *fractions = products & batch->mask;
    return products >> batch->bits;
}

/* Dice that are not drawn in batches, and may differ from lane to lane. */
typedef struct sizes {
    uvector faces;    /* 0 stands for 2^32 */
    uvector rejected; /* 2^32 % faces; until a draw needs that, `faces`, which is more */
} sizes;

KERNEL uvector draw_positions(streams *from, sizes *size, vector active) {
    uvector words = draw_words(from, active);
    for (;;) {
        vector again = active & (words * size->faces < size->rejected);
        if (__builtin_expect(!any(again), 1)) {
            return uchoose(size->faces == 0, words, multiply_high(words, size->faces));
        }
        if (any(again & (size->rejected == size->faces))) {
            size->rejected = -size->faces % uchoose(size->faces == 0, usplat(1), size->faces);
        } else {
            words = uchoose(again, draw_words(from, again), words);
        }
    }
}

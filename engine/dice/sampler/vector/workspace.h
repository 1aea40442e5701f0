/* All that one thread needs to roll: an evaluator, and a megabyte or two for vector code. */
#pragma once

#include "evaluator/evaluator.h"
#include "sampler/vector/plan.h"

/* Samples are dealt to this many lanes in turn, and a round is one sample in each. */
enum { LANES = 256, WIDEST_VECTOR = 8 };

/* Word by word, so that neighbouring lanes load as vectors. */
typedef struct lane_streams {
    _Alignas(64) uint32_t a[LANES], b[LANES], c[LANES], d[LANES];
} lane_streams;

/* The dice that are thrown at a time, unless a whole pool must be stored. */
enum { TRAY_ROWS = 64 };

typedef struct sampler_workspace {
    lane_streams streams;
    lane_streams saved;                 /* as a round that may be refused found them */
    _Alignas(64) int32_t faulty[LANES]; /* a mask of the lanes whose arithmetic had a fault */
    const sampler_plan *plan;
    evaluator plain; /* whose budget is that of vector code too */

    /* Within a body, a mask of the lanes that evaluate it, and how many they are; otherwise NULL.
     * The others draw nothing, pay nothing, and are left with values that mean nothing. */
    const int32_t *active;
    uint32_t active_count;

    int32_t *held;       /* for each row of a listed pool, values and then a mask */
    uint32_t *rows_used; /* by node, of a listed pool */
    int32_t *rows;       /* the plan's rows, each of LANES values */
    int32_t *tray;       /* a vector for each die */
    uint32_t wanted;     /* samples that the block in hand still lacks */
    uint64_t tries;      /* in all blocks */
} sampler_workspace;

/* NULL if memory ran out. The caller sets the budget. */
sampler_workspace *workspace_new(const sampler_plan *plan);
void workspace_free(sampler_workspace *space);

static inline int32_t *workspace_row(const sampler_workspace *space, uint32_t node) {
    return space->rows + (size_t)space->plan->rows[node] * LANES;
}

static inline draw_stream lane_stream(const lane_streams *all, size_t lane) {
    return (draw_stream){all->a[lane], all->b[lane], all->c[lane], all->d[lane]};
}

static inline draw_stream workspace_stream(const sampler_workspace *space, size_t lane) {
    return lane_stream(&space->streams, lane);
}

static inline void workspace_set_stream(sampler_workspace *space, size_t lane, draw_stream stream) {
    space->streams.a[lane] = stream.a;
    space->streams.b[lane] = stream.b;
    space->streams.c[lane] = stream.c;
    space->streams.d[lane] = stream.d;
}

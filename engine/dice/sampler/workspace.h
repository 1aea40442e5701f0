/* All that one thread needs to roll. That is a megabyte or two at the most, but for the lists of
 * huge pools that are not simple, which can reach 24 MiB. */
#pragma once

#include "language/sets.h"
#include "sampler/plan.h"

/* Samples are dealt to this many lanes in turn, and a round is one sample in each. */
enum { LANES = 256, WIDEST_VECTOR = 8 };

/* Word by word, so that neighbouring lanes load as vectors. */
typedef struct lane_streams {
    _Alignas(64) uint32_t a[LANES], b[LANES], c[LANES], d[LANES];
} lane_streams;

/* Keeps the budget, and interrupts long work. A unit of work is a die, a clause or a node. */
typedef struct sampler_meter {
    uint64_t budget;
    uint64_t dice_left;
    uint64_t work;                                  /* since the last check */
    bool (*check_in)(void *context, uint64_t work); /* false cancels */
    void *context;
    bool cancelled;
} sampler_meter;

enum {
    WORK_BETWEEN_CHECKS = 1 << 21,
    TRAY_DICE = 1024, /* that the plain code throws at a time */
    RANKING_BYTES = 100 << 10,
    TRAY_ROWS = 64, /* the same for vector code, unless it must store a whole pool */
};

typedef struct sampler_workspace {
    lane_streams streams;
    const sampler_plan *plan;
    sampler_meter meter;
    parlor_error error; /* why the plain code refused a roll */
    parlor_shortfall shortfall;
    int32_t *values;      /* for the plain code: one for each node */
    void *ranking;        /* for the plain code, in huge pools: RANKING_BYTES */
    dice_set_list *lists; /* for the plain code: the dice of each pool that is not simple */
    uint32_t *copies;     /* for the plain code: the cards left of each entry */
    int32_t *held;   /* for vector code: for each row of a listed pool, values and then a mask */
    int32_t *rows;   /* for vector code: the plan's rows, each of LANES values */
    int32_t *tray;   /* for vector code: a vector for each die */
    uint32_t wanted; /* samples that the block in hand still lacks */
    uint64_t tries;  /* in all blocks */
} sampler_workspace;

/* NULL if memory ran out. The caller sets the meter. */
sampler_workspace *workspace_new(const sampler_plan *plan);
void workspace_free(sampler_workspace *space);

static inline int32_t *workspace_row(const sampler_workspace *space, uint32_t node) {
    return space->rows + (size_t)space->plan->rows[node] * LANES;
}

/* Charges for a roll of `node`, or fills in the workspace's error and shortfall. */
parlor_status workspace_charge(sampler_workspace *space, const dice_node *node, uint32_t dice);

static inline lane_stream workspace_stream(const sampler_workspace *space, size_t lane) {
    const lane_streams *all = &space->streams;
    return (lane_stream){all->a[lane], all->b[lane], all->c[lane], all->d[lane]};
}

static inline void workspace_set_stream(sampler_workspace *space, size_t lane, lane_stream stream) {
    space->streams.a[lane] = stream.a;
    space->streams.b[lane] = stream.b;
    space->streams.c[lane] = stream.c;
    space->streams.d[lane] = stream.d;
}

/* False, with nothing charged, if the dice do not fit. */
static inline bool meter_charge(sampler_meter *meter, uint64_t dice) {
    if (dice > meter->dice_left) {
        return false;
    }
    meter->dice_left -= dice;
    return true;
}

void meter_check_in(sampler_meter *meter);

/* False if the sampling is to stop. */
static inline bool meter_work(sampler_meter *meter, uint64_t work) {
    meter->work += work;
    if (meter->work < WORK_BETWEEN_CHECKS) {
        return true;
    }
    meter_check_in(meter);
    return !meter->cancelled;
}

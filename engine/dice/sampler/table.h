/* A table: all that one thread needs to roll on. Its size depends on the function alone, and is
 * a megabyte or two at the most. */
#pragma once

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
    TRAY_ROWS = 64,   /* the same for vector code, unless it must store a whole pool */
};

typedef struct sampler_table {
    lane_streams streams;
    const sampler_plan *plan;
    sampler_meter meter;
    parlor_error error; /* why the plain code refused a roll */
    parlor_shortfall shortfall;
    int32_t *values;         /* for the plain code: one for each node */
    struct ranking *ranking; /* for the plain code, in huge pools */
    int32_t *rows;           /* for vector code: the plan's rows, each of LANES values */
    int32_t *tray;           /* for vector code: a vector for each die */
} sampler_table;

/* NULL if memory ran out. The caller sets the meter. */
sampler_table *dice_table_new(const sampler_plan *plan);
void dice_table_free(sampler_table *table);

static inline int32_t *table_row(const sampler_table *table, uint32_t node) {
    return table->rows + (size_t)table->plan->rows[node] * LANES;
}

static inline lane_stream table_stream(const sampler_table *table, size_t lane) {
    const lane_streams *all = &table->streams;
    return (lane_stream){all->a[lane], all->b[lane], all->c[lane], all->d[lane]};
}

static inline void table_set_stream(sampler_table *table, size_t lane, lane_stream stream) {
    table->streams.a[lane] = stream.a;
    table->streams.b[lane] = stream.b;
    table->streams.c[lane] = stream.c;
    table->streams.d[lane] = stream.d;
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

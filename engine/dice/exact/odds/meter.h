/* Counts the steps of a build, to report its progress and to learn when it should stop.
 *
 * Once `status` is not PARLOR_OK, every algorithm leaves its loops early. What it then gives back
 * is fit only to be cleared. */
#pragma once

#include <parlor/dice.h>

#include "language/fault.h"

typedef struct meter {
    parlor_progress progress;
    double planned;
    double spent;
    double next_report;
    double room; /* the bytes that the plan set aside for the task in hand */
    parlor_status status;
    parlor_error *error;
} meter;

void meter_report(meter *work);

static inline bool meter_running(const meter *work) {
    return work->status == PARLOR_OK;
}

/* Stops the work if there is a fault. Gives whether to go on. */
static inline bool meter_check(meter *work, dice_fault fault) {
    if (fault.status && meter_running(work)) {
        work->status = dice_fail_fault(fault, work->error);
    }
    return meter_running(work);
}

/* Whether to go on. */
static inline bool meter_spend(meter *work, double steps) {
    work->spent += steps;
    if (work->spent >= work->next_report) {
        meter_report(work);
    }
    return meter_running(work);
}

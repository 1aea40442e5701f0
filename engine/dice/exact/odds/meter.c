#include "exact/odds/meter.h"

#include <math.h>

#include "base/fail.h"

static const double steps_between_reports = 2e6;

void meter_report(meter *work) {
    work->next_report = work->spent + steps_between_reports;
    if (meter_running(work) && work->progress.report &&
        !work->progress.report(work->progress.context, fmin(work->spent / work->planned, 1))) {
        work->status = fail(work->error, PARLOR_CANCELLED, "The work was cancelled.");
    }
}

/* Runs a schedule that has been planned, giving the weights of its result. */
#pragma once

#include "exact/compile/schedule.h"
#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

/* If `work` stops, the result is fit only to be cleared. It must have an `error`. */
odds schedule_build(const schedule *compiled, meter *work);

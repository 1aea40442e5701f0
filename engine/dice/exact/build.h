/* Runs a program that has been planned, giving the weights of its result. */
#pragma once

#include "exact/meter.h"
#include "exact/odds.h"
#include "exact/program.h"

/* If `work` stops, the result is fit only to be cleared. */
odds program_build(const program *compiled, meter *work);

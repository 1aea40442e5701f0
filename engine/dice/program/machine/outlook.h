/* How far a run has got and what lies ahead, judged from the loops and calls that are under way. */
#pragma once

#include "program/machine/machine.h"

/* Roughly, from 0 to 1. It may fall back a little. */
double outlook_share_done(const machine *self);

/* The steps of the whole run, if it goes on as it has. */
double outlook_steps_likely(const machine *self);

/* The fewest rounds of loops that are still to come. */
double outlook_rounds_to_come(const machine *self);

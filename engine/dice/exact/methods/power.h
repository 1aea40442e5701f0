/* Powers of a die's polynomial: the sum of many dice.
 *
 * Q = P^n satisfies Q'P = nP'Q, which gives each coefficient of Q from those before it, with one
 * product for each term of P (J. C. P. Miller's recurrence). A die's weights mostly run level, so
 * (1 - x)P has few terms; written with that, a plain die of any size needs only three. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

/* Sets the first `length` coefficients of the power. `die[0]` is not 0. */
void power_by_recurrence(fmpz *power, slong length, const fmpz *die, slong die_length, ulong dice,
                         meter *work);

/* For each coefficient. */
double power_recurrence_steps(shape die, double edges, double dice);

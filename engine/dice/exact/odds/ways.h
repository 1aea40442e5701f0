/* The weight of a pool in which enough dice show one face, and the others anything out of a set. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

/* For r from 0 to `most`, sets ways[r] to the weight of r + `spare` dice among which at least r
 * show the face that weighs `face`, and the rest show others that together weigh `others`. */
void ways_with_enough(fmpz *ways, slong most, ulong spare, const fmpz_t face, const fmpz_t others,
                      meter *work);

double ways_with_enough_steps(double most, double spare, double die_bits);

/* Sets `ways` to C(n, k). FLINT's own would set up its thousands of large numbers for a small one.
 */
void ways_to_choose(fmpz_t ways, ulong n, ulong k);

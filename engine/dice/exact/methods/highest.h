/* The sum of the highest dice of a pool, as a polynomial. Reversing the die gives the lowest.
 *
 * Both methods go through the faces, taking each in turn as the threshold: the lowest die that is
 * kept. One takes time with the square of the dice kept, the other with kept times dropped. */
#pragma once

#include "exact/methods/pool_size.h"
#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

/* `sum` has `kept` * (the die's degree) + 1 coefficients, all 0. */
void highest_by_kept(fmpz *sum, const fmpz_poly_t die, slong dice, slong kept, meter *work);
cost highest_by_kept_cost(const pool_size *size);

void highest_by_dropped(fmpz *sum, const fmpz_poly_t die, slong dice, slong kept, meter *work);
cost highest_by_dropped_cost(const pool_size *size);

/* Blends the distributions of several cases, each by its chance. Their totals may differ, so all
 * are brought to the least common multiple of those seen so far. */
#pragma once

#include "exact/odds/accumulator.h"
#include "exact/odds/meter.h"

typedef struct mixture {
    accumulator sums;
    fmpz common;  /* a multiple of every case's total */
    fmpz chances; /* the sum of the cases' weights */
} mixture;

mixture mixture_open(void);
void mixture_add(mixture *self, const odds *part, const fmpz_t chance, meter *work);
odds mixture_close(mixture *self);

/* Blending one `part` for each outcome of `cases`, but not building them. */
cost mixture_cost(shape cases, shape part, shape result);

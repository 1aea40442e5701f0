#pragma once

#include "common/buffer.h"

/* Prints a finite number for JSON or CSV in 14 digits, or in full if it has more before its point.
 * Further digits of a program's figures are mostly rounding, which would make a quarter
 * 0.24999999999999997. With printf, printing them would take far longer than finding them. */
void dice_print_figure(buffer *out, double figure);

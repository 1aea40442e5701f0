/* A number as the person wrote it. The double nearest 0.05 is a little more than 1/20, which
 * would put the 0.05 quantile of a d20 at 2; its shortest decimal is exactly 1/20. */
#pragma once

#include <stdint.h>

/* digits / 10^places */
typedef struct dice_decimal {
    uint64_t digits; /* at most 18 of them */
    unsigned places; /* at most 340 */
} dice_decimal;

/* The shortest decimal that reads back as `p`. Below 0, or not a number, is 0; above 1 is 1. */
dice_decimal dice_decimal_of(double p);

/* 10^places, for one that was typed in an expression and so has at most 18. */
uint64_t dice_decimal_scale(dice_decimal decimal);

/* The least whole number that reaches `share` of `total`. */
uint64_t dice_decimal_share(dice_decimal share, uint64_t total);

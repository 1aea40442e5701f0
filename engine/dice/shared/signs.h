/* The signs that editors, books and East Asian keyboards put in place of the plain ones. */
#pragma once

#include <stdint.h>

/* The character that a code point stands for in either language, or 0 if it is no such sign. */
char dice_plain_sign(uint32_t point);

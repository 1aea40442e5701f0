/* The signs that editors, web pages and books put in place of those on a keyboard. */
#pragma once

#include <stdint.h>

/* The character that a code point stands for in either language, or 0 if it is no such sign. */
char dice_plain_sign(uint32_t point);

/* Walking over text that people typed, which may be malformed. libunistring does the decoding. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Not a code point: what a malformed byte reads as. */
#define UTF8_INVALID UINT32_MAX

/* The code point at `*at`, which is not the final zero, moving `*at` past it. A malformed sequence
 * gives UTF8_INVALID and moves one byte. */
uint32_t utf8_next(const char **at);

/* How many code points begin in the first `length` bytes. */
size_t utf8_count(const char *text, size_t length);

bool utf8_is_valid(const char *text);

/* Replaces each malformed byte with '?', such as those left by cutting a text short. */
void utf8_repair(char *text);

/* White space as people paste it: no-break, thin and zero-width spaces and byte-order marks too. */
bool utf8_is_space(uint32_t point);
bool utf8_is_zero_width_space(uint32_t point);

/* C0 and C1 controls, and the marks that reverse the direction of the text around them. */
bool utf8_is_control(uint32_t point);

/* The first character at or after `at` that is not white space. */
const char *utf8_skip_space(const char *at);

/* Moves `*text` past leading white space, and returns the length without trailing white space. */
size_t utf8_trim(const char **text);

/* What the daemon adds to jansson. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/problem.h"
#include "common/buffer.h"

enum { JSON_MOST_DEPTH = 32 };

/* Call before any other use of jansson. From then on, building a value cannot run out of memory. */
void json_setup(void);

/* Reads JSON from outside, or refuses it as `bad_json`. Byte-order marks and pasted spaces are
 * passed over, and a number too large for jansson arrives as its digits in a string. */
json_t *json_read(const char *text, size_t length, problem *problem);

/* The same for a client's JSON, which is refused as `too_large` before it takes more than eight
 * times its length and 32 MiB. A list of empty objects would take eighty times. */
json_t *json_read_metered(const char *text, size_t length, problem *problem);

/* A running total of the memory that this thread has asked for JSON. Freeing takes none off. */
size_t json_bytes_allocated(void);

/* Compact JSON, with each real in the fewest digits that read back the same. The caller frees. */
char *json_print(const json_t *value);
void json_print_to(buffer *out, const json_t *value);
void json_print_real(buffer *out, double real);

/* A value that prints as `text`, which is JSON already. Held so, a large result takes a tenth of
 * the memory and no time to print again. To anything but printing it is a string. */
json_t *json_verbatim(const char *text);

/* An object's member, or `absent` if there is none of that type. `object` may be anything. */
const char *json_text_or(const json_t *object, const char *name, const char *absent);
int64_t json_integer_or(const json_t *object, const char *name, int64_t absent);
double json_number_or(const json_t *object, const char *name, double absent);
bool json_boolean_or(const json_t *object, const char *name, bool absent);

/* Whether an object's member is this text. */
bool json_text_is(const json_t *object, const char *name, const char *text);

/* Whether a value is an integer, or a real such as 3.0 that one can hold. */
bool json_is_whole(const json_t *value);

/* Turns each such real in a value into an integer, in place. Returns a new reference. */
json_t *json_with_integers(json_t *value);

/* As json_equal(), except that 21 and 21.0 are the same: a trip through text can swap them. */
bool json_same(const json_t *a, const json_t *b);

/* A string even of invalid UTF-8, which json_string() would turn into NULL. */
json_t *json_repaired_string(const char *text);

/* A time in RFC 3339, or null for 0. */
json_t *json_time(int64_t time);

/* About how many bytes of memory a value holds. */
size_t json_footprint(const json_t *value);

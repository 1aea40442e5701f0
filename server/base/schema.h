/* Checking requests against JSON Schema, for the keywords that the request schemas use.
 *
 * A `$ref` is a JSON pointer into `document`. A value whose schema has a `format`, and is not
 * a number's, is left to the reader of that format, which takes looser forms too. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/problem.h"

/* Follows `$ref`s to the object that they name. NULL if one leads nowhere. */
const json_t *schema_resolve(const json_t *document, const json_t *schema);

/* A copy with each `$ref` replaced by what it names, which is the form that the calls below take.
 * The schema must not refer to itself. */
json_t *schema_filled_in(const json_t *document, const json_t *schema);

/* Refuses a schema with a keyword that schema_check() would not enforce. */
bool schema_is_supported(const json_t *schema, problem *problem);

/* Refuses an object that does not fit as `bad_request`, pointing at the field. One that fits is
 * tidied in place: null members go, 5.0 becomes 5, and fixed words take the schema's spelling. */
bool schema_check(const json_t *schema, json_t *object, problem *problem);

/* CSV, as in RFC 4180, that a spreadsheet opens rightly. */
#pragma once

#include <jansson.h>

#include "common/buffer.h"

/* Adds a line, taking the list of cells. A null is empty. No text can start a formula, whether the
 * file is split at commas, semicolons or tabs. */
void csv_add_row(buffer *out, json_t *cells);

/* Adds to a row's cells the object's fields of those names, which end with NULL. For a heading the
 * object is NULL, and the names themselves are added. */
void csv_add_fields(json_t *cells, const json_t *object, const char *const *names);

/* Odds, and the place of a mistake, as a person reads them in a terminal. */
#pragma once

#include <parlor/dice_program.h>

#include "base/json.h"

/* Its name and summary, and a line with a bar for each outcome. */
void print_odds_table(const parlor_output *output);

/* The same for the JSON of an estimate, with how it was found. */
void print_estimate_table(const json_t *estimate);

/* On standard error: the `detail` of a problem or a warning, and if it has a `span`, that line of
 * the text with the span marked. `source` is the text's file, or NULL. */
void print_remark(const char *source, const char *kind, const json_t *remark, const char *text);

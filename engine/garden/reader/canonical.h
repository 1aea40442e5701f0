/* Reading a rule in canonical form: its own keywords, in any case, with nouns in the singular and
 * no articles. Such text has one meaning, whatever it would mean as English. */
#pragma once

#include "garden/rule/rule.h"

typedef enum canonical_result {
    CANONICAL,
    NOT_CANONICAL,
    CANONICAL_PAST_LIMIT, /* the error is filled in */
} canonical_result;

canonical_result read_canonical(const char *text, parlor_rule *rule, parlor_error *error);

/* The hints: the rule's shape, its kinds of condition, its aspects, and then its properties. None
 * gives a number, a comparison or a direction, or says which property goes where. */
#pragma once

#include "garden/rule.h"

/* `number` counts from 0, and is below PARLOR_GARDEN_HINTS. */
parlor_status rule_hint(const parlor_rule *secret, unsigned number,
                        char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error);

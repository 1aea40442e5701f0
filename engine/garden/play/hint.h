/* The hints. Each tells of the first topic in traits.h on which the secret differs from some other
 * that the level and the earlier hints allow, and that would not give the secret away. */
#pragma once

#include "garden/rule/rule.h"

/* `number` counts from 0, and is below PARLOR_GARDEN_HINTS. */
parlor_status rule_hint(const parlor_rule *secret, parlor_garden_level level, unsigned number,
                        char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error);

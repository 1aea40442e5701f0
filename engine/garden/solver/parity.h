/* What conditions of parity say about one another. */
#pragma once

#include "garden/rule/rule.h"
#include "garden/solver/sat.h"

enum { MOST_PARITIES = 2 * PARLOR_RULE_MAX_ATOMS };

/* `odd[i]` is whether there is an odd number of `things[i]`. Wherever some of the things together
 * count every square an even number of times, requires that an even number of them are odd. */
void require_parities_agree(sat *problem, const thing *things, const literal *odd, unsigned count);

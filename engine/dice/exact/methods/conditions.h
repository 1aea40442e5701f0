/* The odds of `if`, `given` and `turns`, from those of their parts, which are independent. */
#pragma once

#include "exact/odds/meter.h"
#include "exact/odds/odds.h"

odds odds_of_if(const odds *test, const odds *then, const odds *otherwise, meter *work);

/* The rolls that fail the condition have no outcome but still count in the total, so there may be
 * no outcome at all. */
odds odds_given(const odds *value, const odds *condition);

/* Adds up turn after turn, setting aside the totals that have reached the target. */
odds odds_of_turns(const odds *each, int32_t target, int32_t limit, meter *work);

/* Of at most `turns` turns, while the totals on the way have at most the shape `totals`. */
cost odds_of_turns_cost(shape each, shape totals, double turns);

/* The plain evaluator: one sample in one lane, as the rules read. Vector code must agree with it,
 * and leaves to it every refusal, the lanes that do not fill a vector, huge selections, and any
 * function with a part that has no vector form. */
#pragma once

#include "sampler/workspace.h"

/* Leaves each node's value in the workspace. Fails with PARLOR_CANCELLED or PARLOR_NO_MEMORY, or
 * refuses a roll and fills in the workspace's error and shortfall. */
parlor_status plain_evaluate(sampler_workspace *space, size_t lane);

/* The rest act on a pool whose operands are in the workspace's `values`. */

/* The first clause that would never end, or NULL. */
const dice_clause *plain_endless_clause(const sampler_workspace *space, const pool_plan *pool);

/* Throws a simple pool whose count has been charged. */
parlor_status plain_total(sampler_workspace *space, const pool_plan *pool, size_t lane,
                          int32_t *total);

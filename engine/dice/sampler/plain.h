/* The plain evaluator: one sample in one lane, as the rules read. Vector code must agree with it,
 * and leaves to it every refusal, the lanes that do not fill a vector, and huge selections. */
#pragma once

#include "sampler/table.h"

/* Fails with PARLOR_CANCELLED, or refuses a roll and fills in the table's error and shortfall. */
parlor_status plain_evaluate(sampler_table *table, size_t lane, int32_t *result);

/* The rest act on a pool whose operands are in the table's `values`. */

/* The first clause that would never end, or NULL. */
const dice_clause *plain_endless_clause(const sampler_table *table, const pool_plan *pool);

/* Throws a pool whose count has been charged. */
parlor_status plain_total(sampler_table *table, const pool_plan *pool, size_t lane, int32_t *total);

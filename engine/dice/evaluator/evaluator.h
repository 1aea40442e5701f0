/* One roll of a function, as the rules read. This defines what the language means: a single roll
 * is this with a trace, the sampler's vector code must give what this gives from the same stream,
 * and exact work is tested against it.
 *
 * It needs a few hundred kilobytes, but for the lists of huge pools that are not simple, which can
 * reach 24 MiB. */
#pragma once

#include "evaluator/budget.h"
#include "evaluator/pool_plan.h"
#include "evaluator/trace.h"
#include "language/fault.h"
#include "language/sets.h"

typedef struct evaluator {
    const pool_plans *plans;
    draw_stream stream; /* the source of its draws, which the caller sets */
    dice_budget budget; /* likewise */
    dice_trace *trace;  /* or NULL */

    /* These are by node. */
    int32_t *values;
    dice_set_list *lists; /* the dice of each pool that is not simple */
    bool *is_faulty;      /* of a binding or a held pool: something in it had a fault */

    uint32_t *copies;    /* the cards left of each entry */
    void *ranking;       /* for ranking.h, once it is needed */
    dice_fault fault;    /* the first of this try */
    uint32_t faulty_end; /* just past the last node that had a fault, or that read a faulty name */
} evaluator;

/* False if memory ran out. Release it either way. */
bool evaluator_init(evaluator *self, const pool_plans *plans);
void evaluator_release(evaluator *self);

/* Makes one try, and leaves the value of each node that it evaluated. Fails with PARLOR_CANCELLED
 * or PARLOR_NO_MEMORY, or refuses the roll and says why in the budget. */
parlor_status evaluator_try(evaluator *self);

/* Whether `given`, if there is one, keeps the try that was made. */
static inline bool evaluator_keeps_try(const evaluator *self) {
    uint32_t condition = dice_condition(self->plans->tree);
    return condition == DICE_NONE || self->values[condition] != 0;
}

/* Vector code leaves huge pools to these two, after putting their operands in `values`. */

/* The first clause that would never end, or NULL. */
const dice_clause *evaluator_endless_clause(const evaluator *self, const pool_plan *pool);

/* Throws a simple pool whose count has been charged. Sets `overflow` if a die overflows. */
parlor_status evaluator_total(evaluator *self, const pool_plan *pool, int64_t *total,
                              dice_fault *overflow);

#include "evaluator/budget.h"

#include <inttypes.h>

#include "base/fail.h"

parlor_status budget_refuse_roll(const dice_node *node, parlor_shortfall found,
                                 parlor_shortfall *shortfall, parlor_error *error) {
    if (shortfall) {
        *shortfall = found;
    }
    return fail_at(error, PARLOR_DICE_BUDGET_EXHAUSTED, node->span,
                   "The budget of dice ran out: this roll needs %" PRIu64 ", with %" PRIu64
                   " left after %" PRIu64 " rolled. Roll fewer dice, or allow more.",
                   found.requested, found.remaining, found.consumed);
}

void budget_check_in(dice_budget *budget) {
    budget->cancelled = budget->check_in && !budget->check_in(budget->context, budget->work);
    budget->work = 0;
}

parlor_status budget_explain(const dice_budget *budget, parlor_status status,
                             parlor_shortfall *shortfall, parlor_error *error) {
    if (status == PARLOR_NO_MEMORY) {
        return fail_no_memory(error);
    }
    if (shortfall && status == PARLOR_DICE_BUDGET_EXHAUSTED) {
        *shortfall = budget->shortfall;
    }
    if (error) {
        *error = budget->error;
    }
    return status;
}

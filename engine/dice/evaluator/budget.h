/* Keeps the budget of dice, and interrupts long work. A unit of work is a die, a clause or a node.
 */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

enum { WORK_BETWEEN_CHECKS = 1 << 21 };

typedef struct dice_budget {
    uint64_t dice;
    uint64_t dice_left;
    uint64_t work;                                  /* since the last check */
    bool (*check_in)(void *context, uint64_t work); /* false cancels; may be NULL */
    void *context;
    bool cancelled;

    /* Why a roll was refused, for whatever reason. */
    parlor_error error;
    parlor_shortfall shortfall;
} dice_budget;

/* False, with nothing taken, if the dice do not fit. */
static inline bool budget_take(dice_budget *budget, uint64_t dice) {
    if (dice > budget->dice_left) {
        return false;
    }
    budget->dice_left -= dice;
    return true;
}

/* Fails at `node`, and copies `found` to `shortfall` unless that is NULL. */
parlor_status budget_refuse_roll(const dice_node *node, parlor_shortfall found,
                                 parlor_shortfall *shortfall, parlor_error *error);

/* Takes dice for a roll of `node`, or refuses it. */
static inline parlor_status budget_charge(dice_budget *budget, const dice_node *node,
                                          uint32_t dice) {
    if (budget_take(budget, dice)) {
        return PARLOR_OK;
    }
    parlor_shortfall found = {dice, budget->dice_left, budget->dice - budget->dice_left};
    return budget_refuse_roll(node, found, &budget->shortfall, &budget->error);
}

void budget_check_in(dice_budget *budget);

/* False if the work is to stop. */
static inline bool budget_work(dice_budget *budget, uint64_t work) {
    budget->work += work;
    if (budget->work < WORK_BETWEEN_CHECKS) {
        return true;
    }
    budget_check_in(budget);
    return !budget->cancelled;
}

/* Hands a refusal on to a caller, either of whose pointers may be NULL, and gives its status. */
parlor_status budget_explain(const dice_budget *budget, parlor_status status,
                             parlor_shortfall *shortfall, parlor_error *error);

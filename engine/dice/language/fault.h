/* A fault is an operation that has no value: it overflows, divides by 0, or never ends.
 *
 * A fault in anything that is evaluated refuses the roll. A branch of `if` that is not taken is not
 * evaluated. The one exception is a try that `given` throws away, by a condition that needs nothing
 * faulty. To get as far as that condition, evaluators go on with a stand-in for the missing value,
 * which never reaches a result. That of an operator is within its bounds. */
#pragma once

#include "language/tree.h"

typedef struct dice_fault {
    parlor_status status; /* PARLOR_OK if there is none */
    parlor_span span;
    const char *verb; /* of a clause that never ends */
} dice_fault;

static inline bool dice_is_fault(parlor_status status) {
    return status == PARLOR_OVERFLOW || status == PARLOR_DIVISION_BY_ZERO ||
           status == PARLOR_NEVER_ENDS;
}

/* None if `clause` is NULL. */
static inline dice_fault dice_clause_never_ends(const dice_clause *clause) {
    return clause ? (dice_fault){PARLOR_NEVER_ENDS, clause->span, dice_clause_words(clause->kind)}
                  : (dice_fault){0};
}

static inline dice_fault dice_turns_never_end(const dice_node *turns) {
    return (dice_fault){PARLOR_NEVER_ENDS, turns->span};
}

/* Fills in the error, and gives the fault's status. */
parlor_status dice_fail_fault(dice_fault fault, parlor_error *error);

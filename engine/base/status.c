#include <parlor/error.h>

const char *parlor_status_name(parlor_status status) {
    switch (status) {
    case PARLOR_OK:
        return "ok";
    case PARLOR_NO_MEMORY:
        return "no_memory";
    case PARLOR_BAD_ARGUMENT:
        return "bad_argument";
    case PARLOR_GAME_OVER:
        return "game_over";
    case PARLOR_CANCELLED:
        return "cancelled";
    case PARLOR_BAD_RULE:
        return "bad_rule";
    case PARLOR_BAD_GARDEN:
        return "bad_garden";
    case PARLOR_TRIVIAL_RULE:
        return "trivial_rule";
    case PARLOR_UNDECIDED:
        return "undecided";
    case PARLOR_GUESS_LOCKED:
        return "guess_locked";
    case PARLOR_GARDEN_ON_TABLE:
        return "garden_on_table";
    case PARLOR_NO_MORE_HINTS:
        return "no_more_hints";
    case PARLOR_BAD_HAND:
        return "bad_hand";
    case PARLOR_IMPOSSIBLE_FEEDBACK:
        return "impossible_feedback";
    case PARLOR_BAD_STRATEGY:
        return "bad_strategy";
    case PARLOR_BAD_EXPRESSION:
        return "bad_expression";
    case PARLOR_BAD_ARITY:
        return "bad_arity";
    case PARLOR_UNSET_VARIABLE:
        return "unset_variable";
    case PARLOR_DICE_BUDGET_EXHAUSTED:
        return "dice_budget_exhausted";
    case PARLOR_NEVER_ENDS:
        return "never_ends";
    case PARLOR_UNBOUNDED:
        return "unbounded";
    case PARLOR_TOO_COSTLY:
        return "too_costly";
    case PARLOR_TOO_MANY_OUTCOMES:
        return "too_many_outcomes";
    case PARLOR_IMPOSSIBLE_CONDITION:
        return "impossible_condition";
    case PARLOR_BAD_SAMPLE:
        return "bad_sample";
    }
    return "unknown";
}

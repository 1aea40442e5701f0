#include "language/fault.h"

#include "base/fail.h"

parlor_status dice_fail_fault(dice_fault fault, parlor_error *error) {
    if (fault.status == PARLOR_OVERFLOW) {
        return fail_at(error, PARLOR_OVERFLOW, fault.span,
                       "This can come to a number outside the range from -2147483648 to "
                       "2147483647. Use smaller numbers, or divide before you multiply.");
    }
    if (fault.status == PARLOR_DIVISION_BY_ZERO) {
        return fail_at(
            error, PARLOR_DIVISION_BY_ZERO, fault.span,
            "This can divide by 0, which gives no number. Say what such a roll counts as, "
            "as in `let {b} = d6 - 1; if({b} == 0, 0, 12 / {b})`, or leave it out, as in "
            "`let {b} = d6 - 1; 12 / {b} given {b} != 0`.");
    }
    if (fault.verb) {
        return fail_at(
            error, PARLOR_NEVER_ENDS, fault.span,
            "Every face of this die would %s, so it would never stop. Choose a test that "
            "some face fails, or set a limit, as in `1d6 %s = 1 10 times`.",
            fault.verb, fault.verb);
    }
    return fail_at(error, PARLOR_NEVER_ENDS, fault.span,
                   "A turn here can be below 0, or is always 0, so the total may never reach its "
                   "target. Set a limit, as in `turns(d6 - 2, 10, 50)`, or keep each turn from "
                   "going below 0, as in `turns(max(d6 - 2, 0), 10)`.");
}

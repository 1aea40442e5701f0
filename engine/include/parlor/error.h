/* How libparlor reports failure.
 *
 * A function that can fail returns a parlor_status. If that is not PARLOR_OK it has filled in the
 * parlor_error that it was given, which may be NULL, and has left nothing to free. */
#ifndef PARLOR_ERROR_H
#define PARLOR_ERROR_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values; they never renumber these. */
typedef enum parlor_status {
    PARLOR_OK = 0,
    PARLOR_NO_MEMORY,
    PARLOR_BAD_ARGUMENT,
    PARLOR_GAME_OVER,
    PARLOR_CANCELLED,

    PARLOR_BAD_RULE = 100,
    PARLOR_BAD_GARDEN,
    PARLOR_TRIVIAL_RULE,
    PARLOR_UNDECIDED,
    PARLOR_GUESS_LOCKED,
    PARLOR_GARDEN_ON_TABLE,
    PARLOR_NO_MORE_HINTS,
    PARLOR_NOT_YOUR_TURN,
    PARLOR_ALREADY_PREDICTED,
    PARLOR_STALE_ROUND,
    PARLOR_NO_STUDENTS,
    PARLOR_PARTY_FULL,

    PARLOR_BAD_HAND = 200,
    PARLOR_IMPOSSIBLE_FEEDBACK,
    PARLOR_BAD_STRATEGY,

    PARLOR_BAD_EXPRESSION = 300,
    PARLOR_BAD_ARITY,
    PARLOR_UNSET_VARIABLE,
    PARLOR_DICE_BUDGET_EXHAUSTED,
    PARLOR_NEVER_ENDS,
    PARLOR_UNBOUNDED,
    PARLOR_TOO_COSTLY,
    PARLOR_TOO_MANY_OUTCOMES,
    PARLOR_BAD_SAMPLE,
    PARLOR_IMPOSSIBLE_CONDITION,
    PARLOR_OVERFLOW,
    PARLOR_DIVISION_BY_ZERO,
    PARLOR_BAD_PROGRAM,
} parlor_status;

/* A stretch of the text that was read, in code points, `end` excluded. */
typedef struct parlor_span {
    size_t start;
    size_t end;
} parlor_span;

typedef struct parlor_error {
    parlor_status status;
    bool has_span;
    parlor_span span;
    char message[512]; /* for a person: what is wrong and how to mend it; valid UTF-8 */
} parlor_error;

/* A stable name in lower case, such as "bad_rule". The text is static. */
const char *parlor_status_name(parlor_status status);

#ifdef __cplusplus
}
#endif
#endif

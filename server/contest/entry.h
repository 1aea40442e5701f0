/* Playing for something: a place in a contest, or on a board of ranked play. */
#pragma once

#include "session/host.h"

typedef struct entry_request {
    const char *kind; /* of contest */
    const caller *caller;
    const json_t *fields; /* `contest`, and perhaps `name` */
} entry_request;

/* Fills in an entry for a contest and the time at which that closes, and gives its puzzle. */
json_t *entry_for_contest(host *host, entry_request request, store_entry *entry, int64_t *closes_at,
                          problem *problem);

/* Fills in an entry for a board that shows players by name. */
bool entry_for_board(const caller *caller, entry_rule rule, const char *board, store_entry *entry,
                     problem *problem);

/* As host_create(), for a session that may have an entry. A ranked one replaces its player's
 * earlier one if no move has been made in that. */
json_t *entry_create_session(host *host, new_session *wanted, problem *problem);

/* Enters a score that has no session, and sets the submission's `rank` and `best`. */
bool entry_submit(host *host, const caller *caller, store_submission *submission, problem *problem);

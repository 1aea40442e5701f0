/* Checking the record of a session, with no store and no server. */
#pragma once

#include "session/kind.h"

typedef struct verdict {
    int64_t turns;
    bool replayed;         /* our engine made all of it, so the house's choices were checked too */
    bool failure_on_trust; /* it is a job that failed, and no replay could confirm that */
    bool result_on_trust;  /* another engine finished it, and ours cannot work it out again */
} verdict;

/* Refuses with a sentence that names the first turn that is wrong. `kinds` ends with NULL. */
bool verify_record(const json_t *record, const session_kind *const *kinds, verdict *verdict,
                   problem *problem);

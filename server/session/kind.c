#include "session/kind.h"

#include <string.h>

const session_kind *session_kind_named(const session_kind *const *kinds, const char *name) {
    while (*kinds && strcmp((*kinds)->name, name) != 0) {
        kinds++;
    }
    return *kinds;
}

const char *session_kind_engine(const session_kind *kind) {
    return kind->engine ? kind->engine() : "1";
}

const char *session_kind_first_status(const session_kind *kind) {
    return kind->statuses_in_play ? *kind->statuses_in_play : kind->job_move ? "queued" : "active";
}

bool session_kind_is_over(const session_kind *kind, const char *status) {
    bool in_play = strcmp(status, session_kind_first_status(kind)) == 0;
    for (const char *const *each = kind->statuses_in_play; each && *each; each++) {
        in_play |= strcmp(status, *each) == 0;
    }
    return !in_play;
}

const session_move *session_kind_move(const session_kind *kind, const char *name) {
    for (const session_move *move = kind->moves; move->name; move++) {
        if (strcmp(move->name, name) == 0) {
            return move;
        }
    }
    return NULL;
}

bool session_kind_runs(const session_kind *kind, const session_move *move) {
    return kind->job_move && strcmp(move->name, kind->job_move) == 0;
}

json_t *session_resign(const void *state, const json_t *request, session_turn *turn,
                       problem *problem) {
    (void)state, (void)request, (void)turn, (void)problem;
    return json_pack("{ss}", "status", "resigned");
}

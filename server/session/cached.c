/* Keeping a session in memory in step with the store. The caller holds its lock throughout.
 *
 * What is cached is trusted only while it is a prefix of the store's history, which each event's
 * chain shows. After any doubt it is emptied, and the next use loads it afresh. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "session/internal.h"

static bool refuse_missing(const session_kind *kind, problem *problem) {
    return refuse(problem, 404, "not_found",
                  "There is no %s with this id. It may have been deleted, or have expired.",
                  kind ? kind->name : "session");
}

static bool refuse_status(cached_session *cached, store_status status, const session_kind *kind,
                          problem *problem) {
    session_clear(&cached->session);
    return status == STORE_UNAVAILABLE ? refuse_unavailable(problem)
                                       : refuse_missing(kind, problem);
}

static bool has_expired(host *host, const store_session *row) {
    int64_t expiry = expiry_of(&host->expiry, row->touched_at);
    return expiry && expiry <= store_now(host->store);
}

/* The move whose deadline has passed. Its `at` is 0 if there is none. */
static session_due overdue_move(host *host, const cached_session *cached) {
    session_due due = session_next_due(&cached->session, cached->row.deadline);
    return due.at && !due.takes_thought && due.at <= store_now(host->store) ? due
                                                                            : (session_due){0};
}

store_status session_load_header(host *host, const char *id, store_session *row, session *session) {
    char *text = NULL;
    store_status status = store_read_session(host->store, id, row, &text);
    if (status == STORE_OK) {
        const session_kind *kind = session_kind_named(host->options.kinds, row->kind);
        json_t *header = json_loads(text, 0, NULL);
        status = kind && session_start(session, kind, header) ? STORE_OK : STORE_CONFLICT;
        json_decref(header);
    }
    free(text);
    return status;
}

typedef struct catching_up {
    session *session;
    int64_t chain; /* of the last event that the session has had */
    bool forked;
} catching_up;

static void apply_stored(void *context, const store_event *stored) {
    catching_up *catching = context;
    session *session = catching->session;
    if (!session->kind || catching->forked) {
        return;
    }
    if (stored->turn == session->turn) {
        catching->forked = stored->chain != catching->chain;
        return;
    }
    json_t *request = json_loads(stored->request, 0, NULL);
    json_t *reply = json_loads(stored->reply, 0, NULL);
    if (!request || stored->turn != session->turn + 1 ||
        !session_apply(session, stored->move, request, reply)) {
        session_clear(session);
    }
    catching->chain = stored->chain;
    json_decref(request);
    json_decref(reply);
}

/* Reads the session's row, and whatever of its header and events the cache lacks. */
static bool load(host *host, cached_session *cached, const session_kind *kind, problem *problem) {
    session *session = &cached->session;
    store_session row;
    catching_up catching = {session, session->kind ? cached->row.chain : 0};
    store_status status = session->kind ? store_read_session(host->store, cached->id, &row, NULL)
                                        : session_load_header(host, cached->id, &row, session);
    if (status == STORE_MISSING || status == STORE_UNAVAILABLE || has_expired(host, &row)) {
        return refuse_status(cached, status, kind, problem);
    }
    if (kind && strcmp(row.kind, kind->name) != 0) {
        if (!session->turn) {
            session_clear(session); /* it may have no row beside it */
        }
        return refuse_missing(kind, problem);
    }
    if (session->kind && session->turn < row.turn) {
        status = store_read_events(host->store, cached->id, session->turn, row.turn, apply_stored,
                                   &catching);
        if (status != STORE_OK) {
            return refuse_status(cached, status, kind, problem);
        }
    }
    if (!session->kind) {
        return refuse_unreadable(cached, problem);
    }
    if (catching.forked || session->turn != row.turn || catching.chain != row.chain) {
        /* The database was restored or has failed over, and it is the truth. */
        session_clear(session);
        return load(host, cached, kind, problem);
    }
    cached->row = row;
    return true;
}

static bool refresh(host *host, cached_session *cached, const session_kind *kind, bool must_settle,
                    problem *problem) {
    while (load(host, cached, kind, problem)) {
        session_due due = overdue_move(host, cached);
        if (!due.at) {
            return true;
        }
        if (!event_append_due(host, cached, due, problem) && problem->status) {
            if (must_settle || problem->status != 503) {
                return false;
            }
            problem_clear(problem);
            return load(host, cached, kind, problem);
        }
    }
    return false;
}

bool cached_refresh(host *host, cached_session *cached, const session_kind *kind,
                    problem *problem) {
    return refresh(host, cached, kind, true, problem);
}

bool cached_read(host *host, cached_session *cached, const session_kind *kind, problem *problem) {
    return refresh(host, cached, kind, false, problem);
}

bool cached_is_usable(host *host, const cached_session *cached, const session_kind *kind) {
    return cached->session.kind == kind && !cached->is_contested &&
           !has_expired(host, &cached->row) && !overdue_move(host, cached).at;
}

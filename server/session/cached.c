/* Keeping a session in the table in step with the store. The caller holds its lock throughout.
 *
 * What is cached is trusted only while it is a prefix of the store's history, which each event's
 * chain shows. After any doubt it is emptied, and the next use loads it afresh. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "session/internal.h"

static bool refuse_missing(const session_kind *kind, problem *problem) {
    return refuse(problem, 404, "not_found",
                  "There is no %s with this id. It may have been deleted, or have expired.",
                  kind ? kind->name : "session");
}

static bool refuse_unreadable(cached_session *cached, problem *problem) {
    session_clear(&cached->session);
    log_error("session_unreadable", json_pack("{ss}", "id", cached->id));
    return refuse(problem, 500, "internal_error",
                  "This session is stored in a form that the server cannot read. Tell its "
                  "operator, whose store may be damaged.");
}

static bool refuse_status(cached_session *cached, store_status status, const session_kind *kind,
                          problem *problem) {
    session_clear(&cached->session);
    return status == STORE_UNAVAILABLE ? refuse_unavailable(problem)
                                       : refuse_missing(kind, problem);
}

static bool has_expired(host *host, const store_session *row) {
    int64_t expiry = expiry_of(row->touched_at);
    return expiry && expiry <= store_now(host->store);
}

static bool is_overdue(host *host, const cached_session *cached) {
    return cached->row.deadline && cached->row.deadline <= store_now(host->store) &&
           !session_is_over(&cached->session);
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

void announce_change(host *host, const char *id, const char *parent) {
    const char *const changed[] = {id, parent};
    for (size_t i = 0; i < 2 && *changed[i]; i++) {
        host->options.on_change(host->options.context, changed[i]);
        notices_send(host->notices, changed[i]);
    }
}

void cached_note_end(host *host, const cached_session *cached, const char *status) {
    const store_session *row = &cached->row;
    /* An entry's seed is its contest's, which is logged when that closes. */
    if (row->deadline && !*row->parent) {
        log_info(row->is_ranked ? "ranked_session_ended" : "session_ended",
                 json_pack("{ss ss ss ss}", "id", cached->id, "kind", row->kind, "status", status,
                           "seed", cached->session.seed));
    }
    if (cached->session.kind->job_move) {
        host->on_job_end(host->runners, cached->id);
    }
}

bool cached_apply(host *host, cached_session *cached, const new_event *event, problem *problem) {
    session *session = &cached->session;
    store_session *row = &cached->row;
    int64_t made_at = event->stored.event.made_at;
    if (!session_apply(session, event->move.name, event->move.request, event->move.reply)) {
        return refuse_unreadable(cached, problem);
    }
    row->turn = session->turn;
    row->chain = event->stored.event.chain;
    row->touched_at = made_at > row->touched_at ? made_at : row->touched_at;
    if (session_is_over(session)) {
        row->awaits_ending = false;
        cached_note_end(host, cached, session->status);
    }
    return true;
}

store_status cached_append(host *host, cached_session *cached, const new_event *event,
                           problem *problem) {
    store_status status = store_append(host->store, &event->stored);
    if (status == STORE_OK) {
        announce_change(host, event->id, event->parent);
        return cached_apply(host, cached, event, problem) ? STORE_OK : STORE_UNAVAILABLE;
    }
    if (status != STORE_CONFLICT) {
        refuse_status(cached, status, cached->session.kind, problem);
    }
    return status;
}

store_status cached_write_ending(host *host, cached_session *cached) {
    const session *session = &cached->session;
    json_t *view = json_pack("{ss}", "status", session->status);
    session_view(session, view);
    char *shown_score = print_score(view);
    char *summary = session_print_summary(view);
    store_ending ending = {session->status, cached->row.touched_at,   NULL, shown_score,
                           summary,         session->kind->is_counted};
    store_status status = store_end_session(host->store, cached->id, &ending);
    free(summary);
    free(shown_score);
    json_decref(view);
    return status;
}

/* The event has the time of the deadline, however late a node comes to it. */
static store_status resign_overdue(host *host, cached_session *cached, problem *problem) {
    const session_move *resign = session_kind_move(cached->session.kind, "resign");
    session_turn turn = {0};
    json_t *request = json_object();
    json_t *reply = session_decide(&cached->session, resign, request, &turn, problem);
    store_status status = STORE_UNAVAILABLE;
    if (reply) {
        decided_move move = {resign->name, request, reply, turn.score, cached->row.deadline};
        new_event *event = event_new(host, cached, &move);
        status = cached_append(host, cached, event, problem);
        event_free(event);
    }
    json_decref(request);
    json_decref(reply);
    return status;
}

bool cached_refresh(host *host, cached_session *cached, const session_kind *kind,
                    problem *problem) {
    store_status status = STORE_CONFLICT;
    while (status == STORE_CONFLICT) {
        if (!load(host, cached, kind, problem)) {
            return false;
        }
        status = is_overdue(host, cached) ? resign_overdue(host, cached, problem) : STORE_OK;
    }
    if (status == STORE_OK && cached->row.awaits_ending && session_is_over(&cached->session)) {
        return cached_write_ending(host, cached) == STORE_OK || refuse_unavailable(problem);
    }
    return status == STORE_OK;
}

bool cached_is_usable(host *host, const cached_session *cached, const session_kind *kind) {
    return cached->session.kind == kind && !has_expired(host, &cached->row) &&
           !is_overdue(host, cached);
}

bool cached_obeys(const cached_session *cached, const caller *caller) {
    return strcmp(caller->id, cached->id) == 0 ||
           (caller->player.number && caller->player.number == cached->row.player);
}

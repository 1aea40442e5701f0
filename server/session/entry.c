/* Keeping a table entry in step with the store. The caller holds the entry's lock throughout. After
 * any doubt about the store the entry is emptied, and the next use loads it afresh. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "session/internal.h"

json_t *event_to_json(const store_event *event) {
    return json_pack("{ss so so}", "move", event->move, "request",
                     json_loads(event->request, 0, NULL), "reply",
                     json_loads(event->reply, 0, NULL));
}

static bool refuse_missing(const session_kind *kind, problem *problem) {
    return refuse(problem, 404, "not_found",
                  "There is no %s with this id. It may have been deleted, or have expired.",
                  kind ? kind->name : "session");
}

static bool refuse_unreadable(table_entry *entry, problem *problem) {
    session_clear(&entry->session);
    log_error("session_unreadable", json_pack("{ss}", "id", entry->id));
    return refuse(problem, 500, "internal_error",
                  "This session is stored in a form that the server cannot read. Tell its "
                  "operator, whose store may be damaged.");
}

static bool refuse_status(table_entry *entry, store_status status, const session_kind *kind,
                          problem *problem) {
    session_clear(&entry->session);
    return status == STORE_UNAVAILABLE ? refuse_unavailable(problem)
                                       : refuse_missing(kind, problem);
}

static bool has_expired(host *host, const table_entry *entry) {
    int64_t expiry = expiry_of(entry->row.touched_at);
    return expiry && expiry <= store_now(host->store);
}

static bool is_overdue(host *host, const table_entry *entry) {
    return entry->row.deadline && entry->row.deadline <= store_now(host->store) &&
           !session_is_over(&entry->session);
}

static bool start_from(host *host, table_entry *entry, const char *header_text) {
    const session_kind *kind = session_kind_named(host->options.kinds, entry->row.kind);
    json_t *header = json_loads(header_text, 0, NULL);
    bool started = kind && session_start(&entry->session, kind, header);
    json_decref(header);
    return started;
}

static void apply_stored(void *context, const store_event *stored) {
    session *session = context;
    json_t *event = event_to_json(stored);
    if (session->kind && (!event || stored->turn != session->turn + 1 ||
                          !session_apply(session, stored->move, json_object_get(event, "request"),
                                         json_object_get(event, "reply")))) {
        session_clear(session);
    }
    json_decref(event);
}

/* Reads the session's row, and whatever of its header and events the entry lacks. */
static bool load(host *host, table_entry *entry, const session_kind *kind, problem *problem) {
    session *session = &entry->session;
    char *header = NULL;
    store_status status =
        store_read_session(host->store, entry->id, &entry->row, session->kind ? NULL : &header);
    if (status == STORE_OK && has_expired(host, entry)) {
        status = STORE_MISSING;
    }
    if (status == STORE_OK && kind && strcmp(entry->row.kind, kind->name) != 0) {
        free(header);
        return refuse_missing(kind, problem);
    }
    bool readable = status == STORE_OK && (session->kind || start_from(host, entry, header));
    free(header);
    if (readable && session->turn < entry->row.turn) {
        status = store_read_events(host->store, entry->id, session->turn + 1, entry->row.turn,
                                   apply_stored, session);
    }
    if (status != STORE_OK) {
        return refuse_status(entry, status, kind, problem);
    }
    if (session->kind && session->turn > entry->row.turn) {
        /* The database was put back to an earlier state, and it is the truth. */
        session_clear(session);
        return load(host, entry, kind, problem);
    }
    return session->kind ? true : refuse_unreadable(entry, problem);
}

bool entry_refresh(host *host, table_entry *entry, const session_kind *kind, problem *problem) {
    store_status status = STORE_CONFLICT;
    while (status == STORE_CONFLICT) {
        if (!load(host, entry, kind, problem)) {
            return false;
        }
        status = is_overdue(host, entry) ? entry_resign(host, entry, problem) : STORE_OK;
    }
    return status == STORE_OK;
}

bool entry_is_usable(host *host, const table_entry *entry, const session_kind *kind) {
    return entry->session.kind == kind && !has_expired(host, entry) && !is_overdue(host, entry);
}

void entry_announce_end(host *host, const table_entry *entry, const char *status) {
    if (entry->row.owner) {
        log_info("ranked_session_ended",
                 json_pack("{ss ss ss ss}", "id", entry->id, "kind", entry->row.kind, "status",
                           status, "seed", entry->session.seed));
    }
    if (entry->session.kind->job_move) {
        runners_notice_end(host->runners, entry->id);
    }
    if (host->options.on_end) {
        host->options.on_end(host->options.context, entry->id);
    }
}

store_status entry_append(host *host, table_entry *entry, const char *move, const json_t *request,
                          const json_t *reply, const store_score *tally, problem *problem) {
    session *session = &entry->session;
    char *request_text = json_print(request);
    char *reply_text = json_print(reply);
    store_new_event appended = {
        .id = entry->id,
        .event = {session->turn + 1, store_now(host->store), move, request_text, reply_text},
        .ends_session = session_is_ended_by(reply),
        .is_job = session->kind->job_move != NULL,
        .tally = entry->row.owner ? tally : NULL,
    };
    store_status status = store_append(host->store, &appended);
    free(request_text);
    free(reply_text);
    if (status == STORE_CONFLICT) {
        return status;
    }
    if (status != STORE_OK) {
        refuse_status(entry, status, session->kind, problem);
        return status;
    }
    if (!session_apply(session, move, request, reply)) {
        refuse_unreadable(entry, problem);
        return STORE_UNAVAILABLE;
    }
    entry->row.turn = session->turn;
    entry->row.touched_at = appended.event.made_at;
    if (appended.ends_session) {
        entry_announce_end(host, entry, session->status);
    }
    return STORE_OK;
}

store_status entry_resign(host *host, table_entry *entry, problem *problem) {
    const session_move *resign = session_kind_move(entry->session.kind, "resign");
    session_turn turn = {0};
    json_t *request = json_object();
    json_t *reply = session_decide(&entry->session, resign, request, &turn, problem);
    store_status status =
        reply ? entry_append(host, entry, resign->name, request, reply, &turn.score, problem)
              : STORE_UNAVAILABLE;
    json_decref(request);
    json_decref(reply);
    return status;
}

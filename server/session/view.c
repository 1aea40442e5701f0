/* What a session's id alone allows: its view and, once it is over, its record. */
#include <stdlib.h>

#include "base/json.h"
#include "session/internal.h"

static void add_job_progress(host *host, const table_entry *entry, json_t *view) {
    bool over = session_is_over(&entry->session);
    bool running = !over && entry->row.leased_until >= store_now(host->store);
    bool finished = json_text_is(view, "status", "finished");
    if (running) {
        json_object_set_new(view, "status", json_string("running"));
    }
    json_object_set_new(view, "progress", json_real(running ? entry->row.progress : finished));
}

json_t *entry_view(host *host, const table_entry *entry) {
    const session *session = &entry->session;
    json_t *view = json_pack("{ss ss ss sI so so}", "id", entry->id, "kind", session->kind->name,
                             "status", session->status, "turn", (json_int_t)session->turn,
                             "created_at", json_time(entry->row.created_at), "expires_at",
                             json_time(expiry_of(entry->row.touched_at)));
    if (session->kind->job_move) {
        add_job_progress(host, entry, view);
    }
    session_view(session, view);
    if (entry->row.deadline) {
        json_object_set_new(view, "deadline", json_time(entry->row.deadline));
    }
    return view;
}

json_t *host_view(host *host, session_address address, problem *problem) {
    table_entry *entry = table_acquire(host->table, address.id);
    json_t *view =
        entry_refresh(host, entry, address.kind, problem) ? entry_view(host, entry) : NULL;
    table_release(host->table, entry);
    return view;
}

static void add_event(void *events, const store_event *event) {
    json_array_append_new(events, event_to_json(event));
}

static json_t *read_record(host *host, const table_entry *entry, problem *problem) {
    store_session row;
    char *header_text = NULL;
    json_t *events = json_array();
    json_t *record = NULL;
    if (store_read_session(host->store, entry->id, &row, &header_text) == STORE_OK &&
        store_read_events(host->store, entry->id, 1, row.turn, add_event, events) == STORE_OK) {
        /* The nulls set the order of the fields, and the header fills them in. */
        record = json_pack("{ss sn sn sn sn so sn sO}", "kind", row.kind, "engine", "options",
                           "seed", "secret", "commitment", session_commitment(&entry->session),
                           "opening", "events", events);
        json_object_update_new(record, json_loads(header_text, 0, NULL));
    } else {
        (void)refuse_unavailable(problem);
    }
    free(header_text);
    json_decref(events);
    return record;
}

json_t *host_record(host *host, session_address address, problem *problem) {
    table_entry *entry = table_acquire(host->table, address.id);
    json_t *record = NULL;
    if (entry_refresh(host, entry, address.kind, problem)) {
        if (session_is_over(&entry->session)) {
            record = read_record(host, entry, problem);
        } else {
            problem_set(problem, 409, "session_active",
                        "The record is given once the session is over. Finish or end it first.");
        }
    }
    table_release(host->table, entry);
    return record;
}

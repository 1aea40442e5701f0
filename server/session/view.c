/* What a session's id alone allows: its view and, once it is over, its record. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "session/internal.h"

static void add_job_progress(host *host, const cached_session *cached, json_t *view) {
    bool over = session_is_over(&cached->session);
    bool running = !over && cached->row.leased_until >= store_now(host->store);
    bool finished = json_text_is(view, "status", "finished");
    if (running) {
        json_object_set_new(view, "status", json_string("running"));
    }
    json_object_set_new(view, "progress", json_real(running ? cached->row.progress : finished));
}

json_t *cached_view(host *host, const cached_session *cached) {
    const session *session = &cached->session;
    json_t *view = json_pack("{ss ss ss sI so so}", "id", cached->id, "kind", session->kind->name,
                             "status", session->status, "turn", (json_int_t)session->turn,
                             "created_at", json_time(cached->row.created_at), "expires_at",
                             json_time(expiry_of(&host->expiry, cached->row.touched_at)));
    if (session->kind->job_move) {
        add_job_progress(host, cached, view);
    }
    if (*cached->row.parent) {
        json_object_set_new(view, host->options.parent_field, json_string(cached->row.parent));
    }
    if (session_kind_move(session->kind, SESSION_RESIGN)) {
        bool is_cut_short = session_is_over(session) && *cached->row.ended_by;
        json_object_set_new(view, "ended_by",
                            is_cut_short ? json_string(cached->row.ended_by) : json_null());
    }
    if (session->kind->shows_deadline) {
        json_object_set_new(view, "deadline", json_time(cached->row.deadline));
    }
    session_view(session, view);
    return view;
}

/* A session that was struck from its parent's board is no more open to its owner than to others. */
static bool may_read_all(host *host, const cached_session *cached, const caller *caller,
                         problem *problem) {
    return !*cached->row.parent || (cached_obeys(cached, caller) && !cached->row.is_struck) ||
           host->options.may_show(host->store, cached->row.parent, caller, problem);
}

/* Its owner may always see what it saw in play. */
static json_t *view_for(host *host, const cached_session *cached, const caller *caller,
                        problem *problem) {
    if (may_read_all(host, cached, caller, problem)) {
        return cached_view(host, cached);
    }
    if (problem->status >= 500 || !cached_obeys(cached, caller)) {
        return NULL;
    }
    problem_clear(problem);
    json_t *view = cached_view(host, cached);
    json_object_del(view, "reveal");
    return view;
}

json_t *host_view(host *host, session_address address, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    json_t *view = cached_read(host, cached, address.kind, problem)
                       ? view_for(host, cached, address.caller, problem)
                       : NULL;
    cache_release(host->cache, cached);
    return view;
}

json_t *host_view_seat(host *host, session_address address, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    json_t *view = NULL;
    int seat;
    if (cached_read(host, cached, address.kind, problem) &&
        cached_find_seat(host, cached, address.caller, &seat, problem) &&
        (seat != OWNERS_SEAT || refuse(problem, 404, "not_found", "There is no such seat."))) {
        view = cached_view(host, cached);
        json_object_set_new(view, "seat", json_integer(seat));
    }
    cache_release(host->cache, cached);
    return view;
}

/* An event names its seat only if that is a guest's, and its engine if that is not the record's. */
static void add_event(void *context, const store_event *event) {
    json_t *record = context;
    const char *opener = json_text_or(record, "engine", "");
    const char *engine = event->engine;
    if (!*engine) {
        engine = strtol(opener, NULL, 10) == 1 ? opener : "1";
    }
    json_array_append_new(json_object_get(record, "events"),
                          json_pack("{ss so* so so so ss*}", "move", event->move, "seat",
                                    event->seat == OWNERS_SEAT ? NULL : json_integer(event->seat),
                                    "request", json_verbatim(event->request), "reply",
                                    json_verbatim(event->reply), "made_at",
                                    json_time(event->made_at), "engine",
                                    strcmp(engine, opener) == 0 ? NULL : engine));
}

static json_t *read_record(host *host, const cached_session *cached, problem *problem) {
    /* The nulls set the order of the fields, and the header fills them in. */
    json_t *record = json_pack("{ss sn sn sn sn so sn s[]}", "kind", cached->row.kind, "engine",
                               "options", "seed", "secret", "commitment",
                               session_commitment(&cached->session), "opening", "events");
    store_session row;
    char *header = NULL;
    store_status status = store_read_session(host->store, cached->id, &row, &header);
    if (status == STORE_OK) {
        json_object_update_new(record, json_loads(header, 0, NULL));
        status = store_read_events(host->store, cached->id, 1, row.turn, add_event, record);
    }
    free(header);
    if (status != STORE_OK) {
        json_decref(record);
        (void)refuse_unavailable(problem);
        return NULL;
    }
    return record;
}

static bool open_finished(host *host, cached_session *cached, session_address address,
                          const char *wanted, problem *problem) {
    return cached_read(host, cached, address.kind, problem) &&
           may_read_all(host, cached, address.caller, problem) &&
           (session_is_over(&cached->session) ||
            refuse(problem, 409, "session_active",
                   "%s is given once the session is over. Finish or end it first.", wanted));
}

json_t *host_record(host *host, session_address address, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    json_t *record = open_finished(host, cached, address, "The record", problem)
                         ? read_record(host, cached, problem)
                         : NULL;
    cache_release(host->cache, cached);
    return record;
}

json_t *host_look_back(host *host, session_address address,
                       json_t *(*derive)(const void *state, problem *problem), problem *problem) {
    cached_session copy = {0};
    memcpy(copy.id, address.id, ID_SIZE);
    json_t *derived = open_finished(host, &copy, address, "This", problem)
                          ? derive(copy.session.state, problem)
                          : NULL;
    session_clear(&copy.session);
    return derived;
}

/* Making a session. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "session/internal.h"

enum { USUAL_ROOM = 2048 };

json_t *host_open(const new_session *wanted, problem *problem) {
    if (wanted->header) {
        return json_incref((json_t *)wanted->header);
    }
    char drawn[HEX32_SIZE];
    token_draw(drawn);
    const char *seed = *wanted->seed ? wanted->seed : drawn;
    json_t *header = wanted->kind->open(wanted->options, seed, problem);
    if (header) {
        json_object_set_new(header, "engine", json_string(session_kind_engine(wanted->kind)));
        json_object_set_new(header, "seed", json_string(seed));
    }
    return header;
}

static bool check_stored(store_status status, problem *problem) {
    switch (status) {
    case STORE_OK:
        return true;
    case STORE_CONFLICT:
    case STORE_REPEATED:
        return refuse_overtaken(problem);
    case STORE_FULL:
        return refuse(problem, 503, "busy",
                      "There are too many jobs: the server takes %" PRId64 " at a time, and "
                      "%" PRId64 " from one client. Wait for one to end, or cancel one.",
                      most_jobs.value, most_jobs_per_client.value);
    default:
        return refuse_unavailable(problem);
    }
}

static bool add_to_store(host *host, const cached_session *made, new_session *wanted,
                         const json_t *header, const json_t *view, problem *problem) {
    const session_kind *kind = wanted->kind;
    const char *client = wanted->caller->client;
    char *header_text = json_print(header);
    char *summary = made->row.player ? session_print_summary(kind, view) : NULL;
    store_new_session row = {
        .id = made->id,
        .kind = kind->name,
        .header = header_text,
        .created_at = made->row.created_at,
        .reserved = kind->room ? (int64_t)kind->room(made->session.state) : USUAL_ROOM,
        .player = made->row.player,
        .summary = summary,
        .status = made->session.status,
        .is_parent = kind->is_parent,
        .deadline = wanted->deadline,
        .entry = &wanted->entry,
        .creation = wanted->creation,
        .client = kind->job_move ? client : NULL,
        .most_jobs = most_jobs.value,
        .most_jobs_per_client = most_jobs_per_client.value,
    };
    space_usage bytes = {(int64_t)strlen(header_text), row.reserved};
    bool stored = false;
    if (space_take(host->space, client, bytes, problem)) {
        stored = check_stored(store_add_session(host->store, &row), problem);
        space_settle(host->space, client, bytes, stored);
    }
    free(summary);
    free(header_text);
    return stored;
}

/* Moves a session into the cache, unless a job's runner has loaded it there already. */
static void cache(host *host, cached_session *made) {
    cached_session *cached = cache_acquire(host->cache, made->id);
    if (!cached->session.kind) {
        cached->row = made->row;
        cached->session = made->session;
        made->session = (session){0};
    }
    cache_release(host->cache, cached);
}

static void introduce(host *host, cached_session *made) {
    const store_session *row = &made->row;
    bool is_job = made->session.kind->job_move != NULL;
    log_info("session_created",
             json_pack("{ss ss ss* ss*}", "id", made->id, "kind", row->kind, "seed",
                       row->deadline ? NULL : made->session.seed, host->options.parent_field,
                       *row->parent ? row->parent : NULL));
    cache(host, made);
    announce_change(host, row->parent, "");
    if (is_job) {
        runners_notice_job(host->runners);
    }
}

json_t *host_create(host *host, new_session *wanted, problem *problem) {
    json_t *header = host_open(wanted, problem);
    if (!header) {
        return NULL;
    }
    int64_t now = wanted->created_at ? wanted->created_at : store_now(host->store);
    cached_session made = {.row = store_first_row(wanted->kind->name, wanted->caller->player.number,
                                                  &wanted->entry, now, wanted->deadline)};
    token_id(wanted->token, made.id);
    json_t *view =
        session_start(&made.session, wanted->kind, header) ? cached_view(host, &made) : NULL;
    if (!view) {
        problem_set(problem, 500, "internal_error", "The session could not start.");
    } else if (add_to_store(host, &made, wanted, header, view, problem)) {
        introduce(host, &made);
    } else {
        json_decref(view);
        view = NULL;
    }
    session_clear(&made.session);
    json_decref(header);
    return view;
}

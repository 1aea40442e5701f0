/* Making a session. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/log.h"
#include "session/internal.h"

/* Making way may race with the same player's other requests, but not for long. */
enum { MOST_ATTEMPTS = 8 };

/* Ends the ranked session that stands in the way of a new one, unless it is being played. */
static bool make_way(host *host, const new_session *wanted, problem *problem) {
    char id[ID_SIZE];
    store_status status = store_find_open_result(host->store, wanted->player, wanted->board, id);
    if (status != STORE_OK) {
        return status == STORE_MISSING || refuse_unavailable(problem);
    }
    table_entry *entry = table_acquire(host->table, id);
    bool in_the_way =
        entry_refresh(host, entry, NULL, problem) && !session_is_over(&entry->session);
    if (in_the_way && entry->session.turn == 0) {
        entry_resign(host, entry, problem);
    } else if (in_the_way) {
        problem_set(problem, 409, "match_open",
                    "You have a ranked match of this size in play. Finish or resign it first: its "
                    "`id` is here, and your key works as its token.");
        problem_add(problem, "id", json_string(id));
    }
    table_release(host->table, entry);
    if (problem->status == 404) {
        problem_clear(problem);
        return host_settle_overdue(host, problem);
    }
    return !problem->status;
}

static bool add_to_store(host *host, const new_session *wanted, const store_new_session *row,
                         problem *problem) {
    store_status status = store_add_session(host->store, row);
    for (int attempt = 1; status == STORE_CONFLICT && attempt < MOST_ATTEMPTS; attempt++) {
        if (!make_way(host, wanted, problem)) {
            return false;
        }
        status = store_add_session(host->store, row);
    }
    switch (status) {
    case STORE_OK:
        return true;
    case STORE_MISSING:
        return refuse(problem, 401, "unauthorized", "This key's player has been removed.");
    case STORE_CONFLICT:
        return refuse(problem, 503, "busy", "Your other requests keep opening a ranked match.");
    case STORE_FULL:
        return refuse(problem, 503, "busy",
                      "There are too many jobs: the server takes %" PRId64 " at a time, and "
                      "%" PRId64 " from one client. Wait for one to end, or cancel one.",
                      most_jobs.value, most_jobs_per_client.value);
    default:
        return refuse_unavailable(problem);
    }
}

/* Starts the session of an entry that is not in the table yet, and stores it. */
static bool start_and_store(host *host, table_entry *entry, const new_session *wanted,
                            const json_t *header, problem *problem) {
    if (!session_start(&entry->session, wanted->kind, header)) {
        return refuse(problem, 500, "internal_error", "The session could not start.");
    }
    int64_t now = store_now(host->store);
    entry->row = (store_session){
        .owner = wanted->player,
        .deadline = wanted->duration ? now + wanted->duration : 0,
        .created_at = now,
        .touched_at = now,
    };
    snprintf(entry->row.kind, sizeof entry->row.kind, "%s", wanted->kind->name);
    char *header_text = json_print(header);
    store_new_session row = {
        .id = entry->id,
        .kind = wanted->kind->name,
        .header = header_text,
        .created_at = now,
        .board = wanted->board,
        .owner = wanted->player,
        .deadline = entry->row.deadline,
        .client = wanted->kind->job_move ? wanted->client : NULL,
        .most_jobs = most_jobs.value,
        .most_jobs_per_client = most_jobs_per_client.value,
    };
    bool stored = add_to_store(host, wanted, &row, problem);
    free(header_text);
    return stored;
}

/* Moves a session into the table, unless a job's runner has loaded it there already. */
static void cache(host *host, table_entry *made) {
    table_entry *entry = table_acquire(host->table, made->id);
    if (!entry->session.kind) {
        entry->row = made->row;
        entry->session = made->session;
        made->session = (session){0};
    }
    table_release(host->table, entry);
}

json_t *host_create(host *host, const new_session *wanted, problem *problem) {
    char drawn[HEX32_SIZE];
    token_draw(drawn);
    const char *seed = *wanted->seed ? wanted->seed : drawn;
    json_t *header =
        host_has_room(host, problem) ? wanted->kind->open(wanted->options, seed, problem) : NULL;
    if (!header) {
        return NULL;
    }
    json_object_set_new(header, "engine", json_string(host->options.engine));
    json_object_set_new(header, "seed", json_string(seed));

    char token[HEX32_SIZE];
    table_entry made = {0};
    token_draw(token);
    token_id(token, made.id);
    json_t *view = NULL;
    if (start_and_store(host, &made, wanted, header, problem)) {
        log_info("session_created", json_pack("{ss ss ss*}", "id", made.id, "kind", made.row.kind,
                                              "seed", wanted->board ? NULL : seed));
        view = entry_view(host, &made);
        json_object_set_new(view, "token", json_string(token));
        cache(host, &made);
        if (wanted->kind->job_move) {
            runners_notice_job(host->runners);
        }
    }
    session_clear(&made.session);
    json_decref(header);
    return view;
}

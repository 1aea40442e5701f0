/* What a session's token allows: making a move, and deleting the session. */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "session/internal.h"
#include "session/player.h"

/* One request for a move, and what has come of it: a reply, a problem, or so far neither. */
typedef struct attempt {
    host *host;
    table_entry *entry;
    const char *token;
    const session_move *move;
    const json_t *request;
    json_t *reply;
    problem *problem;
} attempt;

static bool authorize(host *host, const table_entry *entry, const char *token, problem *problem) {
    char id[ID_SIZE];
    if (token_id(token, id) && strcmp(id, entry->id) == 0) {
        return true;
    }
    store_player player;
    if (entry->row.owner && player_identify(host->store, token, &player, problem) &&
        player.number == entry->row.owner) {
        return true;
    }
    if (problem->status == 503) {
        return false;
    }
    return refuse(problem, 401, "unauthorized",
                  "%s Send the `token` that came when the session was created, in the header "
                  "`Authorization: Bearer TOKEN`.",
                  token ? "This token is not this session's." : "This request has no token.");
}

static void keep_event(void *context, const store_event *event) {
    *(json_t **)context = event_to_json(event);
}

/* If the move that answered turn `answered` was this same one, its reply is the outcome. */
static void look_for_retry(attempt *attempt, int64_t answered) {
    json_t *event = NULL;
    if (store_read_events(attempt->host->store, attempt->entry->id, answered + 1, answered + 1,
                          keep_event, &event) == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(attempt->problem);
    } else if (json_text_is(event, "move", attempt->move->name)) {
        problem ignored = {0};
        json_t *request =
            session_read(&attempt->entry->session, attempt->move, attempt->request, &ignored);
        if (json_same(request, json_object_get(event, "request"))) {
            attempt->reply = json_incref(json_object_get(event, "reply"));
        }
        json_decref(request);
        problem_clear(&ignored);
    }
    json_decref(event);
}

/* False if the attempt is settled without a new move: as a retry, or by a refusal. */
static bool is_due(attempt *attempt) {
    const session *session = &attempt->entry->session;
    int64_t answered = json_integer_or(attempt->request, "turn", session->turn);
    if (answered >= 0 && answered < session->turn) {
        look_for_retry(attempt, answered);
    }
    if (attempt->reply || attempt->problem->status) {
        return false;
    }
    if (session_is_over(session)) {
        return refuse(attempt->problem, 409, "session_over",
                      "This session is over (%s) and takes no more moves. Start another.",
                      session->status);
    }
    if (answered != session->turn) {
        problem_set(attempt->problem, 409, "stale_turn",
                    "This move answers turn %" PRId64 ", but the session is at turn %" PRId64
                    ". Fetch the session, and move from there.",
                    answered, session->turn);
        problem_add(attempt->problem, "turn", json_integer(session->turn));
        return false;
    }
    return true;
}

/* Leaves neither a reply nor a problem if another node took the turn first. */
static void try_move(attempt *attempt) {
    table_entry *entry = attempt->entry;
    problem *problem = attempt->problem;
    if (!authorize(attempt->host, entry, attempt->token, problem) || !is_due(attempt)) {
        return;
    }
    session_turn turn = {0};
    json_t *request = session_read(&entry->session, attempt->move, attempt->request, problem);
    json_t *reply =
        request ? session_decide(&entry->session, attempt->move, request, &turn, problem) : NULL;
    if (reply && entry_append(attempt->host, entry, attempt->move->name, request, reply,
                              &turn.score, problem) == STORE_OK) {
        attempt->reply = json_incref(reply);
    }
    json_decref(request);
    json_decref(reply);
}

/* A cached session may be behind the store. A move made on it is safe all the same, since the
 * append would then fail, and this saves a read. A refusal stands only if it was not behind. */
static void try_from_cache(attempt *attempt, const session_kind *kind) {
    table_entry *entry = attempt->entry;
    int64_t cached_turn = entry->session.turn;
    try_move(attempt);
    if (attempt->problem->status >= 400 && attempt->problem->status < 500 &&
        entry_refresh(attempt->host, entry, kind, attempt->problem) &&
        entry->session.turn != cached_turn) {
        problem_clear(attempt->problem);
    }
}

json_t *host_move(host *host, session_address address, const char *move, const json_t *request,
                  problem *problem) {
    table_entry *entry = table_acquire(host->table, address.id);
    attempt attempt = {host,    entry, address.token, session_kind_move(address.kind, move),
                       request, NULL,  problem};
    if (entry_is_usable(host, entry, address.kind)) {
        try_from_cache(&attempt, address.kind);
    }
    while (!attempt.reply && !problem->status &&
           entry_refresh(host, entry, address.kind, problem)) {
        try_move(&attempt);
    }
    table_release(host->table, entry);
    return attempt.reply;
}

bool host_authorize(host *host, session_address address, problem *problem) {
    table_entry *entry = table_acquire(host->table, address.id);
    bool allowed = entry_refresh(host, entry, address.kind, problem) &&
                   authorize(host, entry, address.token, problem);
    table_release(host->table, entry);
    return allowed;
}

bool host_delete(host *host, session_address address, problem *problem) {
    table_entry *entry = table_acquire(host->table, address.id);
    if (entry_refresh(host, entry, address.kind, problem) &&
        authorize(host, entry, address.token, problem)) {
        if (store_delete_session(host->store, entry->id) == STORE_UNAVAILABLE) {
            (void)refuse_unavailable(problem);
        } else if (!session_is_over(&entry->session)) {
            entry_announce_end(host, entry, "deleted");
        }
        session_clear(&entry->session);
    }
    table_release(host->table, entry);
    return !problem->status;
}

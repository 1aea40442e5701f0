/* What a session's token allows: making a move, deleting the session, and giving it an owner. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "session/internal.h"

struct pending_move {
    host *host;
    new_event *event;
    store_status status;
    void (*answered)(void *context);
    void *context;
};

/* One request for a move, and what has come of it: a reply, a problem, or so far neither. */
typedef struct attempt {
    host *host;
    cached_session *cached;
    const caller *caller;
    const session_move *move;
    const json_t *request;
    pending_move **pending; /* NULL if the move must be stored before it returns */
    problem *problem;
    json_t *reply;
} attempt;

static bool authorize(const cached_session *cached, const caller *caller, problem *problem) {
    return cached_obeys(cached, caller) ||
           refuse(problem, 401, "unauthorized",
                  "%s Send the `token` that came when the session was created, in the header "
                  "`Authorization: Bearer TOKEN`.",
                  caller->has_bearer ? "This token is not this session's."
                                     : "This request has no token.");
}

bool caller_is_player(const caller *caller, const char *purpose, problem *problem) {
    return caller->player.number ||
           refuse(problem, 401, "unauthorized",
                  "%s needs a player's key%s. Send the `key` that came from POST /v1/players, in "
                  "the header `Authorization: Bearer KEY`.",
                  purpose,
                  caller->has_bearer
                      ? ", and this is none: it may have been replaced, or have expired"
                      : "");
}

static void keep_event(void *context, const store_event *event) {
    *(json_t **)context =
        json_pack("{ss so so}", "move", event->move, "request", json_loads(event->request, 0, NULL),
                  "reply", json_verbatim(event->reply));
}

/* If the move that answered turn `answered` was this same one, its reply is the outcome. */
static void look_for_retry(attempt *attempt, int64_t answered) {
    store *store = attempt->host->store;
    json_t *event = NULL;
    store_status status = store_read_events(store, attempt->cached->id, answered + 1, answered + 1,
                                            keep_event, &event);
    if (json_text_is(event, "move", attempt->move->name)) {
        problem ignored = {0};
        json_t *request =
            session_read(&attempt->cached->session, attempt->move, attempt->request, &ignored);
        /* The first try may have timed out waiting for a replica, and is not safe until that has
         * it. */
        if (json_same(request, json_object_get(event, "request")) &&
            (status = store_confirm(store)) == STORE_OK) {
            attempt->reply = json_incref(json_object_get(event, "reply"));
        }
        json_decref(request);
        problem_clear(&ignored);
    }
    if (status == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(attempt->problem);
    }
    json_decref(event);
}

/* False if the attempt is settled without a new move: as a retry, or by a refusal. */
static bool is_due(attempt *attempt) {
    const session *session = &attempt->cached->session;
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

static void store_move(attempt *attempt, const decided_move *move) {
    new_event *event = event_new(attempt->host, attempt->cached, move);
    if (attempt->pending && store_is_plain(&event->stored)) {
        attempt->reply = json_verbatim(event->stored.event.reply);
        *attempt->pending = allocate(sizeof(pending_move));
        **attempt->pending = (pending_move){attempt->host, event};
        return;
    }
    if (cached_append(attempt->host, attempt->cached, event, attempt->problem) == STORE_OK) {
        attempt->reply = json_verbatim(event->stored.event.reply);
    }
    event_free(event);
}

/* Leaves neither a reply nor a problem if another move took the turn first. */
static void try_move(attempt *attempt) {
    cached_session *cached = attempt->cached;
    problem *problem = attempt->problem;
    if (!authorize(cached, attempt->caller, problem) || !is_due(attempt)) {
        return;
    }
    session_turn turn = {0};
    json_t *request = session_read(&cached->session, attempt->move, attempt->request, problem);
    json_t *reply =
        request ? session_decide(&cached->session, attempt->move, request, &turn, problem) : NULL;
    if (reply) {
        store_move(attempt, &(decided_move){attempt->move->name, request, reply, turn.score});
    }
    json_decref(request);
    json_decref(reply);
}

/* A cached session may be behind the store. A move made on it is safe all the same, since the
 * append would then fail, and this saves a read. A refusal stands only if it was not behind. */
static void try_from_cache(attempt *attempt, const session_kind *kind) {
    cached_session *cached = attempt->cached;
    store_session before = cached->row;
    try_move(attempt);
    if (attempt->problem->status >= 400 && attempt->problem->status < 500 &&
        cached_refresh(attempt->host, cached, kind, attempt->problem) &&
        (cached->row.chain != before.chain || cached->row.player != before.player)) {
        problem_clear(attempt->problem);
    }
}

json_t *host_begin_move(host *host, session_address address, const char *move,
                        const json_t *request, pending_move **pending, problem *problem) {
    cached_session *cached = table_acquire(host->table, address.id);
    attempt attempt = {host,    cached,  address.caller, session_kind_move(address.kind, move),
                       request, pending, problem};
    if (cached_is_usable(host, cached, address.kind)) {
        try_from_cache(&attempt, address.kind);
    }
    while (!attempt.reply && !problem->status &&
           cached_refresh(host, cached, address.kind, problem)) {
        try_move(&attempt);
    }
    table_release(host->table, cached);
    return attempt.reply;
}

json_t *host_move(host *host, session_address address, const char *move, const json_t *request,
                  problem *problem) {
    return host_begin_move(host, address, move, request, NULL, problem);
}

static void hear_status(void *context, store_status status) {
    pending_move *pending = context;
    pending->status = status;
    pending->answered(pending->context);
}

void host_store_move(pending_move *pending, void (*answered)(void *context), void *context) {
    pending->answered = answered;
    pending->context = context;
    store_append_later(pending->host->store, &pending->event->stored,
                       (store_listener){hear_status, pending});
}

/* The session was not locked during the commit: the store chooses between two moves for one turn,
 * as it does between nodes. If the session is in use now it is left behind, which is always safe.
 */
static void apply_if_next(host *host, const new_event *event, problem *problem) {
    cached_session *cached = table_acquire_unused(host->table, event->id);
    if (!cached) {
        return;
    }
    if (cached->session.turn + 1 == event->stored.event.turn &&
        cached->row.chain == event->stored.follows) {
        cached_apply(host, cached, event, problem);
    }
    table_release(host->table, cached);
}

bool host_end_move(pending_move *pending, problem *problem) {
    bool is_stored = pending->status == STORE_OK;
    if (is_stored) {
        apply_if_next(pending->host, pending->event, problem);
        announce_change(pending->host, pending->event->id, pending->event->parent);
    } else if (pending->status != STORE_CONFLICT) {
        (void)refuse_unavailable(problem);
    }
    event_free(pending->event);
    free(pending);
    return is_stored && !problem->status;
}

bool host_authorize(host *host, session_address address, problem *problem) {
    cached_session *cached = table_acquire(host->table, address.id);
    bool allowed = cached_refresh(host, cached, address.kind, problem) &&
                   authorize(cached, address.caller, problem);
    table_release(host->table, cached);
    return allowed;
}

bool host_delete(host *host, session_address address, problem *problem) {
    cached_session *cached = table_acquire(host->table, address.id);
    if (cached_refresh(host, cached, address.kind, problem) &&
        authorize(cached, address.caller, problem)) {
        if (store_delete_session(host->store, cached->id, store_now(host->store)) ==
            STORE_UNAVAILABLE) {
            (void)refuse_unavailable(problem);
        } else if (!session_is_over(&cached->session)) {
            cached_note_end(host, cached, "deleted");
        }
        announce_change(host, cached->id, cached->row.parent);
        session_clear(&cached->session);
    }
    table_release(host->table, cached);
    return !problem->status;
}

static store_status adopt(host *host, cached_session *cached, int64_t player) {
    if (session_is_over(&cached->session) && cached_write_ending(host, cached) != STORE_OK) {
        return STORE_UNAVAILABLE;
    }
    json_t *view = cached_view(host, cached);
    char *summary = session_print_summary(view);
    store_status status =
        store_adopt(host->store, &(store_adoption){cached->id, player, summary,
                                                   cached->session.kind->is_counted});
    free(summary);
    json_decref(view);
    return status;
}

bool host_adopt(host *host, session_address address, problem *problem) {
    cached_session *cached = table_acquire(host->table, address.id);
    if (cached_refresh(host, cached, address.kind, problem)) {
        bool is_game = strcmp(cached->row.kind, CONTEST_KIND) != 0;
        store_status status =
            is_game ? adopt(host, cached, address.caller->player.number) : STORE_MISSING;
        if (status == STORE_CONFLICT) {
            problem_set(problem, 409, "already_owned",
                        "This session is another player's. Its token still works in it.");
        } else if (status == STORE_MISSING) {
            problem_set(problem, 404, "not_found", "There is no game with this token.");
        } else if (status != STORE_OK) {
            (void)refuse_unavailable(problem);
        }
    }
    table_release(host->table, cached);
    return !problem->status;
}

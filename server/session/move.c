/* A move that is asked for: whose it is, whether it was made before, and whether it is in turn. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "session/internal.h"

struct pending_move {
    host *host;
    cached_session *cached;
    const caller *caller;
    new_move wanted;
    const session_move *move;
    int seat;

    json_t *reply; /* which holds once the event, if there is one, is stored */
    bool has_event;
    new_event event;
};

static void keep_event(void *context, const store_event *event) {
    *(json_t **)context =
        json_pack("{ss si so so}", "move", event->move, "seat", event->seat, "request",
                  json_loads(event->request, 0, NULL), "reply", json_verbatim(event->reply));
}

/* The reply that this same move got when it answered that turn, or NULL. */
static json_t *reply_at(const pending_move *pending, const json_t *request, int64_t answered,
                        problem *problem) {
    json_t *event = NULL;
    if (store_read_events(pending->host->store, pending->cached->id, answered + 1, answered + 1,
                          keep_event, (void *)&event) == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(problem);
    }
    bool is_same = json_text_is(event, "move", pending->move->name) &&
                   json_integer_or(event, "seat", OWNERS_SEAT) == pending->seat &&
                   json_same(request, json_object_get(event, "request"));
    json_t *reply = is_same ? json_incref(json_object_get(event, "reply")) : NULL;
    json_decref(event);
    return reply;
}

/* Sets the reply if the move was made before. */
static void look_for_repeat(pending_move *pending, const json_t *request, int64_t answered,
                            problem *problem) {
    host *host = pending->host;
    const session *session = &pending->cached->session;
    const session_move *move = pending->move;
    const store_session *row = &pending->cached->row;
    /* The move that ended a struck session was not its owner's, and its reply has the secret. */
    int64_t own_turns =
        session->turn - (row->is_struck && *row->ended_by && session_is_over(session));
    json_t *earlier = answered >= 0 && answered < own_turns
                          ? reply_at(pending, request, answered, problem)
                          : NULL;
    bool is_repeat =
        earlier || (move->repeats && move->repeats(session->state, request, pending->seat));
    /* The first try may have timed out waiting for a replica, and is not safe until that has it. */
    if (is_repeat && store_confirm(host->store) != STORE_OK) {
        (void)refuse_unavailable(problem);
    } else if (earlier && !session->kind->answers_with_view) {
        pending->reply = json_incref(earlier);
    } else if (is_repeat && cached_refresh(host, pending->cached, session->kind, problem)) {
        pending->reply = cached_view(host, pending->cached);
    }
    json_decref(earlier);
}

static bool is_in_turn(const pending_move *pending, int64_t answered, problem *problem) {
    const session *session = &pending->cached->session;
    if (pending->move->follows_end && !session_is_over(session)) {
        return refuse(problem, 409, "session_active",
                      "This move is made once the session is over. Finish or end it first.");
    }
    if (!pending->move->follows_end && session_is_over(session)) {
        return refuse(problem, 409, "session_over",
                      "This session is over (%s) and takes no more moves. Start another.",
                      session->status);
    }
    if (answered != session->turn) {
        problem_set(problem, 409, "stale_turn",
                    "This move answers turn %" PRId64 ", but the session is at turn %" PRId64
                    ". Fetch the session, and move from there.",
                    answered, session->turn);
        problem_add(problem, "turn", json_integer(session->turn));
        return false;
    }
    return true;
}

static void play(pending_move *pending, const json_t *request, problem *problem) {
    host *host = pending->host;
    cached_session *cached = pending->cached;
    session_turn turn = {.at = store_now(host->store), .seat = pending->seat};
    /* It was in time a moment ago, when that was checked. */
    session_due due = session_next_due(&cached->session, cached->row.deadline);
    if (due.at && !due.takes_thought && turn.at >= due.at) {
        turn.at = due.at - 1;
    }
    json_t *reply = session_decide(&cached->session, pending->move, request, &turn, problem);
    store_seat guest = {"", pending->caller->player.number, turn.seat, pending->wanted.creation};
    bool seats_guest =
        pending->move->by == BY_NEWCOMER && token_id(pending->wanted.token, guest.id);
    decided_move move = {pending->move->name, request, reply, turn, seats_guest ? &guest : NULL};
    pending->has_event = reply && event_apply(host, cached, &move, &pending->event, problem);
    if (pending->has_event) {
        const store_event *event = &pending->event.stored.event;
        space_charge(host->space, pending->caller->client, store_room_spent_by(event));
        pending->reply = cached->session.kind->answers_with_view ? cached_view(host, cached)
                                                                 : json_verbatim(event->reply);
        if (seats_guest) {
            json_object_set_new(pending->reply, "seat", json_integer(turn.seat));
        }
    }
    json_decref(reply);
}

static bool may_move(pending_move *pending, problem *problem) {
    session_mover mover = pending->move->by;
    return cached_authorize(pending->host, pending->cached, pending->caller, mover, &pending->seat,
                            problem) &&
           (mover != BY_LEAVER || pending->seat == OWNERS_SEAT ||
            pending->seat == json_integer_or(pending->wanted.request, "seat", OWNERS_SEAT) ||
            refuse(problem, 401, "unauthorized",
                   "A seat is given up with its own token, or with the session's."));
}

/* Leaves a reply or a problem. Being out of turn comes before any fault in the request. */
static void try_move(pending_move *pending, problem *problem) {
    const session *session = &pending->cached->session;
    if (!may_move(pending, problem)) {
        return;
    }
    int64_t answered = json_integer_or(pending->wanted.request, "turn", session->turn);
    json_t *request = session_read(session, pending->move, pending->wanted.request, problem);
    if (!request) {
        is_in_turn(pending, answered, problem);
        return;
    }
    look_for_repeat(pending, request, answered, problem);
    if (!pending->reply && !problem->status && is_in_turn(pending, answered, problem)) {
        play(pending, request, problem);
    }
    json_decref(request);
}

/* A cached session may be behind the store. A move made on it is safe all the same, since the
 * append would then fail, and this saves a read. A refusal stands only if it was not behind. */
static void try_from_cache(pending_move *pending, const session_kind *kind, problem *problem) {
    cached_session *cached = pending->cached;
    store_session before = cached->row;
    try_move(pending, problem);
    if (problem->status < 400 || problem->status >= 500) {
        return;
    }
    struct problem refusal = *problem;
    *problem = (struct problem){0};
    if (cached_refresh(pending->host, cached, kind, problem) && cached->row.chain == before.chain &&
        cached->row.player == before.player) {
        *problem = refusal;
    } else {
        problem_clear(&refusal);
    }
}

static void release(pending_move *pending) {
    cache_release(pending->host->cache, pending->cached);
    free(pending);
}

pending_move *host_begin_move(host *host, session_address address, new_move move,
                              problem *problem) {
    pending_move *pending = allocate(sizeof *pending);
    *pending = (pending_move){host, cache_acquire(host->cache, address.id), address.caller, move,
                              session_kind_move(address.kind, move.name)};
    if (cached_is_usable(host, pending->cached, address.kind)) {
        try_from_cache(pending, address.kind, problem);
    }
    if (!pending->reply && !problem->status &&
        cached_refresh(host, pending->cached, address.kind, problem)) {
        try_move(pending, problem);
    }
    if (!pending->reply) {
        release(pending);
        return NULL;
    }
    return pending;
}

void host_store_move(pending_move *pending, void (*answered)(void *context), void *context) {
    if (pending->has_event) {
        event_store(&pending->event, answered, context);
    } else {
        answered(context);
    }
}

json_t *host_end_move(pending_move *pending, problem *problem) {
    json_t *reply = pending->reply;
    if (pending->has_event && !event_settle(&pending->event, problem)) {
        json_decref(reply);
        reply = NULL;
    }
    release(pending);
    return reply;
}

json_t *host_await_move(pending_move *pending, problem *problem) {
    if (pending->has_event) {
        event_await(&pending->event);
    }
    return host_end_move(pending, problem);
}

json_t *host_move(host *host, session_address address, new_move move, problem *problem) {
    json_t *reply = NULL;
    for (pending_move *pending;
         !reply && !problem->status && (pending = host_begin_move(host, address, move, problem));) {
        reply = host_await_move(pending, problem);
    }
    return reply;
}

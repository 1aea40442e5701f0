/* A move is applied before it is stored, under the session's lock, so that the event can carry what
 * follows from it. If the store does not take it, the session is forgotten, and read again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "session/internal.h"

char *print_score(const json_t *ending) {
    const json_t *score = json_object_get(ending, "score");
    return score ? json_print(score) : NULL;
}

bool refuse_unreadable(cached_session *cached, problem *problem) {
    session_clear(&cached->session);
    log_error("session_unreadable", json_pack("{ss}", "id", cached->id));
    return refuse(problem, 500, "internal_error",
                  "This session is stored in a form that the server cannot read. Tell its "
                  "operator, whose store may be damaged.");
}

void announce_change(host *host, const char *id, const char *parent) {
    const char *const changed[] = {id, parent};
    for (size_t i = 0; i < 2 && *changed[i]; i++) {
        host->options.on_change(host->options.context, changed[i]);
        notices_send(host->notices, changed[i]);
    }
}

void event_note_end(host *host, const cached_session *cached, const char *status) {
    const store_session *row = &cached->row;
    const session_kind *kind = cached->session.kind;
    /* An entry's seed is its parent's, which is logged when that ends. */
    if (row->deadline && !kind->due && !*row->parent) {
        log_info("session_ended", json_pack("{ss ss ss ss}", "id", cached->id, "kind", row->kind,
                                            "status", status, "seed", cached->session.seed));
    }
    if (kind->job_move) {
        host->on_job_end(host->runners, cached->id);
    }
}

static int64_t chain_after(int64_t follows, const store_event *event) {
    char numbers[3 * sizeof "-9223372036854775808"];
    snprintf(numbers, sizeof numbers, "%" PRId64 " %" PRId64 " %d", follows, event->made_at,
             event->seat);
    return token_hash_number(
        (const char *[]){numbers, event->move, event->request, event->reply, NULL});
}

bool event_apply(host *host, cached_session *cached, const decided_move *move, new_event *event,
                 problem *problem) {
    session *session = &cached->session;
    store_session *row = &cached->row;
    bool keeps_status = json_text_is(move->reply, "status", session->status);
    if (!session_apply(session, move->name, move->request, move->reply)) {
        return refuse_unreadable(cached, problem);
    }
    store_event made = {session->turn,
                        move->turn.at,
                        move->name,
                        json_print(move->request),
                        json_print(move->reply),
                        session_kind_engine(session->kind),
                        .seat = move->turn.seat};
    made.chain = chain_after(row->chain, &made);
    *event = (new_event){
        host,
        cached,
        {cached->id, made, row->chain, row->deadline, .is_contested = cached->is_contested},
        move->turn.score,
        .course = {session->status, session_next_due(session, row->deadline).at}};
    if (session_is_over(session) && !keeps_status) {
        event->ending = (store_ending){session->status, made.made_at, &event->score,
                                       print_score(move->reply), session->kind->is_counted};
        event->stored.ending = &event->ending;
    } else if (!session_is_over(session) &&
               (!keeps_status || event->course.deadline != row->deadline)) {
        event->stored.course = &event->course;
        row->deadline = event->course.deadline;
    }
    if (row->is_ranked) {
        event->stored.score = &event->score;
    }
    if (move->guest) {
        event->guest = *move->guest;
        event->stored.guest = &event->guest;
    }
    row->turn = session->turn;
    row->chain = made.chain;
    row->touched_at = made.made_at > row->touched_at ? made.made_at : row->touched_at;
    return true;
}

bool event_settle(new_event *event, problem *problem) {
    host *host = event->host;
    cached_session *cached = event->cached;
    const store_event *made = &event->stored.event;
    const store_course *course = event->stored.course;
    if (event->status == STORE_OK) {
        announce_change(host, cached->id, cached->row.parent);
        if (course && course->deadline &&
            course->deadline <= made->made_at + DUE_POLL_MILLISECONDS) {
            waker_wake(&host->due_bell);
        }
    } else {
        session_clear(&cached->session);
        cached->is_contested |= event->status == STORE_CONFLICT;
    }
    if (event->status == STORE_REPEATED) {
        (void)refuse_overtaken(problem);
    } else if (event->status == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(problem);
    }
    free((char *)made->request);
    free((char *)made->reply);
    free((char *)event->ending.shown_score);
    return event->status == STORE_OK;
}

/* An ending is never left to a shared commit, so it is heard on a thread that may wait for the log.
 */
static void hear(void *context, store_status status) {
    new_event *event = context;
    event->status = status;
    if (status == STORE_OK && event->stored.ending) {
        event_note_end(event->host, event->cached, event->ending.status);
    }
    event->answered(event->context);
}

void event_store(new_event *event, void (*answered)(void *context), void *context) {
    event->answered = answered;
    event->context = context;
    store_append(event->host->store, &event->stored, (store_listener){hear, event});
}

static void post(void *semaphore) {
    sem_post(semaphore);
}

void event_await(new_event *event) {
    sem_t answered;
    sem_init(&answered, 0, 0);
    event_store(event, post, &answered);
    semaphore_wait(&answered);
    sem_destroy(&answered);
}

bool event_append(host *host, cached_session *cached, const decided_move *move, problem *problem) {
    new_event event;
    if (!event_apply(host, cached, move, &event, problem)) {
        return false;
    }
    event_await(&event);
    return event_settle(&event, problem);
}

/* A deadline's move has the deadline's time, however late a node comes to it. */
bool event_append_due(host *host, cached_session *cached, session_due due, problem *problem) {
    const session_move *move = session_kind_move(cached->session.kind, due.move);
    session_turn turn = {.at = due.takes_thought ? store_now(host->store) : due.at,
                         .seat = OWNERS_SEAT};
    json_t *request = json_object();
    json_t *reply = session_decide(&cached->session, move, request, &turn, problem);
    bool made = reply && event_append(host, cached,
                                      &(decided_move){move->name, request, reply, turn}, problem);
    json_decref(request);
    json_decref(reply);
    return made;
}

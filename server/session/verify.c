/* A record is played again from its seed. The header and each event may be the work of different
 * engine versions. Where the house chooses, another version may have chosen otherwise, so for its
 * part of a record the kind's audits check the facts instead. */
#include "session/verify.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "session/session.h"

enum { LONGEST_ECHO = 200 };

static bool keep_going(void *context, double progress) {
    (void)context, (void)progress;
    return true;
}

static bool check_field(const json_t *recorded, const json_t *expected, const char *name,
                        problem *problem) {
    const json_t *found = json_object_get(recorded, name);
    const json_t *wanted = json_object_get(expected, name);
    if ((!found && !wanted) || json_same(found, wanted)) {
        return true;
    }
    char *found_text = json_print(found);
    char *wanted_text = json_print(wanted);
    (void)refuse_record(problem, "`%.40s` is %.*s, but should be %.*s.", name, LONGEST_ECHO,
                        found ? found_text : "missing", LONGEST_ECHO,
                        wanted ? wanted_text : "absent");
    free(found_text);
    free(wanted_text);
    return false;
}

/* Checks the fields that `names` has. */
static bool check_fields(const json_t *recorded, const json_t *expected, const json_t *names,
                         problem *problem) {
    const char *name;
    json_t *unused;
    json_object_foreach((json_t *)names, name, unused) {
        if (!check_field(recorded, expected, name, problem)) {
            return false;
        }
    }
    return true;
}

/* Records of format 2 name the SAT solver after a +, whatever their game. */
static bool is_our_engine(const session *session, const char *engine) {
    const char *ours = session_kind_engine(session->kind);
    size_t length = strlen(ours);
    return strncmp(engine, ours, length) == 0 && (!engine[length] || engine[length] == '+');
}

static bool check_opening(const session *session, const json_t *record, bool is_ours,
                          problem *problem) {
    const session_kind *kind = session->kind;
    json_t *expected = json_pack("{so}", "commitment", session_commitment(session));
    bool sound = check_field(record, expected, "commitment", problem) &&
                 (!kind->audit || kind->audit(record, problem));
    json_decref(expected);
    if (!sound || (kind->audit && !is_ours)) {
        return sound;
    }
    expected = kind->open(json_object_get(record, "options"), session->seed, problem);
    sound = expected && check_fields(record, expected, expected, problem);
    json_decref(expected);
    return sound;
}

/* Checks what the session layer adds to any reply: the turn, and the seed and secret at the end. */
static bool check_frame(const session *session, const json_t *reply, problem *problem) {
    json_t *expected =
        session_reply(session, json_pack("{ss}", "status", json_text_or(reply, "status", "")));
    const json_t *found = json_object_get(reply, "reveal");
    const json_t *wanted = json_object_get(expected, "reveal");
    bool sound = check_field(reply, expected, "turn", problem) &&
                 check_field(found, wanted, "seed", problem) &&
                 check_field(found, wanted, "secret", problem);
    json_decref(expected);
    return sound;
}

/* No replay would show a server's timer running out, its limit on replies, or its loss. */
static bool is_mishap(const json_t *failure) {
    return json_integer_or(failure, "status", 0) >= 500 ||
           json_text_is(failure, "code", "too_costly");
}

static bool check_failure(const session *session, const session_move *move, const json_t *request,
                          const json_t *reply, bool is_ours, verdict *verdict, problem *problem) {
    const json_t *recorded = json_object_get(reply, "problem");
    json_t *expected = json_pack("{sO* ss sO*}", "turn", json_object_get(reply, "turn"), "status",
                                 "failed", "problem", recorded);
    bool sound = check_fields(reply, expected, reply, problem);
    json_decref(expected);
    verdict->failure_on_trust = !is_ours || is_mishap(recorded);
    if (!sound || verdict->failure_on_trust) {
        return sound;
    }
    struct problem failure = {0};
    session_turn turn = {.report = keep_going};
    json_t *finished = session_decide(session, move, request, &turn, &failure);
    expected = finished ? NULL : problem_to_json(&failure);
    json_object_del(expected, "detail"); /* its wording may change within an engine version */
    sound = finished ? refuse_record(problem, "The job does not fail when it is run again.")
                     : check_fields(recorded, expected, expected, problem);
    json_decref(finished);
    json_decref(expected);
    problem_clear(&failure);
    return sound;
}

static bool check_reply(const session *session, const session_move *move, const json_t *request,
                        const json_t *reply, session_turn turn, bool is_ours, verdict *verdict,
                        problem *problem) {
    if (session_kind_runs(session->kind, move) && json_text_is(reply, "status", "failed")) {
        return check_failure(session, move, request, reply, is_ours, verdict, problem);
    }
    if (move->audit && !move->audit(session->state, request, reply, problem)) {
        if (strcmp(problem->code, "cannot_check") != 0) {
            return false;
        }
        problem_clear(problem);
        verdict->result_on_trust |= !is_ours;
    }
    if (move->audit && !is_ours) {
        /* An audit is not told the seat, so it goes by the one that the reply names. */
        return move->by != BY_GUEST || json_integer_or(reply, "seat", turn.seat) == turn.seat ||
               refuse_record(problem, "Its reply is another seat's.");
    }
    int seat = turn.seat;
    turn.seat = move->by == BY_NEWCOMER ? OWNERS_SEAT : seat;
    json_t *expected = session_decide(session, move, request, &turn, problem);
    if (!is_ours) { /* another version may put the secret in other words */
        json_object_set(json_object_get(expected, "reveal"), "sentence",
                        json_object_get(json_object_get(reply, "reveal"), "sentence"));
    }
    bool sound = expected &&
                 (turn.seat == seat || refuse_record(problem, "It gave another seat.")) &&
                 check_fields(reply, expected, expected, problem) &&
                 check_fields(reply, expected, reply, problem);
    json_decref(expected);
    return sound;
}

/* Whether the move could be made from its seat, and at its time. */
static bool check_occasion(const session *session, const session_move *move, const json_t *event,
                           session_turn *turn, problem *problem) {
    int64_t seat = json_integer_or(event, "seat", OWNERS_SEAT);
    bool by_guest = move->by == BY_GUEST || move->by == BY_NEWCOMER;
    int64_t left = json_integer_or(json_object_get(event, "request"), "seat", OWNERS_SEAT);
    bool fits = move->by == BY_LEAVER ? seat == OWNERS_SEAT || seat == left
                                      : by_guest == (seat != OWNERS_SEAT);
    if (seat < OWNERS_SEAT || seat > INT_MAX || !fits) {
        return refuse_record(problem, "It cannot be made from that seat.");
    }
    *turn = (session_turn){.seat = (int)seat, .report = keep_going};
    if (!session->kind->due) {
        return true;
    }
    session_due due = session_next_due(session, 0);
    if (!clock_parse(json_text_or(event, "made_at", ""), &turn->at)) {
        return refuse_record(problem, "It has no `made_at`.");
    }
    bool is_due = due.at && due.at <= turn->at;
    if (move->by == BY_NOBODY) {
        return (is_due && strcmp(due.move, move->name) == 0) ||
               refuse_record(problem, "It was not due.");
    }
    return !is_due || due.takes_thought || refuse_record(problem, "It came after the deadline.");
}

static bool check_event(session *session, const json_t *event, bool is_ours, verdict *verdict,
                        problem *problem) {
    const char *name = json_text_or(event, "move", "");
    const session_move *move = session_kind_move(session->kind, name);
    const json_t *reply = json_object_get(event, "reply");
    if (session_is_over(session) != (move && move->follows_end)) {
        return refuse_record(problem, "The session was %sover before it.",
                             session_is_over(session) ? "" : "not ");
    }
    if (!move) {
        return refuse_record(problem, "A %s has no move \"%.40s\".", session->kind->name, name);
    }
    session_turn turn;
    if (!check_occasion(session, move, event, &turn, problem)) {
        return false;
    }
    json_t *request = session_read(session, move, json_object_get(event, "request"), problem);
    bool sound = request &&
                 check_reply(session, move, request, reply, turn, is_ours, verdict, problem) &&
                 check_frame(session, reply, problem) &&
                 (session_apply(session, name, request, reply) ||
                  refuse_record(problem, "Its reply is malformed."));
    json_decref(request);
    return sound;
}

static bool check_session(session *session, const json_t *record, verdict *verdict,
                          problem *problem) {
    const char *opener = json_text_or(record, "engine", "");
    bool is_ours = is_our_engine(session, opener);
    verdict->replayed = is_ours;
    if (!check_opening(session, record, is_ours, problem)) {
        return refuse_record(problem, "The opening (turn 0) is wrong. %.700s", problem->detail);
    }
    size_t index;
    json_t *event;
    json_array_foreach(json_object_get(record, "events"), index, event) {
        is_ours = is_our_engine(session, json_text_or(event, "engine", opener));
        verdict->replayed &= is_ours;
        if (!check_event(session, event, is_ours, verdict, problem)) {
            return refuse_record(problem, "The move at turn %zu is wrong. %.700s", index + 1,
                                 problem->detail);
        }
    }
    return session_is_over(session) ||
           refuse_record(problem,
                         "The record stops after turn %" PRId64 " with the session still in play, "
                         "so its end is missing.",
                         session->turn);
}

bool verify_record(const json_t *record, const session_kind *const *kinds, verdict *verdict,
                   problem *problem) {
    const char *name = json_text_or(record, "kind", NULL);
    if (!name || !json_is_array(json_object_get(record, "events")) ||
        !json_text_or(record, "engine", NULL)) {
        return refuse_record(problem, "This is not a record, which has `kind`, `engine` and "
                                      "`events`. Fetch a finished session's address + /record.");
    }
    const session_kind *kind = session_kind_named(kinds, name);
    if (!kind || kind->is_parent) {
        return refuse_record(problem, "This Parlor knows no kind of session \"%.40s\".", name);
    }
    session session = {0};
    if (!session_start(&session, kind, record)) {
        return refuse_record(problem,
                             "The opening (turn 0) is wrong. Its `options`, `seed`, "
                             "`secret` and `opening` are not those of any %s.",
                             name);
    }
    *verdict = (struct verdict){0};
    bool sound = check_session(&session, record, verdict, problem);
    verdict->turns = session.turn;
    session_clear(&session);
    return sound;
}

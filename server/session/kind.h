/* A kind of session: all that a game tells this layer, which sees only JSON and knows no game.
 *
 * A session is a header and a log of events, and the log is the truth:
 *
 *     open(options, seed)  ->  header  ->  start(header)          ->  state
 *     decide(state, request)  ->  reply  ->  stored  ->  apply(state, request, reply)
 *
 * Each move is made from a seat. Whoever created the session has the owner's seat, which in a game
 * for one is the only one. Others become guests by a move BY_NEWCOMER. A move may also fall due,
 * and is then made with no request, just once, by whichever node comes to it first.
 *
 * Loading a session calls only `start` and `apply`, so they run no solver and enforce no limit: a
 * better engine never changes a stored game. `parlor verify` feeds them records from anywhere, so
 * they must also refuse any JSON that they do not understand, and never crash on it.
 *
 * JSON that is passed in is borrowed, and JSON that is returned is a new reference. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/problem.h"
#include "store/tables/entries.h"
#include "store/tables/seats.h"

#define SESSION_RESIGN "resign"

/* What `decide` has beside the state and the request. */
typedef struct session_turn {
    const char *seed; /* the session's, as 64 hex digits */
    int64_t number;   /* the turn being made; the first is 1 */
    int64_t at;       /* its time, which `apply` knows only if the reply tells it */

    /* Whose move it is. For a newcomer it is the seat that their player has had, or else
     * OWNERS_SEAT, and `decide` sets it to a number that no seat has had. */
    int seat;

    /* A job reports how far it is, from 0 to 1, from any thread. False means: stop, and refuse. */
    bool (*report)(void *context, double progress);
    void *context;

    /* `decide` sets this to the score if no more moves follow this one. Lower is better. */
    store_score score;
} session_turn;

/* Who may make a move, and the route that it gets under the session's path. */
typedef enum session_mover {
    BY_OWNER,    /* POST MOVE */
    BY_GUEST,    /* POST MOVE */
    BY_NEWCOMER, /* POST MOVE, by anyone who has the id. It gives them a seat and its token. */
    BY_LEAVER,   /* DELETE seats/{seat}, by that seat or the owner. Its request is {"seat"}. */
    BY_NOBODY,   /* it only falls due */
} session_mover;

typedef struct session_move {
    const char *name;

    /* The request in canonical form, which is what the functions below get, what is stored, and
     * what a retry is compared by. It may depend only on what never changes in the state.
     * NULL for a move without fields. */
    json_t *(*read)(const void *state, const json_t *request, problem *problem);

    /* The reply, with the session's new `status`, or a refusal. `turn` and `reveal` are added. */
    json_t *(*decide)(const void *state, const json_t *request, session_turn *turn,
                      problem *problem);

    /* False if the event makes no sense, and the state is then only freed. NULL if there is nothing
     * to keep: this layer keeps the status and the turn. */
    bool (*apply)(void *state, const json_t *request, const json_t *reply);

    /* For a move in which the house chooses: checks every fact in a reply that another version of
     * the engine gave. NULL if every version gives the same reply, so `decide` is the check.
     * It refuses with the code `cannot_check` if it finds no fault but cannot redo the work. */
    bool (*audit)(const void *state, const json_t *request, const json_t *reply, problem *problem);

    session_mover by;

    /* Whether it is a postscript: made only once the session is over, whose status it keeps. */
    bool follows_end;

    /* Whether that seat has made this very move before, in a kind where others may have moved
     * since. It is then answered with the view, even after the end. Or NULL. */
    bool (*repeats)(const void *state, const json_t *request, int seat);
} session_move;

/* The move that is to be made with no request. Its `decide` may not refuse. */
typedef struct session_due {
    int64_t at; /* 0 if there is none */
    const char *move;

    /* A quick one is a deadline: it comes before any later request. One that takes thought is
     * decided in the background, and others may move meanwhile. */
    bool takes_thought;
} session_due;

typedef struct session_kind {
    const char *name;

    /* Its game's version, for new headers and events. NULL until a seed's results first change. */
    const char *(*engine)(void);

    /* Ends with a move that has no name. One named SESSION_RESIGN is also made for the owner, at a
     * deadline or when its entry is struck, and the view's `ended_by` then says why. */
    const session_move *moves;

    /* The statuses in which it is not over, of which it begins in the first. Ends with NULL. NULL
     * for just "active", or for a job "queued". */
    const char *const *statuses_in_play;

    /* What falls due next. NULL to resign at the deadline that it was created with, if any. */
    session_due (*due)(const void *state);

    /* Whether a move is answered with the view that it leaves. What `decide` gives is then only
     * stored, and shown in the record. */
    bool answers_with_view;

    /* Set for a job: the move, without a route, that a runner makes and that ends it. If `decide`
     * refuses, the reply is {"status": "failed", "problem": ...}, which `apply` gets as well. */
    const char *job_move;

    /* Returns {"options", "secret", "opening"}: the options with every default filled in, text or
     * null, and any JSON. Those options, with the same seed, must give the same again. */
    json_t *(*open)(const json_t *options, const char *seed, problem *problem);

    /* The state at turn 0, from those three and "seed". NULL if they make no sense. */
    void *(*start)(const json_t *header);

    /* As a move's `audit`, for the header. NULL if every version opens alike. */
    bool (*audit)(const json_t *header, problem *problem);

    /* Adds the kind's fields to a view that has `status` and the other common ones. The view is
     * printed after the session is unlocked, so it may not share a list that `apply` adds to. */
    void (*view)(const void *state, json_t *view);

    /* Whether the view has the `deadline` that the session was created with. */
    bool shows_deadline;

    /* The fields of a view that say what the session is, in a list. Ends with NULL, or is NULL. */
    const char *const *summary;

    /* Adds the secret in typed form to a `reveal`. NULL for a kind without secrets. */
    void (*reveal)(const void *state, json_t *reveal);

    /* About how many bytes the state holds, for the bound on the session cache. */
    size_t (*size)(const void *state);
    void (*free)(void *state);

    /* About how many bytes of the store a long session's events take, from its state at turn 0.
     * That room is kept for it until it ends. NULL for a few kilobytes. */
    size_t (*room)(const void *state);

    /* Whether its players keep a count of the games that they have played and won. */
    bool is_counted;

    /* Whether other sessions are entered for it: see store/tables/entries.h. It is no game. */
    bool is_parent;
} session_kind;

/* The kind of that name in a list that ends with NULL, or NULL. */
const session_kind *session_kind_named(const session_kind *const *kinds, const char *name);

const char *session_kind_engine(const session_kind *kind);

const char *session_kind_first_status(const session_kind *kind);
bool session_kind_is_over(const session_kind *kind, const char *status);

/* A kind's move of that name, or NULL. */
const session_move *session_kind_move(const session_kind *kind, const char *name);

/* Whether a move is the one that a job's runner makes. */
bool session_kind_runs(const session_kind *kind, const session_move *move);

/* A `decide` for a `resign` that has nothing more to say. */
json_t *session_resign(const void *state, const json_t *request, session_turn *turn,
                       problem *problem);

/* How an `audit` refuses: with a sentence that says what is wrong. */
#define refuse_record(problem, ...) refuse(problem, 422, "bad_record", __VA_ARGS__)

/* A kind of session: all that a game tells this layer, which sees only JSON and knows no game.
 *
 * A session is a header and a log of events, and the log is the truth:
 *
 *     open(options, seed)  ->  header  ->  start(header)          ->  state
 *     decide(state, request)  ->  reply  ->  stored  ->  apply(state, request, reply)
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
#include "store/entries.h"

/* What `decide` has beside the state and the request. */
typedef struct session_turn {
    const char *seed; /* the session's, as 64 hex digits */
    int64_t number;   /* the turn being made; the first is 1 */

    /* A job reports how far it is, from 0 to 1, from any thread. False means: stop, and refuse. */
    bool (*report)(void *context, double progress);
    void *context;

    /* `decide` sets this to the score if no more moves follow this one. Lower is better. */
    store_score score;
} session_turn;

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
     * the engine gave. NULL if every version gives the same reply, so `decide` is the check. */
    bool (*audit)(const void *state, const json_t *request, const json_t *reply, problem *problem);
} session_move;

typedef struct session_kind {
    const char *name;

    /* Its game's version, for new headers and events. NULL until a seed's results first change. */
    const char *(*engine)(void);

    /* Ends with a move that has no name. One is `resign`, or for a job `cancel`. */
    const session_move *moves;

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

    /* Adds the secret in typed form to a `reveal`. NULL for a kind without secrets. */
    void (*reveal)(const void *state, json_t *reveal);

    /* About how many bytes the state holds, for the bound on the session table. */
    size_t (*size)(const void *state);
    void (*free)(void *state);

    /* About how many bytes of the store a long session's events take, from its state at turn 0.
     * That room is kept for it until it ends. NULL for a few kilobytes. */
    size_t (*room)(const void *state);

    /* Whether its players keep a count of the games that they have played and won. */
    bool is_counted;
} session_kind;

/* The kind of that name in a list that ends with NULL, or NULL. */
const session_kind *session_kind_named(const session_kind *const *kinds, const char *name);

const char *session_kind_engine(const session_kind *kind);

/* A kind's move of that name, or NULL. */
const session_move *session_kind_move(const session_kind *kind, const char *name);

/* Whether a move is the one that a job's runner makes. */
bool session_kind_runs(const session_kind *kind, const session_move *move);

/* A `decide` for a `resign` that has nothing more to say. */
json_t *session_resign(const void *state, const json_t *request, session_turn *turn,
                       problem *problem);

/* How an `audit` refuses: with a sentence that says what is wrong. */
#define refuse_record(problem, ...) refuse(problem, 422, "bad_record", __VA_ARGS__)

/* A call to the API, as its handler sees it: the route is found, and the body and the query have
 * been checked against the route's schemas. */
#pragma once

#include <parlor/error.h>

#include "base/json.h"
#include "base/limit.h"
#include "http/exchange.h"
#include "session/host.h"

typedef struct api api;
typedef struct api_call api_call;

/* Replies, or fills in the call's problem and returns false. */
typedef bool api_handler(api_call *call);

/* A kind of session as the API serves it. Its routes are made from this and the kind's moves:
 *
 *     POST PATH    GET PATH/{id}    DELETE PATH/{id}    GET PATH/{id}/record    POST PATH/{id}/MOVE
 */
typedef struct api_kind {
    const session_kind *kind;
    const char *path;
    http_lane lane; /* of every route but the one that creates */

    /* May refuse the options of a new session, add to them, and fill in `wanted`. Or NULL. */
    bool (*prepare)(api_call *call, json_t *options, new_session *wanted);

    /* Writes a view as plain text, for `format=text`. Or NULL. */
    void (*write_text)(const json_t *view, buffer *out);
} api_kind;

/* A route is also an operation in schemas/, and the server does not start unless the two agree. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that tables read best
typedef struct api_route {
    const char *method;
    const char *path; /* "{id}" or the like stands for any one part */
    api_handler *handler;
    http_lane lane;
    const api_kind *kind;    /* if {id} names a session */
    const limit *body_bytes; /* if it takes larger bodies than other routes do */
    bool unmetered;          /* exempt from the rate limit */

    /* Each of these adds to what the route does, and to its operation in the OpenAPI document. */
    bool takes_key; /* the caller's player is looked up, as it is for any route with a kind */
    bool needs_key; /* and there must be one */
    bool tagged;    /* a 200 has an ETag, and may become a 304 */
    bool watched;   /* and with `wait` a 304 is held until {id} changes */
    bool creates;   /* it replies through api_create(), and so takes an Idempotency-Key */
} api_route;

/* What a contest can be of. */
typedef struct api_puzzle {
    const char *name;
    const char *options_schema; /* its name among the document's schemas */

    /* Either each entry is a game of this kind, */
    const api_kind *game;

    /* or it is a score that players submit, and this gives the options with their defaults. */
    json_t *(*settle_options)(const json_t *options, problem *problem);
    const char *detail; /* a field that each row then adds to the standings */
} api_puzzle;

/* All that a game adds to the server. Each list ends with zeros, and may be NULL. */
typedef struct api_module {
    const api_kind *const *kinds;
    const api_route *routes; /* beyond those of its kinds */
    limit *const *limits;
    const api_puzzle *puzzles;

    /* Adds the game's own to what a player is told of itself. */
    bool (*describe_player)(api_call *call, json_t *view);
} api_module;

struct api_call {
    api *api;
    host *host;
    store *store;
    http_exchange *exchange;
    const api_route *route;

    char id[ID_SIZE]; /* the path's {id} */
    caller caller;
    json_t *body;  /* an object, always; an optional field is absent rather than null */
    json_t *query; /* the same, typed as its parameters say; `+` is read as a space */
    problem problem;
};

/* Runs the route's handler. If that refuses for now, it is run again in the compute pool. */
bool api_run_handler(api_call *call);

/* Whether this thread is one that others wait on for their moves. Work whose cost the request
 * chooses then gets a small budget, and if that does not settle it, calls refuse_for_now(). The
 * budget decides only where the work is done, never its result. False outside a handler. */
bool api_is_hurried(void);

#define refuse_for_now(problem) refuse(problem, API_NOT_YET, "busy", "This needs the compute pool.")
enum { API_NOT_YET = 102 }; /* a status that is never sent */

/* The most that a reply may take. A handler that could pass it refuses beforehand as `too_costly`.
 */
extern limit reply_bytes;

/* Replies 200 with JSON, taking the reference. For NULL it is false and sends nothing, so that
 * `return api_reply(call, build(..., &call->problem))` passes a refusal on. */
bool api_reply(api_call *call, json_t *reply);

/* Replies 204 if it is `done`, and otherwise passes the refusal on. */
bool api_reply_nothing(api_call *call, bool done);

typedef enum api_format { API_JSON = 1, API_TEXT = 2, API_CSV = 4 } api_format;

/* Which of the `offered` formats is wanted, by `?format=` or else by Accept. JSON by default. */
api_format api_wanted_format(api_call *call, unsigned offered);

/* Replies 200 with text or CSV, taking the buffer's text. */
bool api_reply_text(api_call *call, api_format format, buffer *text);

/* As api_reply(), or if CSV is wanted, the objects that `reply` lists under the name `rows`, for a
 * spreadsheet. `columns` names their fields, and ends with NULL. */
bool api_reply_rows(api_call *call, json_t *reply, const char *rows, const char *const *columns);

/* Holds the request until its {id} changes or its `wait` is up. False if it must be answered. */
bool api_wait_for_change(api_call *call);

/* Turns the engine's error into a problem with its code, message and span, and is false. `pointer`
 * names the field at fault, or is NULL. */
#define refuse_engine(problem, error, pointer) (problem_from_engine(problem, error, pointer), false)
void problem_from_engine(problem *problem, const parlor_error *error, const char *pointer);

json_t *span_to_json(parlor_span span);

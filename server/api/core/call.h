/* A call to the API, as its handler sees it: values that have been checked against the route's
 * schemas go in, and an answer comes out. Nothing here knows what carries the call. */
#pragma once

#include <parlor/error.h>

#include "base/json.h"
#include "base/limit.h"
#include "base/work.h"
#include "session/host.h"

typedef struct api api;
typedef struct api_call api_call;

enum { API_LOCATION_SIZE = 128 };

/* What a handler gives back: a status, and at most one of the bodies, which it owns. */
typedef struct api_answer {
    int status;
    json_t *json;
    buffer text;
    const struct api_fixed_text *fixed;
    pending_move *move; /* whose reply it is, once that is stored: see api_await_answer() */

    const char *media_type; /* of a text */
    char location[API_LOCATION_SIZE];
    const char *key_to_keep; /* for the caller's browser; empty to forget one; or NULL */
    bool is_unfinished;      /* a caller who can wait for {id} to change should ask again */
} api_answer;

/* The answer of a handler that has filled in the call's problem, as `refusing` does. */
#define API_REFUSED ((api_answer){0})
#define api_refusal(refusing) ((void)(refusing), API_REFUSED)

typedef api_answer api_handler(api_call *call);

/* A kind of session as the API serves it. Its routes are made from this and the kind's moves:
 *
 *     POST PATH    GET PATH/{id}    DELETE PATH/{id}    GET PATH/{id}/record    POST PATH/{id}/MOVE
 */
typedef struct api_kind {
    const session_kind *kind;
    const char *path;
    work_sort work; /* of every route but the one that creates */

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
    work_sort work;
    const api_kind *kind;    /* if {id} names a session */
    const limit *body_bytes; /* if it takes larger bodies than other routes do */
    bool unmetered;          /* exempt from the rate limit */

    /* Each of these adds to what the route does, and to its operation in the OpenAPI document. */
    bool takes_key; /* the caller's player is looked up, as it is for any route with a kind */
    bool needs_key; /* and there must be one */
    bool tagged;    /* a 200 has an ETag, and may become a 304 */
    bool watched;   /* and with `wait` a 304 is held until {id} changes */
    bool is_public; /* what it answers is the same whoever asks */
    bool keeps_key; /* it is for the page alone, and has the call's `kept_key` */
    bool creates;   /* it replies through api_create(), and so takes an Idempotency-Key */

    const session_move *move; /* that it makes */
} api_route;

/* What a contest can be of. */
typedef struct api_puzzle {
    const char *name;
    const char *options_schema; /* its name among the document's schemas */

    /* Either each entry is a game of this kind, */
    const api_kind *game;

    /* or it is a score that players submit. This then gives {"options", "opening"} as a kind's
     * `open` does, and the next completes the standings' rows, which gain those columns. */
    json_t *(*open)(const json_t *options, problem *problem);
    bool (*complete_rows)(api_call *call, const json_t *puzzle, json_t *rows);
    const char *columns[2];

    bool shows_opening; /* whether the contest's view has the fields of the puzzle's `opening` */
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

typedef enum api_format { API_JSON = 1, API_TEXT = 2, API_CSV = 4 } api_format;

enum { API_FORMAT_COUNT = 3 };

/* A long text that lasts as long as the server. */
typedef struct api_fixed_text {
    buffer plain;
    buffer gzipped;
} api_fixed_text;

struct api_call {
    api *api;
    host *host;
    store *store;
    const api_route *route;

    char id[ID_SIZE];       /* the path's {id} */
    char part[ID_SIZE];     /* its other parameter, if it has one that fits */
    json_t *body;           /* an object, always; an optional field is absent rather than null */
    json_t *query;          /* the same, typed as its parameters say; `+` is read as a space */
    const char *query_text; /* as it was sent, or empty */

    caller caller;
    const char *bearer;                     /* as it was sent, or NULL */
    char kept_key[HEX32_SIZE];              /* what its browser was given to keep, or empty */
    bool is_operator;                       /* who may see the metrics */
    const char *idempotency_key;            /* or NULL */
    api_format preferred[API_FORMAT_COUNT]; /* the best first; it may end early */
    bool is_hurried;                        /* see api_is_hurried() */

    problem problem; /* why it was refused */
};

/* Runs the route's handler. A refusal with the status API_NOT_YET asks to be called unhurried. */
api_answer api_run_handler(api_call *call);

/* Waits for the answer's move, if it has one, and gives its reply. A refusal with no problem means
 * that nothing was stored, and that the call should be made again. */
api_answer api_await_answer(api_call *call, api_answer answer);

void api_answer_clear(api_answer *answer);

/* Frees the body, the query and the problem. */
void api_call_clear(api_call *call);

/* Whether this thread is one that others wait on for their moves. Work whose cost the request
 * chooses then gets a small budget, and if that does not settle it, calls refuse_for_now(). The
 * budget decides only where the work is done, never its result. False outside a handler. */
bool api_is_hurried(void);

#define refuse_for_now(problem) refuse(problem, API_NOT_YET, "busy", "This needs the compute crew.")
enum { API_NOT_YET = 102 }; /* a status that is never sent */

/* The most that a reply may take. A handler that could pass it refuses beforehand as `too_costly`.
 */
extern limit reply_bytes;

/* A text field of the body without the white space that is pasted with it. The caller frees. */
char *api_trimmed_field(const api_call *call, const char *name);

/* 200 with JSON, taking the reference. NULL passes a refusal on, as in
 * `return api_json(build(..., &call->problem))`. */
api_answer api_json(json_t *reply);

/* 204 if it is `done`, and otherwise it passes the refusal on. */
api_answer api_done(bool done);

/* Which of the `offered` formats is wanted, by `?format=` or else by preference. JSON by default.
 */
api_format api_wanted_format(api_call *call, unsigned offered);

/* 200 with text or CSV, taking the buffer's text. */
api_answer api_text(api_format format, buffer *text);

/* As api_json(), or if CSV is wanted, the objects that `reply` lists under the name `rows`, for a
 * spreadsheet. `columns` names their fields, and ends with NULL. */
api_answer api_rows(api_call *call, json_t *reply, const char *rows, const char *const *columns);

/* Turns the engine's error into a problem with its code, message and span, and is false. `pointer`
 * names the field at fault, or is NULL. */
#define refuse_engine(problem, error, pointer) (problem_from_engine(problem, error, pointer), false)
void problem_from_engine(problem *problem, const parlor_error *error, const char *pointer);

json_t *span_to_json(parlor_span span);

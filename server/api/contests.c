/* The routes of contests. Entering one is creating a game, in core/sessions.c. */
#include <stdio.h>
#include <string.h>

#include "api/document.h"
#include "api/state.h"
#include "base/schema.h"
#include "common/array.h"
#include "contest/contest.h"
#include "contest/standings.h"
#include "core/creation.h"

static limit contest_entries = {"contest_entries", MOST_CONTEST_ENTRIES};

static bool check_options(api_call *call, const api_puzzle *puzzle, json_t *options) {
    static const char *const excluded[] = {"/daily", "/contest", "/name"};
    for (size_t i = 0; i < COUNT_OF(excluded); i++) {
        const json_t *given = json_object_get(options, excluded[i] + 1);
        if (given && !json_is_null(given)) {
            return refuse_field(&call->problem, excluded[i],
                                "A contest has a puzzle of its own. Leave `%s` out of its options.",
                                excluded[i] + 1);
        }
    }
    const json_t *document = call->api->document;
    json_t *schema = schema_filled_in(document, document_schema(document, puzzle->options_schema));
    bool fits = schema_check(schema, options, &call->problem);
    json_decref(schema);
    return fits;
}

static json_t *open_puzzle(api_call *call, const api_puzzle *puzzle, json_t *options) {
    new_session game = {.caller = &call->caller};
    if (!check_options(call, puzzle, options)) {
        return NULL;
    }
    if (!puzzle->game) {
        return puzzle->open(options, &call->problem);
    }
    return api_prepare_session(call, puzzle->game, options, &game)
               ? host_open(&game, &call->problem)
               : NULL;
}

static json_t *make_contest(api_call *call, const char *token, const store_creation *creation) {
    problem *problem = &call->problem;
    contest_terms terms = {0};
    if (!contest_read_terms(call->body, store_now(call->store), &terms, problem)) {
        return NULL;
    }
    const api_puzzle *puzzle = api_puzzle_named(terms.kind);
    if (!puzzle->game && json_is_false(json_object_get(call->body, "players_only"))) {
        (void)refuse_field(problem, "/players_only",
                           "A %s contest is always for players only. Leave out `players_only`.",
                           terms.kind);
        return NULL;
    }
    json_t *given = json_object_get(call->body, "options");
    if (given && !json_is_object(given)) {
        (void)refuse_field(problem, "/options",
                           "`options` must be an object, such as {\"cards\": 2}.");
        return NULL;
    }
    json_t *options = given ? json_copy(given) : json_object();
    json_t *opened = open_puzzle(call, puzzle, options);
    json_decref(options);
    if (!opened) {
        if (problem->status < 500) {
            problem_point(problem, "/options%s", json_text_or(problem->members, "pointer", ""));
        }
        return NULL;
    }
    terms.puzzle = opened;
    const json_t *opening = json_object_get(opened, "opening");
    terms.shown = puzzle->shows_opening && json_is_object(opening) ? opening : NULL;
    terms.game = puzzle->game ? puzzle->game->kind : NULL;
    terms.players_only |= !puzzle->game;
    json_t *view = contest_create(call->host, &terms,
                                  (new_session){NULL, &call->caller, token, creation}, problem);
    json_decref(opened);
    return view;
}

static json_t *find_contest(api_call *call, const char *id) {
    return contest_view(call->host, id, &call->problem);
}

static api_answer create(api_call *call) {
    return api_create(call, &(api_maker){"token", make_contest, find_contest});
}

static api_answer show(api_call *call) {
    return api_json(find_contest(call, call->id));
}

static api_answer close_contest(api_call *call) {
    return contest_close(call->host, api_address(call), &call->problem) ? show(call) : API_REFUSED;
}

static api_answer strike(api_call *call) {
    char id[ID_SIZE];
    bool is_id = token_read_id(call->part, strlen(call->part), id);
    return api_done(contest_strike(call->host, api_address(call), is_id ? id : "", &call->problem));
}

static api_answer reply_with_standings(api_call *call, const json_t *contest) {
    static const api_puzzle unknown = {0};
    const api_puzzle *puzzle = api_puzzle_named(json_text_or(contest, "kind", ""));
    puzzle = puzzle ? puzzle : &unknown;
    store_page page = {call->id, json_integer_or(call->query, "offset", 0),
                       json_integer_or(call->query, "limit", MOST_CONTEST_ENTRIES)};
    json_t *rows = standings_read(call->store, &page, &call->problem);
    if (!rows || (puzzle->complete_rows &&
                  !puzzle->complete_rows(call, json_object_get(contest, "puzzle"), rows))) {
        json_decref(rows);
        return API_REFUSED;
    }
    const char *const columns[] = {
        "rank", "name", "id", "status", "turn", "score", puzzle->columns[0], puzzle->columns[1],
        NULL};
    return api_rows(call,
                    json_pack("{ss sI so}", "status",
                              json_text_is(contest, "status", "active") ? "open" : "closed",
                              "entry_count", (json_int_t)page.entry_count, "entries", rows),
                    "entries", columns);
}

static api_answer show_standings(api_call *call) {
    json_t *contest = contest_read(call->host, call->id, &call->problem);
    bool is_settled =
        contest && (json_text_is(contest, "status", "active") ||
                    host_settle_overdue(call->host, (store_scope){call->id}, &call->problem));
    api_answer answer = is_settled ? reply_with_standings(call, contest) : API_REFUSED;
    json_decref(contest);
    return answer;
}

static const api_kind contests = {&contest_kind, "/v1/contests"};

static const api_route routes[] = {
    {"POST", "/v1/contests", create, WORK_MOVES, &contests, .creates = true},
    {"GET", "/v1/contests/{id}", show, WORK_MOVES, &contests, .tagged = true, .watched = true,
     .is_public = true},
    {"DELETE", "/v1/contests/{id}", api_delete_session, WORK_MOVES, &contests},
    {"POST", "/v1/contests/{id}/close", close_contest, WORK_MOVES, &contests},
    {"GET", "/v1/contests/{id}/standings", show_standings, WORK_MOVES, &contests, .tagged = true,
     .watched = true, .is_public = true},
    {"DELETE", "/v1/contests/{id}/entries/{entry}", strike, WORK_MOVES, &contests},
    {0},
};

const api_module contests_module = {NULL, routes, (limit *const[]){&contest_entries, NULL}};

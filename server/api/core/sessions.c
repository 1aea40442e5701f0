#include "core/sessions.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "contest/entry.h"
#include "core/creation.h"
#include "core/seed.h"
#include "player/player.h"

enum { PATH_SIZE = 128 };

session_address api_address(const api_call *call) {
    return (session_address){call->route->kind->kind, call->id, &call->caller};
}

bool api_prepare_session(api_call *call, const api_kind *kind, json_t *options,
                         new_session *wanted) {
    wanted->kind = kind->kind;
    wanted->options = options;
    if (kind->prepare && !kind->prepare(call, options, wanted)) {
        return false;
    }
    if (json_object_get(options, "seed")) {
        parlor_seed seed;
        if (!seed_read(options, &seed, &call->problem)) {
            return false;
        }
        parlor_seed_to_text(&seed, wanted->seed);
        json_object_del(options, "seed");
    }
    return true;
}

static json_t *enter_contest(api_call *call, new_session *wanted) {
    const char *field;
    json_t *unused;
    json_object_foreach(call->body, field, unused) {
        if (strcmp(field, "contest") != 0 && strcmp(field, "name") != 0) {
            problem_set(&call->problem, 400, "bad_request",
                        "A contest has its own puzzle. Leave out `%s`.", field);
            problem_point(&call->problem, "/%s", field);
            return NULL;
        }
    }
    entry_request request = {wanted->kind->name, &call->caller, call->body};
    json_t *puzzle =
        entry_for_contest(call->host, request, &wanted->entry, &wanted->deadline, &call->problem);
    wanted->header = puzzle;
    json_t *view = puzzle ? entry_create_session(call->host, wanted, &call->problem) : NULL;
    json_decref(puzzle);
    return view;
}

static json_t *make_session(api_call *call, const char *token, const store_creation *creation) {
    const api_kind *kind = call->route->kind;
    new_session wanted = {kind->kind, &call->caller, token, creation};
    if (json_object_get(call->body, "contest")) {
        return enter_contest(call, &wanted);
    }
    if (json_object_get(call->body, "name")) {
        (void)refuse_field(
            &call->problem, "/name",
            "A `name` is for an entry in a contest. Give the `contest` too, or leave it out.");
        return NULL;
    }
    return api_prepare_session(call, kind, call->body, &wanted)
               ? entry_create_session(call->host, &wanted, &call->problem)
               : NULL;
}

static json_t *find_session(api_call *call, const char *id) {
    const api_kind *kind = call->route->kind;
    if (kind->work != WORK_MOVES && api_is_hurried()) {
        (void)refuse_for_now(&call->problem);
        return NULL;
    }
    caller holder = {0};
    memcpy(holder.id, id, ID_SIZE);
    return host_view(call->host, (session_address){kind->kind, id, &holder}, &call->problem);
}

static api_answer create(api_call *call) {
    return api_create(call, &(api_maker){"token", make_session, find_session});
}

json_t *api_view(api_call *call) {
    return host_view(call->host, api_address(call), &call->problem);
}

static api_answer show(api_call *call) {
    const api_kind *kind = call->route->kind;
    json_t *view = api_view(call);
    bool is_unfinished =
        json_text_is(view, "status", "queued") || json_text_is(view, "status", "running");
    if (!view || !kind->write_text || api_wanted_format(call, API_JSON | API_TEXT) == API_JSON) {
        return view ? (api_answer){200, view, .is_unfinished = is_unfinished} : API_REFUSED;
    }
    buffer text = {0};
    kind->write_text(view, &text);
    json_decref(view);
    return api_text(API_TEXT, &text);
}

static api_answer make_move(api_call *call) {
    new_move move = {call->route->move->name, call->body};
    pending_move *pending = host_begin_move(call->host, api_address(call), move, &call->problem);
    return pending ? (api_answer){200, .move = pending} : API_REFUSED;
}

/* A newcomer's name defaults to its player's. It is tidied here and not by the kind, which must
 * also take back a stored name that has since been erased, or that today's rules would refuse. */
static json_t *make_seat(api_call *call, const char *token, const store_creation *creation) {
    const char *typed = json_text_or(call->body, "name", NULL);
    char name[NAME_SIZE];
    if (typed && !player_read_name(typed, name, &call->problem)) {
        return NULL;
    }
    json_object_set_new(call->body, "name", json_string(typed ? name : call->caller.player.name));
    new_move move = {call->route->move->name, call->body, token, creation};
    return host_take_room(call->host, &call->caller, &call->problem)
               ? host_move(call->host, api_address(call), move, &call->problem)
               : NULL;
}

static json_t *find_seat(api_call *call, const char *id) {
    caller holder = {0};
    memcpy(holder.id, id, ID_SIZE);
    return host_view_seat(call->host, (session_address){call->route->kind->kind, call->id, &holder},
                          &call->problem);
}

static api_answer take_seat(api_call *call) {
    return api_create(call, &(api_maker){"token", make_seat, find_seat});
}

static api_answer leave_seat(api_call *call) {
    char *end;
    long long seat = strtoll(call->part, &end, 10);
    if (end == call->part || *end || seat < 0 || seat > INT_MAX) {
        return api_refusal(refuse(&call->problem, 404, "not_found",
                                  "There is no such seat. Seats are numbered from 0."));
    }
    json_object_set_new(call->body, "seat", json_integer(seat));
    new_move move = {call->route->move->name, call->body};
    json_decref(host_move(call->host, api_address(call), move, &call->problem));
    return api_done(!call->problem.status);
}

static api_answer show_record(api_call *call) {
    return api_json(host_record(call->host, api_address(call), &call->problem));
}

api_answer api_delete_session(api_call *call) {
    return api_done(host_delete(call->host, api_address(call), &call->problem));
}

bool api_list_routes_of(const api_kind *kind, api_route_reader *read, void *context) {
    /* A job's `wait` is for its end, whatever its tag. */
    const api_route common[] = {
        {"POST", "", create, WORK_MOVES, kind, .creates = true},
        {"GET", "/{id}", show, kind->work, kind, .tagged = true, .watched = !kind->kind->job_move},
        {"DELETE", "/{id}", api_delete_session, kind->work, kind},
        {"GET", "/{id}/record", show_record, kind->work, kind, .tagged = true},
    };
    char path[PATH_SIZE];
    bool going = true;
    for (size_t i = 0; going && i < COUNT_OF(common); i++) {
        api_route route = common[i];
        snprintf(path, sizeof path, "%s%s", kind->path, route.path);
        route.path = path;
        going = read(context, &route);
    }
    for (const session_move *move = kind->kind->moves; going && move->name; move++) {
        api_route route = {"POST", path, make_move, kind->work, kind, .move = move};
        snprintf(path, sizeof path, "%s/{id}/%s", kind->path,
                 move->by == BY_LEAVER ? "seats/{seat}" : move->name);
        if (move->by == BY_NEWCOMER) {
            route.handler = take_seat;
            route.creates = true;
        } else if (move->by == BY_LEAVER) {
            route.method = "DELETE";
            route.handler = leave_seat;
        }
        going =
            move->by == BY_NOBODY || session_kind_runs(kind->kind, move) || read(context, &route);
    }
    return going;
}

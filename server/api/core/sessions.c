#include "core/sessions.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "common/array.h"
#include "core/seed.h"

enum { PATH_SIZE = 128 };

session_address api_address(const api_call *call) {
    return (session_address){call->route->kind->kind, call->id, call->token};
}

static bool create(api_call *call) {
    const api_kind *kind = call->route->kind;
    new_session wanted = {kind->kind, call->body, .client = call->exchange->request.client};
    if (kind->prepare && !kind->prepare(call, call->body, &wanted)) {
        return false;
    }
    if (json_object_get(call->body, "seed")) {
        parlor_seed seed;
        if (!seed_read(call->body, &seed, &call->problem)) {
            return false;
        }
        parlor_seed_to_text(&seed, wanted.seed);
        json_object_del(call->body, "seed");
    }
    json_t *view = host_create(call->host, &wanted, &call->problem);
    if (!view) {
        return false;
    }
    char location[PATH_SIZE];
    snprintf(location, sizeof location, "%s/%s", kind->path, json_text_or(view, "id", ""));
    http_add_header(call->exchange, "Location", location);
    return api_reply_created(call, view);
}

json_t *api_view(api_call *call) {
    return host_view(call->host, api_address(call), &call->problem);
}

static bool show(api_call *call) {
    const api_kind *kind = call->route->kind;
    json_t *view = api_view(call);
    bool pending =
        json_text_is(view, "status", "queued") || json_text_is(view, "status", "running");
    int64_t patience = (int64_t)(json_number_or(call->query, "wait", 0) * SECOND);
    if (pending && http_wait(call->exchange, call->id, patience)) {
        json_decref(view);
        return true;
    }
    if (!view || !kind->write_text || api_wanted_format(call, API_JSON | API_TEXT) == API_JSON) {
        return api_reply(call, view);
    }
    buffer text = {0};
    kind->write_text(view, &text);
    json_decref(view);
    return api_reply_text(call, API_TEXT, &text);
}

static bool make_move(api_call *call) {
    const char *move = strrchr(call->route->path, '/') + 1;
    return api_reply(call,
                     host_move(call->host, api_address(call), move, call->body, &call->problem));
}

static bool show_record(api_call *call) {
    return api_reply(call, host_record(call->host, api_address(call), &call->problem));
}

static bool delete_session(api_call *call) {
    call->exchange->reply.status = 204;
    return host_delete(call->host, api_address(call), &call->problem);
}

bool api_list_routes_of(const api_kind *kind, api_route_reader *read, void *context) {
    const api_route common[] = {
        {"POST", "", create, HTTP_MOVES, kind},
        {"GET", "/{id}", show, kind->lane, kind},
        {"DELETE", "/{id}", delete_session, kind->lane, kind},
        {"GET", "/{id}/record", show_record, kind->lane, kind},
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
        snprintf(path, sizeof path, "%s/{id}/%s", kind->path, move->name);
        going = session_kind_runs(kind->kind, move) ||
                read(context, &(api_route){"POST", path, make_move, kind->lane, kind});
    }
    return going;
}

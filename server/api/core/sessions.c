#include "core/sessions.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "core/seed.h"

static session_address address_of(const api_call *call) {
    return (session_address){call->route->kind, call->id, call->token};
}

bool api_create(api_call *call, new_session wanted) {
    char seed_text[PARLOR_SEED_TEXT_SIZE];
    if (!wanted.seed && json_object_get(call->body, "seed")) {
        parlor_seed seed;
        if (!seed_read(call->body, &seed, &call->problem)) {
            return false;
        }
        parlor_seed_to_text(&seed, seed_text);
        wanted.seed = seed_text;
    }
    json_object_del(call->body, "seed");
    wanted.kind = call->route->kind;
    wanted.options = call->body;
    wanted.client = call->exchange->request.client;
    json_t *view = host_create(call->host, &wanted, &call->problem);
    if (!view) {
        return false;
    }
    char location[128];
    snprintf(location, sizeof location, "%s/%s", call->route->path, json_text_or(view, "id", ""));
    http_add_header(call->exchange, "Location", location);
    return api_reply_created(call, view);
}

bool api_create_session(api_call *call) {
    return api_create(call, (new_session){0});
}

json_t *api_view(api_call *call) {
    return host_view(call->host, address_of(call), &call->problem);
}

bool api_show_session(api_call *call) {
    json_t *view = api_view(call);
    bool pending =
        json_text_is(view, "status", "queued") || json_text_is(view, "status", "running");
    int64_t patience = (int64_t)(json_number_or(call->query, "wait", 0) * SECOND);
    if (pending && http_wait(call->exchange, call->id, patience)) {
        json_decref(view);
        return true;
    }
    return api_reply(call, view);
}

bool api_make_move(api_call *call) {
    const char *move = strrchr(call->route->path, '/') + 1;
    return api_reply(call,
                     host_move(call->host, address_of(call), move, call->body, &call->problem));
}

bool api_show_record(api_call *call) {
    return api_reply(call, host_record(call->host, address_of(call), &call->problem));
}

bool api_delete_session(api_call *call) {
    call->exchange->reply.status = 204;
    return host_delete(call->host, address_of(call), &call->problem);
}

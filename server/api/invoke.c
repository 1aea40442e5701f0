#include "api/invoke.h"

#include <string.h>

#include "api/state.h"
#include "base/schema.h"

/* A session's own token needs no look in the store. */
static bool identify_caller(api_call *call, problem *problem) {
    const api_route *route = call->route;
    caller *caller = &call->caller;
    if (!route->kind && !route->takes_key && !route->needs_key) {
        return true;
    }
    caller->has_bearer = call->bearer != NULL;
    if (!token_id(call->bearer, caller->id)) {
        *caller->id = '\0';
    }
    if (*caller->id && strcmp(caller->id, call->id) != 0 &&
        store_find_player(call->store, caller->id, &caller->player) == STORE_UNAVAILABLE) {
        return refuse_unavailable(problem);
    }
    return !route->needs_key || caller_is_player(caller, "This call", problem);
}

static bool check_query(api_call *call, const json_t *schema) {
    if (call->query && !schema_check(schema, call->query, &call->problem)) {
        json_t *pointer = json_incref(json_object_get(call->problem.members, "pointer"));
        problem_set(&call->problem, 400, "bad_request", "In the query: %.700s",
                    call->problem.detail);
        problem_add(&call->problem, "pointer", pointer);
        return false;
    }
    return call->query != NULL;
}

/* A move's 404 and 401 come before any fault in its body, as mending that would not help. */
static bool check_body(api_call *call, const json_t *schema) {
    const api_route *route = call->route;
    if (call->body && (!schema || schema_check(schema, call->body, &call->problem))) {
        return true;
    }
    problem denial = {0};
    if (route->kind && *call->id &&
        !host_authorize(call->host, api_address(call), route->move ? route->move->by : BY_OWNER,
                        &denial)) {
        problem_clear(&call->problem);
        call->problem = denial;
    }
    return false;
}

api_answer api_invoke(api_call *call, const endpoint *endpoint) {
    call->host = call->api->host;
    call->store = call->api->options.store;
    call->route = endpoint->route;
    bool is_sound = identify_caller(call, &call->problem) &&
                    check_query(call, endpoint->query_schema) &&
                    check_body(call, endpoint->body_schema);
    api_answer answer = is_sound ? api_run_handler(call) : API_REFUSED;
    if (!answer.status && !call->problem.status) {
        problem_set(&call->problem, 500, "internal_error", "The reply could not be built.");
    }
    return answer;
}

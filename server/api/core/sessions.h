/* The handlers that every kind of session shares. Each takes the kind from its route:
 *
 *     {"POST",   BASE,                api_create_session, HTTP_MOVES, &kind},
 *     {"GET",    BASE "/{id}",        api_show_session,   HTTP_MOVES, &kind},
 *     {"DELETE", BASE "/{id}",        api_delete_session, HTTP_MOVES, &kind},
 *     {"GET",    BASE "/{id}/record", api_show_record,    HTTP_MOVES, &kind},
 *     {"POST",   BASE "/{id}/resign", api_make_move,      HTTP_MOVES, &kind},
 */
#pragma once

#include "core/call.h"

/* The body, less its `seed`, is the options. */
api_handler api_create_session;

/* If the route has the parameter `wait`, holds for that many seconds or until the session is over.
 */
api_handler api_show_session;

/* The move is the last word of the route's path. */
api_handler api_make_move;

api_handler api_show_record;
api_handler api_delete_session;

/* For a handler with more to do first. Takes the kind, the options and the client from the call,
 * and the seed too unless `wanted` has one. */
bool api_create(api_call *call, new_session wanted);

/* The view, for a handler that shows it in another way. */
json_t *api_view(api_call *call);

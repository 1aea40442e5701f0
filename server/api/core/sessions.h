/* The routes that every kind of session has. */
#pragma once

#include "core/call.h"

/* Sees a route whose path lasts only as long as the call. False stops the listing. */
typedef bool api_route_reader(void *context, const api_route *route);

bool api_list_routes_of(const api_kind *kind, api_route_reader *read, void *context);

/* The session that a route's {id} names, and who asks for it. */
session_address api_address(const api_call *call);

/* That session's view, if the caller may see it. */
json_t *api_view(api_call *call);

api_handler api_delete_session;

/* Fills in a new session from its options, which this may change. */
bool api_prepare_session(api_call *call, const api_kind *kind, json_t *options,
                         new_session *wanted);

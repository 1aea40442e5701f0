/* The route table: every module of routes, and what can be gathered from them. */
#pragma once

#include "core/sessions.h"

enum { MOST_KINDS = 16, MOST_LIMITS = 64 };

/* False if `read` stopped the listing. */
bool api_list_routes(api_route_reader *read, void *context);

/* These fill a list and end it with NULL. */
void api_list_kinds(const session_kind *kinds[MOST_KINDS]);
void api_list_limits(limit *limits[MOST_LIMITS]);

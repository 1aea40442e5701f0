/* The route table: every module of routes, and what can be gathered from them. */
#pragma once

#include "core/sessions.h"

enum { MOST_KINDS = 16, MOST_LIMITS = 64 };

/* Ends with NULL. */
extern const api_module *const api_modules[];

/* Those that belong to no game. */
extern const api_module service_module, players_module, contests_module;

/* False if `read` stopped the listing. */
bool api_list_routes(api_route_reader *read, void *context);

/* These fill a list and end it with NULL. */
void api_list_kinds(const session_kind *kinds[MOST_KINDS]);
void api_list_limits(limit *limits[MOST_LIMITS]);

/* These are NULL if there is none of that name. */
const api_kind *api_kind_named(const char *name);
const api_puzzle *api_puzzle_named(const char *name);

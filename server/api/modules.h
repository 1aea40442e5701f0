/* The route table: every module of routes, and what can be gathered from them. */
#pragma once

#include "core/call.h"

enum { MOST_KINDS = 16, MOST_LIMITS = 64 };

/* Ends with NULL. */
extern const api_module *const api_modules[];

/* These fill a list and end it with NULL. */
void api_list_kinds(const session_kind *kinds[MOST_KINDS]);
void api_list_limits(limit *limits[MOST_LIMITS]);

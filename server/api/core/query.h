/* Query strings. */
#pragma once

#include "base/problem.h"

/* Reads a query into an object, typed by an object's schema, which has yet to check it. A list is
 * `name=1,2` or `name=1&name=2`, and an object `name[key]=1`. An empty value is absent, unless it
 * is required. */
json_t *query_read(const char *query, const json_t *schema, problem *problem);

/* A parameter's value with its bare `+` signs left as they are, for the caller to free, or NULL. */
char *query_keeping_plus_signs(const char *query, const char *name);

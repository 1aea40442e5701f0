/* Finding the route for a request. */
#pragma once

#include "api/metrics.h"
#include "core/call.h"
#include "http/exchange.h"

/* A route, with its schemas from the document and its counters. */
typedef struct endpoint {
    api_route *route;
    json_t *body_schema; /* NULL if it takes no body */
    json_t *query_schema;
    const json_t *tool; /* its `x-tool`, if assistants may call it */
    bool has_formats;   /* beside JSON */
    char last_letter;   /* of its path, which tells most routes apart at a glance */
    route_metrics metrics;
} endpoint;

typedef struct router {
    endpoint *endpoints;
    size_t count;
} router;

/* Refuses unless the route table and the document list the same operations, and every request
 * schema can be enforced. Either way the router is then owed a router_clear(). */
bool router_init(router *router, const json_t *document, problem *problem);
void router_clear(router *router);

/* HEAD finds what GET does. NULL if nothing matches. */
endpoint *router_find(const router *router, const char *method, const char *path);

/* The {id} in a path that matched a route. False if it is not a possible id. */
bool router_read_id(const api_route *route, const char *path, char id[ID_SIZE]);

/* The last parameter of such a path, unless that is {id}. It is left empty if it does not fit. */
void router_read_part(const api_route *route, const char *path, char part[ID_SIZE]);

/* Answers 404, or 405 with the methods that the path has. */
void router_refuse(const router *router, http_exchange *exchange);

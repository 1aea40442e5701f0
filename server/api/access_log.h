/* A log line for each request. It holds the route's pattern and nothing that the client wrote but a
 * well-formed id, so a token or key stays out of it even when sent in the wrong place. */
#pragma once

#include "core/call.h"
#include "http/exchange.h"

/* `route` is NULL for a request that matched none. */
void access_log(const http_exchange *exchange, const api_route *route, int64_t microseconds);

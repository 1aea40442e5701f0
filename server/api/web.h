/* Serving the browser client, whose files in server/web/ are compiled in. */
#pragma once

#include "http/exchange.h"

/* Whether the request is a GET of one of those files. */
bool web_has(const http_request *request);

/* False, and no reply, unless it is. Only the network loop calls this. */
bool web_serve(http_exchange *exchange);

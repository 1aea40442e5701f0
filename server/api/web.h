/* Serving the browser client, whose files in server/web/ are compiled in. */
#pragma once

#include "http/exchange.h"

/* False, and no reply, unless the request is a GET of one of those files. */
bool web_serve(http_exchange *exchange);

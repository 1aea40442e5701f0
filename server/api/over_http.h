/* From an HTTP exchange to a call, and from its answer to a reply. */
#pragma once

#include "api/router.h"

void api_serve_exchange(api *api, const endpoint *endpoint, http_exchange *exchange);

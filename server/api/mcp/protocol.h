/* The Model Context Protocol over Streamable HTTP: a second carrier of calls, beside over_http.c.
 */
#pragma once

#include "api/router.h"

#define MCP_PATH "/mcp"

void mcp_serve_exchange(api *api, const endpoint *endpoint, http_exchange *exchange);

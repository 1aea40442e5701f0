/* The Model Context Protocol over Streamable HTTP, which carries calls as over_http.c does. */
#pragma once

#include "api/router.h"

#define MCP_PATH "/mcp"

void mcp_serve_exchange(api *api, const endpoint *endpoint, http_exchange *exchange);

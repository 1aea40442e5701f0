/* The tools of the Model Context Protocol: the routes that the document marks with `x-tool`. */
#pragma once

#include "api/router.h"

typedef struct mcp_tool {
    const endpoint *endpoint;
    const json_t *mark; /* its `x-tool` */
} mcp_tool;

/* Every tool's definition, in the order of the routes. */
json_t *mcp_list_tools(const api *api);

/* Its endpoint is NULL if there is none of that name. */
mcp_tool mcp_find_tool(const api *api, const char *name);

/* Makes a call whose caller is filled in. `address` is the endpoint's own query. Gives the tool's
 * result, a refusal included, or NULL if the call must be made again: unhurried, if its problem is
 * API_NOT_YET. The call is owed an api_call_clear(). */
json_t *mcp_call_tool(api_call *call, mcp_tool tool, const json_t *arguments,
                      const json_t *address);

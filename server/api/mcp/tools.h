/* The tools of the Model Context Protocol: the routes that the document marks with `x-tool`. */
#pragma once

#include "api/router.h"

/* Every tool's definition, in the order of the routes, as a json_verbatim(). */
json_t *mcp_list_tools(const api *api);

/* Makes a call whose caller is filled in. `address` is the query of /mcp itself. Gives the tool's
 * result, a refusal included, or NULL if the call must be made again: unhurried, if its problem is
 * API_NOT_YET. The call is owed an api_call_clear(). */
json_t *mcp_call_tool(api_call *call, const endpoint *endpoint, const json_t *arguments,
                      const json_t *address);

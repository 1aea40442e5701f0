/* The API's state, for the routes that belong to no game. */
#pragma once

#include "api/api.h"
#include "api/modules.h"
#include "api/router.h"
#include "api/shared_replies.h"

struct api {
    api_options options;
    json_t *document;
    api_fixed_text document_text;
    json_t *tools; /* what MCP lists */
    router router;
    route_metrics other_metrics; /* for the browser client's files, and paths that do not exist */
    const session_kind *kinds[MOST_KINDS];
    http_server *server;
    host *host;
    shared_replies *shared_replies;
};

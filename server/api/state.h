/* The API's state, for the routes that belong to no game. */
#pragma once

#include "api/api.h"
#include "api/modules.h"
#include "api/router.h"

struct api {
    api_options options;
    json_t *document;
    char *document_text;
    buffer document_gzipped;
    router router;
    route_metrics other_metrics; /* for the browser client's files, and paths that do not exist */
    const session_kind *kinds[1 + MOST_KINDS]; /* the contests' and the games' */
    http_server *server;
    host *host;
};

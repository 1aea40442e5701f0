/* The API as a whole: the routes of every game, over HTTP and a store. */
#pragma once

#include "http/server.h"
#include "store/store.h"

typedef struct api api;

typedef struct api_options {
    store *store; /* borrowed */
    const char *listen;
    const network *trusted_proxies; /* borrowed */
    size_t trusted_proxy_count;
    const network *metrics_readers; /* borrowed; beside this machine */
    size_t metrics_reader_count;
    bool closed_registration;
    bool access_log;
} api_options;

/* Starts listening and running jobs, or returns NULL. */
api *api_open(const api_options *options, problem *problem);
const char *api_url(const api *api);

/* What the server calls for each request, for whoever would do so without a socket. */
http_application api_application(api *api);

/* Serves until `stop_descriptor` is readable, then finishes the requests in hand and returns. */
void api_run(api *api, int stop_descriptor);
void api_close(api *api);

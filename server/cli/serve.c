#include <parlor/random.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "api/api.h"
#include "api/modules.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "command.h"
#include "common/heap.h"

enum { MOST_NETWORKS = 64, OWN_OPTIONS = 7 };

static limit clock_ahead = {"clock_ahead", 0, 0, INT32_MAX,
                            "for tests: seconds to add to the store's clock"};

static size_t read_networks(const char *flag, const char *list, network networks[MOST_NETWORKS]) {
    char *copy = copy_text(list ? list : "");
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(copy, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        if (count == MOST_NETWORKS || !network_parse(word, &networks[count++])) {
            exit(complain(EXIT_USAGE,
                          "%s takes up to %d addresses or ranges, such as 10.0.0.0/8 "
                          "or ::1, and cannot take \"%s\".",
                          flag, MOST_NETWORKS, word));
        }
    }
    free(copy);
    return count;
}

/* A descriptor that becomes readable on SIGTERM or SIGINT. Threads inherit the mask, so this comes
 * before any of them. */
static int watch_for_stop(void) {
    /* A closed pipe or a file at its size limit is then just a write that fails. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

static bool serve_from(api_options *options, int stop, problem *problem) {
    store_serve(options->store);
    store_set_clock_ahead(options->store, clock_ahead.value * SECOND);
    api *api = api_open(options, problem);
    if (!api) {
        return false;
    }
    log_info("listening", json_pack("{ss ss ss}", "url", api_url(api), "version", PARLOR_VERSION,
                                    "engine", parlor_engine_version()));
    printf("Parlor is serving at %s\n", api_url(api));
    fflush(stdout);
    clearerr(stdout);
    api_run(api, stop);
    api_close(api);
    return true;
}

static int serve(api_options *options, const char *location) {
    heap_keep_little();
    int stop = watch_for_stop();
    problem failure = {0};
    log_start();
    options->store = store_open(location, &failure);
    bool served = options->store && serve_from(options, stop, &failure);
    if (options->store) {
        store_close(options->store);
    }
    log_stop();
    if (served) {
        log_info("stopped", NULL);
    } else {
        log_error("cannot_start",
                  json_pack("{so}", "detail", json_repaired_string(failure.detail)));
    }
    problem_clear(&failure);
    close(stop);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(char **words) {
    api_options wanted = {.listen = "127.0.0.1:8080"};
    const char *location;
    const char *proxy_list = NULL;
    const char *reader_list = NULL;
    bool no_access_log = false;
    option options[OWN_OPTIONS + MOST_LIMITS] = {
        {"listen", "HOST:PORT", "where to listen", .text = &wanted.listen,
         .mistaken_for = (const char *const[]){"--port", "--host", "--bind", "--address", NULL}},
        option_for_store(&location),
        {"trusted-proxy", "CIDR", "believe its X-Forwarded-For; may be repeated",
         .text = &proxy_list, .is_list = true},
        {"metrics-from", "CIDR", "show it /metrics; may be repeated", .text = &reader_list,
         .is_list = true},
        {"closed-registration", NULL, "only `parlor player add` makes players",
         .on = &wanted.closed_registration},
        {"no-access-log", NULL, "do not log each request", .on = &no_access_log},
        option_for_limit(&clock_ahead),
    };
    limit *limits[MOST_LIMITS];
    api_list_limits(limits);
    size_t count = OWN_OPTIONS;
    for (limit **each = limits; *each; each++) {
        if ((*each)->least < (*each)->most) {
            options[count++] = option_for_limit(*each);
        }
    }
    options_read(&serve_command, options, words, 0);

    network proxies[MOST_NETWORKS];
    wanted.trusted_proxies = proxies;
    wanted.trusted_proxy_count = read_networks("--trusted-proxy", proxy_list, proxies);
    network readers[MOST_NETWORKS];
    wanted.metrics_readers = readers;
    wanted.metrics_reader_count = read_networks("--metrics-from", reader_list, readers);
    wanted.access_log = !no_access_log;
    return serve(&wanted, location);
}

const command serve_command = {"serve", "[FLAG...]", "Serve the games over HTTP", run};

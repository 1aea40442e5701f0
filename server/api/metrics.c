#include "api/metrics.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <parlor/random.h>

#include "api/state.h"
#include "base/log.h"
#include "common/array.h"

static const int64_t bucket_microseconds[LATENCY_BUCKETS - 1] = {
    100, 500, 1000, 5000, 10000, 50000, 100000, 500000, 1000000, 5000000, 30000000,
};

void metrics_observe(route_metrics *metrics, int status, int64_t microseconds) {
    size_t bucket = 0;
    while (bucket < LATENCY_BUCKETS - 1 && microseconds > bucket_microseconds[bucket]) {
        bucket++;
    }
    metrics->latencies[bucket]++;
    metrics->microseconds += (uint64_t)microseconds;
    for (size_t i = 0; i < STATUSES_PER_ROUTE; i++) {
        int found = metrics->replies[i].status;
        if ((!found &&
             atomic_compare_exchange_strong(&metrics->replies[i].status, &found, status)) ||
            found == status) {
            metrics->replies[i].count++;
            break;
        }
    }
}

typedef void route_printer(buffer *out, const char *labels, const route_metrics *metrics);

static void print_replies(buffer *out, const char *labels, const route_metrics *metrics) {
    for (size_t i = 0; i < STATUSES_PER_ROUTE && metrics->replies[i].count; i++) {
        buffer_printf(out, "parlor_requests_total{%s,status=\"%d\"} %" PRIu64 "\n", labels,
                      metrics->replies[i].status, metrics->replies[i].count);
    }
}

static void print_latencies(buffer *out, const char *labels, const route_metrics *metrics) {
    const char *name = "parlor_request_duration_seconds";
    uint64_t count = 0;
    for (size_t i = 0; i < LATENCY_BUCKETS; i++) {
        char bound[16] = "+Inf";
        if (i < LATENCY_BUCKETS - 1) {
            snprintf(bound, sizeof bound, "%g", (double)bucket_microseconds[i] / 1e6);
        }
        count += metrics->latencies[i];
        buffer_printf(out, "%s_bucket{%s,le=\"%s\"} %" PRIu64 "\n", name, labels, bound, count);
    }
    buffer_printf(out, "%s_sum{%s} %.6f\n", name, labels, (double)metrics->microseconds / 1e6);
    buffer_printf(out, "%s_count{%s} %" PRIu64 "\n", name, labels, count);
}

/* Prints the routes that have been used. */
static void print_routes(buffer *out, const api *api, route_printer *print) {
    for (size_t i = 0; i < api->router.count; i++) {
        const endpoint *each = &api->router.endpoints[i];
        char labels[128];
        snprintf(labels, sizeof labels, "method=\"%s\",route=\"%s\"", each->route->method,
                 each->route->path);
        if (each->metrics.replies[0].count) {
            print(out, labels, &each->metrics);
        }
    }
    print(out, "method=\"other\",route=\"other\"", &api->other_metrics);
}

static void declare(buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP parlor_%s %s\n# TYPE parlor_%s %s\n", name, help, name, type);
}

static void print_gauge(buffer *out, const char *name, uint64_t value, const char *help) {
    declare(out, name, "gauge", help);
    buffer_printf(out, "parlor_%s %" PRIu64 "\n", name, value);
}

static void print_process(buffer *out) {
    char sizes[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file) {
        const char *resident = fgets(sizes, sizeof sizes, file) ? strchrnul(sizes, ' ') : "";
        print_gauge(out, "resident_bytes", strtoul(resident, NULL, 10) * (uint64_t)getpagesize(),
                    "Memory that the process holds.");
        fclose(file);
    }
    declare(out, "cpu_seconds_total", "counter", "Processor time, over all threads.");
    buffer_printf(out, "parlor_cpu_seconds_total %.6f\n", (double)clock() / CLOCKS_PER_SEC);
}

static void print_traffic(buffer *out, const http_load *load) {
    print_gauge(out, "connections", load->connections.amount, "Open connections.");
    print_gauge(out, "held_requests", load->held.amount, "Requests that wait for a change.");
    print_gauge(out, "buffered_bytes", load->buffers.amount, "Large bodies in transit.");
    declare(out, "gave_way_total", "counter",
            "Requests and connections that were refused or ended, by what was short.");
    const char *const names[] = {"connections", "waiting", "buffered_bytes"};
    const http_usage usages[] = {load->connections, load->held, load->buffers};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer_printf(out, "parlor_gave_way_total{limit=\"%s\"} %" PRIu64 "\n", names[i],
                      usages[i].refusals);
    }
}

static void print_crews(buffer *out, const crew_load crews[HTTP_CREW_COUNT]) {
    static const struct {
        const char *name;
        const char *type;
        const char *help;
    } families[] = {
        {"pool_threads", "gauge", "Threads in each pool."},
        {"pool_busy", "gauge", "Threads with a request."},
        {"pool_queued", "gauge", "Requests with no thread yet."},
        {"pool_refused_total", "counter", "Requests that found or kept no place in the queue."},
        {"pool_busy_seconds_total", "counter", "Time spent on requests, over all threads."},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        declare(out, families[i].name, families[i].type, families[i].help);
        for (const crew_load *crew = crews; crew < crews + HTTP_CREW_COUNT; crew++) {
            const double values[COUNT_OF(families)] = {
                (double)crew->threads, (double)crew->busy, (double)crew->queued,
                (double)crew->refusals, round((double)crew->busy_microseconds / 1e3) / 1e3};
            buffer_printf(out, "parlor_%s{pool=\"%s\"} %.15g\n", families[i].name, crew->name,
                          values[i]);
        }
    }
}

api_answer metrics_show(api_call *call) {
    if (!call->is_operator) {
        return api_refusal(
            refuse(&call->problem, 404, "not_found",
                   "The metrics are shown only on the server's own machine, and to the "
                   "addresses of --metrics-from."));
    }
    http_load load = http_current_load(call->api->server);
    host_usage usage = host_current_usage(call->host);
    buffer out = {0};
    declare(&out, "build_info", "gauge", "The versions in use.");
    buffer_printf(&out, "parlor_build_info{version=\"%s\",engine=\"%s\"} 1\n", PARLOR_VERSION,
                  parlor_engine_version());
    print_traffic(&out, &load);
    print_crews(&out, load.crews);
    print_gauge(&out, "running_jobs", usage.running_jobs, "Jobs running on this node.");
    print_gauge(&out, "table_sessions", usage.cached_sessions, "Sessions in memory.");
    print_gauge(&out, "table_bytes", usage.cached_bytes, "Memory that they hold.");
    print_gauge(&out, "store_bytes", (uint64_t)usage.store_bytes, "Size of the store.");
    print_gauge(&out, "store_reserved_bytes", (uint64_t)usage.reserved_bytes,
                "Room kept for sessions in play.");
    print_process(&out);
    declare(&out, "dropped_log_lines_total", "counter", "Log lines lost to a slow reader.");
    buffer_printf(&out, "parlor_dropped_log_lines_total %" PRIu64 "\n", log_dropped_lines());
    declare(&out, "requests_total", "counter", "Replies, by route and status.");
    print_routes(&out, call->api, print_replies);
    declare(&out, "request_duration_seconds", "histogram", "Time from headers to reply.");
    print_routes(&out, call->api, print_latencies);
    return (api_answer){200, .text = out, .media_type = "text/plain; version=0.0.4; charset=utf-8"};
}

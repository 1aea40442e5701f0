/* Counters, and GET /metrics in Prometheus's text format. Only the network loop touches them. */
#pragma once

#include "core/call.h"

enum { LATENCY_BUCKETS = 12, STATUSES_PER_ROUTE = 16 };

typedef struct route_metrics {
    uint64_t latencies[LATENCY_BUCKETS]; /* the last has no upper bound */
    uint64_t microseconds;
    struct {
        int status;
        uint64_t count;
    } replies[STATUSES_PER_ROUTE];
} route_metrics;

void metrics_observe(route_metrics *metrics, int status, int64_t microseconds);

api_handler metrics_show;

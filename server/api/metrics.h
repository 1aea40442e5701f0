/* Counters, and GET /metrics in Prometheus's text format. */
#pragma once

#include <stdatomic.h>

#include "core/call.h"

enum { LATENCY_BUCKETS = 12, STATUSES_PER_ROUTE = 16 };

typedef struct route_metrics {
    _Atomic uint64_t latencies[LATENCY_BUCKETS]; /* the last has no upper bound */
    _Atomic uint64_t microseconds;
    struct {
        atomic_int status; /* 0 until one takes this place */
        _Atomic uint64_t count;
    } replies[STATUSES_PER_ROUTE];
} route_metrics;

void metrics_observe(route_metrics *metrics, int status, int64_t microseconds);

api_handler metrics_show;

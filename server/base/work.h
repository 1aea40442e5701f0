/* What sort of work a request is, which decides the threads that do it. */
#pragma once

typedef enum work_sort {
    WORK_MOVES,   /* for the crew of many threads for short calls: it may wait for the store */
    WORK_LOOP,    /* for a network loop: it takes microseconds and never waits */
    WORK_BULK,    /* for a crew of two threads: as a move, but it may build megabytes of JSON */
    WORK_COMPUTE, /* for a crew of a few threads at a low priority: it may take seconds */
} work_sort;

#pragma once

#include <time.h>

/* This thread's own time, which other work on the machine hardly changes. */
static inline long long cpu_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

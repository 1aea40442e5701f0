#include "base/clock.h"

#include <stdio.h>
#include <time.h>

static int64_t microseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_wall(void) {
    return microseconds(CLOCK_REALTIME) / 1000;
}

int64_t clock_steady(void) {
    return microseconds(CLOCK_MONOTONIC) / 1000;
}

int64_t clock_steady_microseconds(void) {
    return microseconds(CLOCK_MONOTONIC);
}

void clock_print(int64_t time, char text[TIME_TEXT_SIZE]) {
    time_t seconds = time / SECOND;
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    size_t length = strftime(text, TIME_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(text + length, TIME_TEXT_SIZE - length, ".%03dZ", (int)(time % SECOND));
}

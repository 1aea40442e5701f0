#include "base/clock.h"

#include <string.h>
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

/* The access log asks for the same second thousands of times, so each thread keeps its last. */
void clock_print(int64_t time, char text[TIME_TEXT_SIZE]) {
    static _Thread_local time_t last_second = -1;
    static _Thread_local char last_text[TIME_TEXT_SIZE];
    time_t second = time / SECOND;
    if (second != last_second) {
        struct tm parts = {0};
        gmtime_r(&second, &parts);
        strftime(last_text, sizeof last_text, "%Y-%m-%dT%H:%M:%S.000Z", &parts);
        last_second = second;
    }
    memcpy(text, last_text, TIME_TEXT_SIZE);
    char *digit = text + TIME_TEXT_SIZE - sizeof "0Z";
    for (int64_t rest = time % SECOND; rest > 0; rest /= 10) {
        *digit-- = (char)('0' + rest % 10);
    }
}

#include "base/clock.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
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

int64_t clock_since_boot(void) {
    return microseconds(CLOCK_BOOTTIME) / 1000;
}

/* strptime() takes 2026-2-30, so a date is real only if it prints as it was written. */
bool clock_parse_date(const char *text, size_t length, int64_t *time) {
    char date[DATE_LENGTH + 1];
    char again[TIME_TEXT_SIZE];
    struct tm parts = {0};
    snprintf(date, sizeof date, "%s", text);
    if (length != DATE_LENGTH || !strptime(date, "%Y-%m-%d", &parts)) {
        return false;
    }
    *time = timegm(&parts) * SECOND;
    return *time >= 0 && strftime(again, sizeof again, "%F", &parts) && strcmp(again, date) == 0;
}

/* Passes over a fraction of a second, if there is one, and adds its milliseconds. */
static const char *add_fraction(const char *text, int64_t *time) {
    if (text[0] != '.' || !isdigit((unsigned char)text[1])) {
        return text;
    }
    for (int64_t worth = SECOND / 10; isdigit((unsigned char)*++text); worth /= 10) {
        *time += (*text - '0') * worth;
    }
    return text;
}

bool clock_parse(const char *text, int64_t *time) {
    struct tm parts = {0};
    if (strlen(text) <= DATE_LENGTH || !clock_parse_date(text, DATE_LENGTH, time) ||
        !strchr("Tt ", text[DATE_LENGTH])) {
        return false;
    }
    const char *rest = strptime(text + DATE_LENGTH + 1, "%H:%M", &parts);
    rest = rest && *rest == ':' ? strptime(rest, ":%S", &parts) : rest;
    rest = rest ? add_fraction(rest, time) : NULL;
    rest = rest ? strptime(rest, *rest == 'z' ? "z" : "%z", &parts) : NULL;
    *time +=
        parts.tm_hour * HOUR + parts.tm_min * MINUTE + (parts.tm_sec - parts.tm_gmtoff) * SECOND;
    return rest && !*rest && labs(parts.tm_gmtoff) < DAY / SECOND;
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

/* Times are whole milliseconds unless their name says otherwise. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

enum { TIME_TEXT_SIZE = sizeof "2026-01-31T12:00:00.000Z", DATE_LENGTH = sizeof "2026-01-31" - 1 };

/* This machine's time since 1970. Deadlines and expiry use store_now() instead. */
int64_t clock_wall(void);

/* Time since some fixed moment, which never jumps. */
int64_t clock_steady(void);
int64_t clock_steady_microseconds(void);

/* The same, but it runs on while the machine sleeps. */
int64_t clock_since_boot(void);

/* Reads a time in RFC 3339, or a date such as 2026-01-31 as its beginning in UTC. */
bool clock_parse(const char *text, int64_t *time);
bool clock_parse_date(const char *text, size_t length, int64_t *time);

/* RFC 3339, in UTC. The first ten characters are the date. */
void clock_print(int64_t time, char text[TIME_TEXT_SIZE]);

/* The log: one JSON object a line on standard error, each with `time`, `level` and `event`. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* These take the reference to `fields`, an object or NULL. They have written when they return,
 * unless the log's reader has stalled: then the line goes as with log_soon(). */
void log_info(const char *event, json_t *fields);
void log_error(const char *event, json_t *fields);

/* For the network loop, which must not wait on whoever reads the log: a thread writes the line
 * soon after, or drops it if the reader is far behind. `fields` is JSON text such as `"a":1`. */
void log_soon(const char *event, const char *fields);

/* How many lines have been dropped. */
uint64_t log_dropped_lines(void);

/* Start and stop that thread. Stopping writes what is left. */
void log_start(void);
void log_stop(void);

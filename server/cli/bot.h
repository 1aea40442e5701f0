/* A user's program, which is asked a line and answers with a line.
 *
 * It runs in a process group of its own, and the whole group is killed when it is stopped or when
 * a signal ends this process, so nothing that it started is left running. Only one may run at a
 * time. Its standard error is ours. A refusal speaks of it as "it". */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/problem.h"

enum { LONGEST_ANSWER = 4096 };

typedef struct bot {
    pid_t process;
    int input;       /* our end of its standard input, or -1 once closed */
    int output;      /* our end of its standard output */
    int64_t seconds; /* that it may take over an answer */
    size_t unread_length;
    char unread[LONGEST_ANSWER];
} bot;

/* `words` is the command, and ends with NULL. */
bool bot_start(bot *child, char **words, int64_t seconds, problem *problem);

/* Sends `question`, which ends with a line feed, and reads a line back without one. */
bool bot_ask(bot *child, const char *question, char answer[LONGEST_ANSWER], problem *problem);

/* Closes its input, and gives it its seconds to exit. Returns false if it printed anything more. */
bool bot_finish(bot *child);

/* Kills whatever is left of a program that was started. */
void bot_stop(bot *child);

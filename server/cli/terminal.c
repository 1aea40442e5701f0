#include "terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "common/utf8.h"

int complain(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("parlor: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

void make_printable(char *text) {
    for (const char *at = text; *at;) {
        char *start = text + (at - text);
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID || utf8_is_control(point)) {
            memset(start, '?', (size_t)(at - start));
        }
    }
}

int report_fault(const char *subject, problem *fault) {
    make_printable(fault->detail);
    complain(EXIT_FAILURE, "%s: %s", subject, fault->detail);
    problem_clear(fault);
    return EXIT_FAILURE;
}

void print_json(const json_t *value) {
    char *text = json_print(value);
    puts(text);
    free(text);
}

progress_line progress_begin(void) {
    return (progress_line){isatty(STDERR_FILENO) ? clock_steady() + SECOND / 2 : INT64_MAX};
}

bool progress_is_due(progress_line *line) {
    if (clock_steady() < line->due) {
        return false;
    }
    *line = (progress_line){clock_steady() + SECOND / 4, .is_shown = true};
    return true;
}

void progress_end(const progress_line *line) {
    fputs(line->is_shown ? "\r\033[K" : "", stderr);
}

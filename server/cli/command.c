#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int complain(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("parlor: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

store *open_store_or_complain(const char *location) {
    problem failure = {0};
    store *store = store_open_existing(location, &failure);
    if (!store) {
        complain(EXIT_FAILURE, "%s", failure.detail);
    }
    problem_clear(&failure);
    return store;
}

#pragma once

#include <stdio.h>
#include <stdlib.h>

/* Passes on what was allocated. Without it the tool can do nothing useful, so it stops. */
static inline void *need(void *memory) {
    if (!memory) {
        fputs("There is not enough memory.\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

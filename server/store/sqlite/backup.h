/* Copying a SQLite store, which may be in use. */
#pragma once

#include <signal.h>
#include <stdbool.h>

#include "base/problem.h"

typedef struct store_backup {
    const char *location;
    const char *copy;                       /* a file that does not exist yet */
    const volatile sig_atomic_t *cancelled; /* once set, the backup soon fails */
} store_backup;

/* Leaves either a whole and sound copy, which only its owner may read, or nothing. */
bool store_back_up(const store_backup *backup, problem *problem);

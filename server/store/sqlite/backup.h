/* Copying a SQLite store, which may be in use, and putting a copy back. */
#pragma once

#include <signal.h>
#include <stdbool.h>

#include "base/problem.h"
#include "common/buffer.h"

typedef struct store_backup {
    const char *location;
    const char *copy;
    const volatile sig_atomic_t *cancelled; /* once set, the backup soon fails */
} store_backup;

/* Leaves a whole and sound copy, in a new file that only its owner may read, or else nothing. */
bool store_back_up(const store_backup *backup, problem *problem);

/* Puts a checked copy of the backup `copy` at `location`, unless a process has that store open. The
 * files that were there are kept, under the name that is added to `set_aside`. */
bool store_restore(const store_backup *backup, buffer *set_aside, problem *problem);

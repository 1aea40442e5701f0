#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "store/sqlite/backup.h"

static volatile sig_atomic_t cancelled;

static void cancel(int signal) {
    (void)signal;
    cancelled = true;
}

static store_backup read_words(const command *command, char **words) {
    store_backup backup = {.cancelled = &cancelled};
    const option options[] = {option_for_store(&backup.location), {0}};
    options_read(command, options, words, 1);
    backup.copy = words[0];

    /* Dying of one of these would leave half a copy behind. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGINT, cancel);
    signal(SIGTERM, cancel);
    return backup;
}

static int conclude(bool done, problem *failure) {
    int status = done ? EXIT_SUCCESS : complain(EXIT_FAILURE, "%s", failure->detail);
    problem_clear(failure);
    return status;
}

static int back_up(char **words) {
    store_backup backup = read_words(&backup_command, words);
    problem failure = {0};
    return conclude(store_back_up(&backup, &failure), &failure);
}

static int restore(char **words) {
    store_backup backup = read_words(&restore_command, words);
    problem failure = {0};
    buffer aside = {0};
    bool done = store_restore(&backup, &aside, &failure);
    if (aside.text) {
        printf("The store that was there is now %s.\n", aside.text);
    }
    buffer_free(&aside);
    return conclude(done, &failure);
}

const command backup_command = {"backup", "[--store FILE] COPY",
                                "Copy a SQLite store, even while it is in use", back_up};
const command restore_command = {"restore", "[--store FILE] COPY",
                                 "Put a backup in a SQLite store's place, and set the store aside",
                                 restore};

#include <signal.h>
#include <stdlib.h>

#include "command.h"
#include "store/sqlite/backup.h"

static volatile sig_atomic_t cancelled;

static void cancel(int signal) {
    (void)signal;
    cancelled = true;
}

static int run(char **words) {
    store_backup backup = {.cancelled = &cancelled};
    const option options[] = {option_for_store(&backup.location), {0}};
    options_read(&backup_command, options, words, 1);
    backup.copy = words[0];

    /* Dying of one of these would leave half a copy behind. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGINT, cancel);
    signal(SIGTERM, cancel);
    problem failure = {0};
    int status = store_back_up(&backup, &failure) ? EXIT_SUCCESS
                                                  : complain(EXIT_FAILURE, "%s", failure.detail);
    problem_clear(&failure);
    return status;
}

const command backup_command = {"backup", "[--store FILE] COPY",
                                "Copy a SQLite store, even while it is in use", run};

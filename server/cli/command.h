/* The subcommands, a file each. */
#pragma once

#include "options.h"
#include "store/store.h"
#include "terminal.h"

enum { EXIT_USAGE = 2 };

typedef struct command {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    const char *summary;
    /* `words` is what follows the command's name, and ends with NULL. Returns the exit status. */
    int (*run)(char **words);
} command;

extern const command serve_command, dice_command, verify_command, strategy_command, score_command,
    player_command, backup_command, restore_command, purge_command, openapi_command;

/* NULL if it cannot be opened, or is not there. */
store *open_store_or_complain(const char *location);

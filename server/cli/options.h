/* Reading a command's flags. Each is also a variable, `--keep-days` being PARLOR_KEEP_DAYS, and the
 * flag wins. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/limit.h"

struct command;

/* Sets one of `text`, `on` and `number`, whose value beforehand is the default. */
typedef struct option {
    const char *name;       /* without its dashes */
    const char *value_name; /* for a text, as --help shows it */
    const char *help;
    const char **text;
    bool *on;
    limit *number;
    bool is_list; /* a text that may be given again, and is then joined with commas */
    const char *const *mistaken_for; /* other programs' flags for it; ends with NULL */
} option;

/* The option that sets a limit. */
option option_for_limit(limit *limit);

/* `--store`, for each command that has it. Sets the default too. */
option option_for_store(const char **location);

/* Reads the flags among `words`, and leaves exactly `argument_count` other words at its start.
 * After `--help` or a mistake it prints and exits. `options` ends with one that has no name. */
void options_read(const struct command *command, const option *options, char **words,
                  size_t argument_count);

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/modules.h"
#include "base/clock.h"
#include "command.h"

enum { MOST_DAYS = 36500 };

static int complain_of_kind(const session_kind *const *kinds, const char *given) {
    buffer names = {0};
    for (const session_kind *const *kind = kinds; *kind; kind++) {
        buffer_printf(&names, "%s, ", (*kind)->name);
    }
    complain(EXIT_USAGE, "There is no kind \"%s\". Give one of %sor all.", given, names.text);
    buffer_free(&names);
    return EXIT_USAGE;
}

static int purge(store *store, const char *kind, int64_t age) {
    int64_t now = store_now(store);
    store_removal removal = {now, now - age, kind};
    size_t count = 0;
    store_status status;
    while ((status = store_remove_sessions(store, &removal)) == STORE_OK) {
        count += removal.count;
    }
    printf("Deleted %zu session%s.\n", count, count == 1 ? "" : "s");
    return status == STORE_MISSING
               ? EXIT_SUCCESS
               : complain(EXIT_FAILURE,
                          "The store stopped answering. Run this again for the rest.");
}

static int run(char **words) {
    const char *location;
    const option options[] = {option_for_store(&location), {0}};
    options_read(&purge_command, options, words, 2);
    const char *kind = strcmp(words[0], "all") == 0 ? NULL : words[0];
    const session_kind *kinds[MOST_KINDS];
    api_list_kinds(kinds);
    if (kind && !session_kind_named(kinds, kind)) {
        return complain_of_kind(kinds, kind);
    }
    char *end;
    double days = strtod(words[1], &end);
    if (end == words[1] || *end || !(days >= 0 && days <= MOST_DAYS)) {
        return complain(EXIT_USAGE,
                        "DAYS must be a number from 0 to %d, such as 7 or 0.5, but is \"%s\".",
                        MOST_DAYS, words[1]);
    }
    store *store = open_store_or_complain(location);
    if (!store) {
        return EXIT_FAILURE;
    }
    int status = purge(store, kind, (int64_t)(days * DAY));
    store_close(store);
    return status;
}

const command purge_command = {"purge", "KIND|all DAYS [--store WHERE]",
                               "Delete the sessions of a kind that have had no move for DAYS", run};

#include "command.h"

#include <stdlib.h>

store *open_store_or_complain(const char *location) {
    problem failure = {0};
    store *store = store_open_existing(location, &failure);
    if (!store) {
        complain(EXIT_FAILURE, "%s", failure.detail);
    }
    problem_clear(&failure);
    return store;
}

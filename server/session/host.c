#include <stdlib.h>

#include "base/memory.h"
#include "session/internal.h"
#include "store/tables/settings.h"

host *host_start(const host_options *options) {
    host *host = allocate(sizeof *host);
    host->options = *options;
    host->store = options->store;
    host->notices = notices_start(host->store, options->on_change, options->context);
    host->cache = cache_new((size_t)table_bytes.value);
    host->space = space_new(store_bytes.value);
    waker_init(&host->due_bell);
    upkeep_start(host);
    runners_start(host);
    due_start(host);
    return host;
}

void host_stop(host *host) {
    due_stop(host);
    runners_stop(host->runners);
    upkeep_stop(host);
    waker_destroy(&host->due_bell);
    notices_stop(host->notices);
    space_free(host->space);
    cache_free(host->cache);
    free(host);
}

store *host_store(const host *host) {
    return host->store;
}

void host_announce(host *host, const char *id) {
    announce_change(host, id, "");
}

bool host_derive_seed(host *host, const char *label, char seed[HEX32_SIZE], problem *problem) {
    char fresh[HEX32_SIZE];
    char *key;
    token_draw(fresh);
    bool known = store_setting(host->store, "seed_key", fresh, &key) == STORE_OK;
    if (known) {
        token_derive(key, label, seed);
    }
    free(key);
    return known || refuse_unavailable(problem);
}

bool host_take_room(host *host, const caller *caller, problem *problem) {
    enum { ROW_BYTES = 512 }; /* with its indexes */
    space_usage row = {ROW_BYTES};
    if (!space_take(host->space, caller->client, row, problem)) {
        return false;
    }
    space_settle(host->space, caller->client, row, true);
    return true;
}

host_usage host_current_usage(host *host) {
    cache_usage cached = cache_current_usage(host->cache);
    space_usage used = space_current_usage(host->space);
    return (host_usage){cached.entries, cached.bytes, used.stored, used.reserved,
                        runners_busy(host->runners)};
}

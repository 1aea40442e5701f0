#include "store/notices.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "common/array.h"
#include "common/buffer.h"
#include "store/postgres/driver.h"

#define LOOK_INTERVAL SECOND

enum {
    /* After a batch is sent the next gathers for this long, as each NOTIFY takes a global lock. */
    GATHERING_MILLISECONDS = 20,
    MOST_BYTES_UNSENT = 256 * 1024,
};

struct notices {
    store *store;
    notice_listener *listener;
    void *context;
    postgres_channel *channel; /* NULL on SQLite */
    pthread_t thread;
    int waker; /* an eventfd */
    atomic_bool stopping;
    int64_t version; /* of the store at the last look, or 0 if that failed */

    pthread_mutex_t lock; /* over the rest */
    buffer unsent;        /* keys, each after a space */
    bool has_lost_keys;
};

static store_status read_version(sql_link *link, void *version) {
    /* The first changes when another connection commits, and the second when anyone does. */
    static const sql_statement select = {
        "PRAGMA data_version", "SELECT hashtextextended(txid_current_snapshot()::text, 0)"};
    sql_select(link, &select, sql_read_integer, version, {0});
    return STORE_OK;
}

static bool has_changed(notices *notices) {
    /* SQLite's writer is asked, since to its readers this process's own writes are another's. */
    int64_t before = notices->version;
    if ((notices->channel ? sql_read : sql_write)(notices->store, read_version,
                                                  &notices->version) != STORE_OK) {
        notices->version = 0;
    }
    return notices->version && notices->version != before;
}

/* Returns how long to wait before sending more. */
static int64_t send_unsent(notices *notices) {
    pthread_mutex_lock(&notices->lock);
    buffer keys = notices->unsent;
    bool incomplete = notices->has_lost_keys;
    notices->unsent = (buffer){0};
    notices->has_lost_keys = false;
    pthread_mutex_unlock(&notices->lock);
    if (!keys.length && !incomplete) {
        return 0;
    }
    bool sent = postgres_channel_send(notices->channel, incomplete ? NULL : must_have(keys.text));
    buffer_free(&keys);
    pthread_mutex_lock(&notices->lock);
    notices->has_lost_keys |= !sent;
    pthread_mutex_unlock(&notices->lock);
    return sent ? GATHERING_MILLISECONDS : LOOK_INTERVAL;
}

static void sleep_until(notices *notices, int64_t time) {
    struct pollfd wakers[] = {
        {notices->waker, POLLIN},
        {notices->channel ? postgres_channel_socket(notices->channel) : -1, POLLIN},
    };
    int64_t left = time - clock_steady();
    if (poll(wakers, COUNT_OF(wakers), left > 0 ? (int)left : 0) > 0 && wakers[0].revents) {
        eventfd_read(notices->waker, &(eventfd_t){0});
    }
}

static void *pass_notices(void *argument) {
    notices *notices = argument;
    int64_t next_look = clock_steady() + LOOK_INTERVAL;
    int64_t next_send = 0;
    while (!notices->stopping) {
        bool hearing = notices->channel && postgres_channel_listen(notices->channel);
        if (clock_steady() >= next_look) {
            next_look = clock_steady() + LOOK_INTERVAL;
            if (!hearing && has_changed(notices)) {
                notices->listener(notices->context, NULL);
            }
        }
        if (clock_steady() >= next_send) {
            int64_t pause = send_unsent(notices);
            next_send = pause ? clock_steady() + pause : 0;
        }
        sleep_until(notices, next_send && next_send < next_look ? next_send : next_look);
    }
    send_unsent(notices);
    return NULL;
}

notices *notices_start(store *store, notice_listener *listener, void *context) {
    notices *notices = allocate(sizeof *notices);
    *notices = (struct notices){store, listener, context, .lock = PTHREAD_MUTEX_INITIALIZER};
    notices->waker = eventfd(0, EFD_CLOEXEC);
    if (store->driver->is_postgres) {
        notices->channel = postgres_channel_open(store, listener, context);
    }
    has_changed(notices);
    notices->thread = thread_start("notices", pass_notices, notices);
    return notices;
}

void notices_send(notices *notices, const char *key) {
    if (!notices->channel) {
        return;
    }
    pthread_mutex_lock(&notices->lock);
    bool is_first = !notices->unsent.length;
    if (notices->unsent.length < MOST_BYTES_UNSENT) {
        buffer_add(&notices->unsent, " ");
        buffer_add(&notices->unsent, key);
    } else {
        notices->has_lost_keys = true;
    }
    pthread_mutex_unlock(&notices->lock);
    if (is_first) {
        eventfd_write(notices->waker, 1);
    }
}

void notices_stop(notices *notices) {
    notices->stopping = true;
    eventfd_write(notices->waker, 1);
    pthread_join(notices->thread, NULL);
    if (notices->channel) {
        postgres_channel_close(notices->channel);
    }
    close(notices->waker);
    free(notices);
}

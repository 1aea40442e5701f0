/* Notices between nodes. All go by one channel, as the sender's name and then keys, or no key if
 * anything may have changed. They are sent on the links's links, and heard on a link of their own.
 *
 * LISTEN can succeed and still hear nothing: behind a pooler in transaction mode, on a server that
 * has been replaced, or over a dead network. So the link is trusted only while it hears the tests
 * that this node sends on a channel of its own name. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/postgres/driver.h"

#define SHARED_CHANNEL "parlor"
#define TEST_INTERVAL (5 * SECOND)
#define TEST_TIME SECOND
#define RECONNECT_INTERVAL SECOND

/* PostgreSQL takes a notice of under 8,000 bytes. */
enum { NOTICE_SIZE = 8000, NAME_SIZE = sizeof "parlor_" + 16 };

struct postgres_channel {
    postgres_store *store;
    notice_listener *listener;
    void *context;
    char name[NAME_SIZE];
    bool has_place; /* among the store's connections */
    postgres_link *link;
    bool hearing; /* the link has passed a test, and listens to the shared channel */
    bool testing; /* a test has been sent and not yet heard */
    int64_t due;  /* for connecting, for the next test, or for the end of this one */
};

static store_status run_notify(sql_link *link, void *query) {
    sql_run(link, query);
    return STORE_OK;
}

/* This writes nothing that a commit must wait for, so it need not go by the writer. */
static bool notify(postgres_store *store, const char *channel, const char *notice) {
    static const sql_statement select = {"SELECT pg_notify($1, $2)"};
    sql_query query = {&select, {sql_text(channel), sql_text(notice)}};
    return sql_read(&store->store, run_notify, &query) == STORE_OK;
}

void postgres_announce_change(postgres_store *store) {
    notify(store, SHARED_CHANNEL, "tool");
}

bool postgres_channel_send(postgres_channel *channel, const char *keys) {
    const char *rest = keys ? keys : "";
    do {
        char notice[NOTICE_SIZE];
        size_t length = strnlen(rest, NOTICE_SIZE - NAME_SIZE);
        while (rest[length] && rest[length] != ' ') {
            length--;
        }
        snprintf(notice, sizeof notice, "%s%.*s", channel->name, (int)length, rest);
        if (!notify(channel->store, SHARED_CHANNEL, notice)) {
            return false;
        }
        rest += length;
    } while (*rest);
    return true;
}

static void listen_to(postgres_channel *channel, const char *name) {
    char script[sizeof "LISTEN " + NAME_SIZE];
    snprintf(script, sizeof script, "LISTEN %s", name);
    channel->link->deadline = clock_steady() + POSTGRES_CALL_TIME;
    postgres_run_script(channel->link, script);
}

static void pass_test(postgres_channel *channel) {
    channel->testing = false;
    channel->due = clock_steady() + TEST_INTERVAL;
    if (!channel->hearing) {
        listen_to(channel, SHARED_CHANNEL);
        channel->hearing = !channel->link->link.failed;
        if (channel->hearing) {
            log_info("notices_heard", NULL);
            channel->listener(channel->context, NULL); /* for all that it missed until now */
        }
    }
}

static void pass_on(postgres_channel *channel, char *notice) {
    char *rest;
    const char *sender = strtok_r(notice, " ", &rest);
    if (!sender || strcmp(sender, channel->name) == 0) {
        return;
    }
    const char *key = strtok_r(NULL, " ", &rest);
    do {
        channel->listener(channel->context, key);
    } while ((key = strtok_r(NULL, " ", &rest)));
}

static void receive(postgres_channel *channel) {
    PGconn *connection = channel->link->connection;
    if (!PQconsumeInput(connection)) {
        postgres_fail(channel->link, PQerrorMessage(connection));
    }
    for (PGnotify *notice; (notice = PQnotifies(connection)); PQfreemem(notice)) {
        if (strcmp(notice->relname, channel->name) == 0) {
            pass_test(channel);
        } else {
            pass_on(channel, notice->extra);
        }
    }
}

static void start_test(postgres_channel *channel) {
    if (!channel->link) {
        channel->link = postgres_connect(&channel->store->store, channel->store->url);
        listen_to(channel, channel->name);
    }
    channel->testing = !channel->link->link.failed && notify(channel->store, channel->name, "");
    if (!channel->testing) {
        postgres_fail(channel->link, "Notices cannot be sent");
    }
    channel->due = clock_steady() + TEST_TIME;
}

static void fail_test(postgres_channel *channel) {
    if (channel->link->pooled && !channel->hearing) {
        channel->due = INT64_MAX; /* another link through this pooler would do no better */
    } else {
        postgres_fail(channel->link, "Notices from PostgreSQL have stopped coming");
    }
}

bool postgres_channel_listen(postgres_channel *channel) {
    int64_t now = clock_steady();
    if (channel->link) {
        receive(channel);
    }
    if (channel->has_place && now >= channel->due) {
        (channel->link && channel->testing ? fail_test : start_test)(channel);
    }
    if (channel->link && channel->link->link.failed) {
        sql_log_failure(&channel->store->store, channel->link->failure);
        postgres_disconnect(channel->link);
        channel->link = NULL;
        channel->hearing = channel->testing = false;
        channel->due = clock_steady() + RECONNECT_INTERVAL;
    }
    return channel->hearing;
}

int postgres_channel_socket(const postgres_channel *channel) {
    return channel->link ? PQsocket(channel->link->connection) : -1;
}

postgres_channel *postgres_channel_open(store *store, notice_listener *listener, void *context) {
    postgres_channel *channel = allocate(sizeof *channel);
    *channel = (postgres_channel){(postgres_store *)store, listener, context};
    uint64_t drawn;
    if (getentropy(&drawn, sizeof drawn) != 0) {
        abort();
    }
    snprintf(channel->name, sizeof channel->name, "parlor_%016" PRIx64, drawn);
    channel->has_place = postgres_links_lend_place(channel->store->links);
    return channel;
}

void postgres_channel_close(postgres_channel *channel) {
    if (channel->link) {
        postgres_disconnect(channel->link);
    }
    if (channel->has_place) {
        postgres_links_return_place(channel->store->links);
    }
    free(channel);
}

/* A reply serves a request if nothing has woken its topic since it was begun, and it was begun
 * after the request arrived. A watcher that has just had it, and asks again, may also wait on its
 * word. */
#include "api/shared_replies.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

/* Requests whose keys meet take turns in one place, which keeps the memory bounded. */
enum { PLACES = 64, MOST_BYTES = 512 << 10, RECENT_MICROSECONDS = 1000000 };

struct shared_reply {
    pthread_mutex_t lock;
    char key[HEX32_SIZE];
    uint64_t mark;
    int64_t begun_microseconds;
    char tag[TAG_SIZE]; /* empty while it holds nothing */
    http_reply plain;
    buffer gzipped; /* once it has been wanted */
};

struct shared_replies {
    http_server *server;
    shared_reply places[PLACES];
};

shared_replies *shared_replies_new(http_server *server) {
    shared_replies *replies = allocate(sizeof *replies);
    replies->server = server;
    for (size_t i = 0; i < PLACES; i++) {
        pthread_mutex_init(&replies->places[i].lock, NULL);
    }
    return replies;
}

static void empty(shared_reply *shared) {
    *shared->tag = '\0';
    http_reply_clear(&shared->plain);
    buffer_free(&shared->gzipped);
}

void shared_replies_free(shared_replies *replies) {
    for (size_t i = 0; i < PLACES; i++) {
        empty(&replies->places[i]);
    }
    free(replies);
}

static bool is_new_enough(const shared_reply *shared, const http_request *request) {
    int64_t age = request->arrived_microseconds - shared->begun_microseconds;
    return age < 0 || (age < RECENT_MICROSECONDS && http_has_tag(request, shared->tag));
}

shared_reply *shared_reply_acquire(shared_replies *replies, const http_exchange *exchange,
                                   const char *topic, const char *bearer) {
    const http_request *request = &exchange->request;
    const char *accept = http_header(request, "Accept");
    char key[HEX32_SIZE];
    token_hash((const char *[]){request->path, request->query, accept ? accept : "", bearer, NULL},
               key);
    shared_reply *shared = &replies->places[http_topic_hash(key) % PLACES];
    pthread_mutex_lock(&shared->lock);
    if (!*shared->tag || strcmp(key, shared->key) != 0 || !is_new_enough(shared, request) ||
        http_was_woken(replies->server, topic, shared->mark)) {
        empty(shared);
        memcpy(shared->key, key, sizeof key);
        shared->mark = http_mark(replies->server);
        shared->begun_microseconds = clock_steady_microseconds();
    }
    return shared;
}

bool shared_reply_is_ready(const shared_reply *shared) {
    return *shared->tag;
}

bool shared_reply_keep(shared_reply *shared, http_exchange *exchange, const char *tag) {
    if (exchange->reply.length > MOST_BYTES) {
        return false;
    }
    snprintf(shared->tag, sizeof shared->tag, "%s", tag);
    shared->plain = exchange->reply;
    exchange->reply = (http_reply){0};
    return true;
}

const char *shared_reply_tag(const shared_reply *shared) {
    return shared->tag;
}

void shared_reply_send(shared_reply *shared, http_exchange *exchange) {
    const http_reply *plain = &shared->plain;
    bool compresses = plain->length >= HTTP_LEAST_GZIPPED && http_accepts_gzip(&exchange->request);
    if (compresses && !shared->gzipped.text) {
        shared->gzipped = http_gzip(plain->body, plain->length);
    }
    buffer copy = {0};
    buffer_add_bytes(&copy, compresses ? shared->gzipped.text : plain->body,
                     compresses ? shared->gzipped.length : plain->length);
    http_send(exchange, plain->status, plain->content_type, &copy);
    exchange->reply.is_gzipped = compresses;
}

void shared_reply_release(shared_reply *shared) {
    pthread_mutex_unlock(&shared->lock);
}

/* Replies that many watchers wait for. The first to need one builds it, and the others copy it. */
#pragma once

#include "base/token.h"
#include "http/server.h"

enum { TAG_DIGITS = 24, TAG_SIZE = sizeof "W/\"\"" + TAG_DIGITS };

typedef struct shared_replies shared_replies;
typedef struct shared_reply shared_reply;

shared_replies *shared_replies_new(http_server *server);
void shared_replies_free(shared_replies *replies);

/* Locks the place of a request's reply. `bearer` is NULL if the reply does not depend on it. */
shared_reply *shared_reply_acquire(shared_replies *replies, const http_exchange *exchange,
                                   const char *topic, const char *bearer);

/* Whether the place holds a reply that is current enough. If it does not, build one and keep it. */
bool shared_reply_is_ready(const shared_reply *shared);

/* Takes the exchange's reply, which has that tag. False, and it is left, if it is too large. */
bool shared_reply_keep(shared_reply *shared, http_exchange *exchange, const char *tag);

/* The tag of a reply that is ready or kept, and a copy of the reply. */
const char *shared_reply_tag(const shared_reply *shared);
void shared_reply_send(shared_reply *shared, http_exchange *exchange);

void shared_reply_release(shared_reply *shared);

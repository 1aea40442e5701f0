/* Tells a server what other processes change in its store, so that it can wake those who watch.
 *
 * A notice is a hint to read the store again. One may come for no change. Where single notices are
 * not to be had (SQLite, a pooler in transaction mode, a lost connection) the listener is instead
 * told, within about a second of a write, that anything may have changed. */
#pragma once

#include "store/store.h"

/* `key` is what another node sent, or NULL if anything may have changed. It is called on the
 * notices' own thread, one call at a time. It may use the store, but later notices wait for it. */
typedef void notice_listener(void *context, const char *key);

typedef struct notices notices;

notices *notices_start(store *store, notice_listener *listener, void *context);

/* Tells the other nodes, but not this one, of a change that is committed. The key is a word of at
 * most 100 ASCII characters, such as a session's id. This is for any thread, and never waits. */
void notices_send(notices *notices, const char *key);

/* Sends what is left. Once it returns, the listener is not called again. */
void notices_stop(notices *notices);

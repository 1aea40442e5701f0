/* Requests that are held until a topic is woken, a time comes, or their client leaves.
 *
 * Nothing is polled: a wake looks up its topic in a hash table, the times are in a priority queue,
 * and the kernel reports the sockets that end. Marks and wakes are for any thread,
 * and the rest for one at a time. */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>

#include "http/priority.h"

typedef struct held_set held_set;

/* It lives inside its owner. Set the first three. */
typedef struct held_item {
    uint64_t topic;
    uint64_t mark;
    int socket;

    bool has_left; /* its client has closed its end */
    bool was_woken;
    struct topic *listed_under; /* NULL once it is woken */
    LIST_ENTRY(held_item) link;
    priority_item until;
} held_item;

/* NULL if the system has no descriptor to give. */
held_set *held_open(void);
void held_close(held_set *set);

/* Readable when held_collect() has something to do, other than for the time. */
int held_descriptor(const held_set *set);

/* Take one before reading the state that an item waits on. Then a wake that comes between that
 * reading and held_add() is not lost. */
uint64_t held_mark(held_set *set);

/* It may be true because of another topic. */
bool held_was_woken(held_set *set, uint64_t topic, uint64_t mark);

void held_add(held_set *set, held_item *item, int64_t until);

/* False if the item is not held. */
bool held_remove(held_set *set, held_item *item);

void held_wake(held_set *set, uint64_t key);
void held_wake_all(held_set *set);

/* Removes each item that is woken, due or left by its client, and passes it to `release`. */
void held_collect(held_set *set, int64_t now, void (*release)(held_item *item));

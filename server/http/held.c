#include "http/held.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/hash.h"

enum { STAMPS = 4096, EVENTS_AT_ONCE = 256 };

LIST_HEAD(item_list, held_item);

/* It lasts for as long as it has items. */
typedef struct topic {
    uint64_t key;
    struct item_list items;
    UT_hash_handle hh;
} topic;

/* An item is in `by_time` and `events`, and either in its topic's list or in `woken`. */
struct held_set {
    int events;  /* an epoll of the sockets and of `wake_up` */
    int wake_up; /* an eventfd, signalled when `woken` stops being empty */
    priority_queue by_time;

    pthread_mutex_t lock;       /* over all below */
    atomic_uint_fast64_t wakes; /* how many there have been; it may be read without the lock */
    struct item_list woken;
    topic *topics;

    /* When each topic was last woken, even if nothing waited for it. Topics share these. */
    atomic_uint_fast64_t stamps[STAMPS];
};

held_set *held_open(void) {
    held_set *set = allocate(sizeof *set);
    pthread_mutex_init(&set->lock, NULL);
    set->events = epoll_create1(EPOLL_CLOEXEC);
    set->wake_up = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (epoll_ctl(set->events, EPOLL_CTL_ADD, set->wake_up, &(struct epoll_event){EPOLLIN}) != 0) {
        held_close(set);
        return NULL;
    }
    return set;
}

void held_close(held_set *set) {
    close(set->events);
    close(set->wake_up);
    priority_free(&set->by_time);
    free(set);
}

int held_descriptor(const held_set *set) {
    return set->events;
}

uint64_t held_mark(held_set *set) {
    return set->wakes;
}

bool held_was_woken(held_set *set, uint64_t topic, uint64_t mark) {
    return set->stamps[topic % STAMPS] > mark;
}

/* The caller of these three holds the lock. */

static void add_to_topic(held_set *set, held_item *item) {
    topic *found;
    HASH_FIND(hh, set->topics, &item->topic, sizeof item->topic, found);
    if (!found) {
        found = allocate(sizeof *found);
        found->key = item->topic;
        HASH_ADD(hh, set->topics, key, sizeof found->key, found);
    }
    item->listed_under = found;
    LIST_INSERT_HEAD(&found->items, item, link);
}

static void unlist(held_set *set, held_item *item) {
    topic *left = item->listed_under;
    item->listed_under = NULL;
    LIST_REMOVE(item, link);
    if (left && LIST_EMPTY(&left->items)) {
        // NOLINTNEXTLINE(clang-analyzer-*): it loses track of the hash table
        HASH_DEL(set->topics, left);
        free(left);
    }
}

static void add_to_woken(held_set *set, held_item *item) {
    if (LIST_EMPTY(&set->woken)) {
        eventfd_write(set->wake_up, 1);
    }
    item->was_woken = true;
    LIST_INSERT_HEAD(&set->woken, item, link);
}

void held_add(held_set *set, held_item *item, int64_t until) {
    item->was_woken = false;
    priority_set(&set->by_time, &item->until, until);
    /* Should this fail, a client's leaving is only noticed later. */
    epoll_ctl(set->events, EPOLL_CTL_ADD, item->socket,
              &(struct epoll_event){EPOLLRDHUP, {.ptr = item}});
    pthread_mutex_lock(&set->lock);
    if (held_was_woken(set, item->topic, item->mark)) {
        add_to_woken(set, item);
    } else {
        add_to_topic(set, item);
    }
    pthread_mutex_unlock(&set->lock);
}

bool held_remove(held_set *set, held_item *item) {
    if (!item->until.place) {
        return false;
    }
    priority_remove(&set->by_time, &item->until);
    epoll_ctl(set->events, EPOLL_CTL_DEL, item->socket, NULL);
    pthread_mutex_lock(&set->lock);
    unlist(set, item);
    pthread_mutex_unlock(&set->lock);
    return true;
}

/* This frees the topic. The caller holds the lock. */
static void wake_items(held_set *set, topic *woken) {
    for (held_item *each = LIST_FIRST(&woken->items), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        unlist(set, each);
        add_to_woken(set, each);
    }
}

void held_wake(held_set *set, uint64_t key) {
    topic *found;
    pthread_mutex_lock(&set->lock);
    set->stamps[key % STAMPS] = ++set->wakes;
    HASH_FIND(hh, set->topics, &key, sizeof key, found);
    if (found) {
        wake_items(set, found);
    }
    pthread_mutex_unlock(&set->lock);
}

void held_wake_all(held_set *set) {
    pthread_mutex_lock(&set->lock);
    uint64_t stamp = ++set->wakes;
    for (size_t i = 0; i < STAMPS; i++) {
        set->stamps[i] = stamp;
    }
    while (set->topics) {
        wake_items(set, set->topics);
    }
    pthread_mutex_unlock(&set->lock);
}

/* An item that is woken or due, or NULL. */
static held_item *first_ready(held_set *set, int64_t now) {
    pthread_mutex_lock(&set->lock);
    held_item *woken = LIST_FIRST(&set->woken);
    pthread_mutex_unlock(&set->lock);
    priority_item *earliest = priority_first(&set->by_time);
    bool is_due = earliest && earliest->rank <= now;
    return !woken && is_due ? OWNER_OF(earliest, held_item, until) : woken;
}

void held_collect(held_set *set, int64_t now, void (*release)(held_item *item)) {
    struct epoll_event events[EVENTS_AT_ONCE];
    for (int i = epoll_wait(set->events, events, EVENTS_AT_ONCE, 0); i-- > 0;) {
        held_item *item = events[i].data.ptr;
        if (item) {
            item->has_left = true;
            priority_set(&set->by_time, &item->until, now);
        } else {
            eventfd_read(set->wake_up, &(eventfd_t){0});
        }
    }
    for (held_item *item; (item = first_ready(set, now));) {
        held_remove(set, item);
        release(item);
    }
}

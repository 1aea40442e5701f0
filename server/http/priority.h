/* A priority queue whose items live inside their owners, so that any of them can be moved or
 * removed in O(log n). The lowest rank comes first, and of equals the one that was set first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The struct whose `member` is at `pointer`. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Both start from {0}. */
typedef struct priority_item {
    int64_t rank;
    uint64_t order;
    size_t place; /* in `items`; 0 while it is in no queue */
} priority_item;

typedef struct priority_queue {
    priority_item **items; /* a binary heap, from index 1 */
    size_t count;
    size_t capacity;
    uint64_t next_order;
} priority_queue;

/* Adds the item, or moves it if it is there. */
void priority_set(priority_queue *queue, priority_item *item, int64_t rank);

/* Does nothing to an item that is in no queue. */
void priority_remove(priority_queue *queue, priority_item *item);

/* NULL if the queue is empty. */
priority_item *priority_first(const priority_queue *queue);

void priority_free(priority_queue *queue);

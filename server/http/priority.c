#include "http/priority.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

static bool precedes(const priority_item *one, const priority_item *other) {
    return one->rank != other->rank ? one->rank < other->rank : one->order < other->order;
}

static void put(priority_queue *queue, priority_item *item, size_t place) {
    queue->items[place] = item;
    item->place = place;
}

/* Finds the item its place, above or below the vacant one. */
static void settle(priority_queue *queue, priority_item *item, size_t vacant) {
    priority_item **items = queue->items;
    for (; vacant > 1 && precedes(item, items[vacant / 2]); vacant /= 2) {
        put(queue, items[vacant / 2], vacant);
    }
    for (size_t child; (child = 2 * vacant) <= queue->count; vacant = child) {
        child += child < queue->count && precedes(items[child + 1], items[child]);
        if (!precedes(items[child], item)) {
            break;
        }
        put(queue, items[child], vacant);
    }
    put(queue, item, vacant);
}

void priority_set(priority_queue *queue, priority_item *item, int64_t rank) {
    if (!item->place) {
        item->place = ++queue->count;
    }
    if (queue->count >= queue->capacity) {
        queue->capacity = 4 * queue->count;
        queue->items =
            must_have(reallocarray(queue->items, queue->capacity, sizeof(priority_item *)));
    }
    item->rank = rank;
    item->order = queue->next_order++;
    settle(queue, item, item->place);
}

void priority_remove(priority_queue *queue, priority_item *item) {
    if (!item->place) {
        return;
    }
    priority_item *last = queue->items[queue->count--];
    if (last != item) {
        settle(queue, last, item->place);
    }
    item->place = 0;
}

priority_item *priority_first(const priority_queue *queue) {
    return queue->count ? queue->items[1] : NULL;
}

void priority_free(priority_queue *queue) {
    free(queue->items);
    *queue = (priority_queue){0};
}

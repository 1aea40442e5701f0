#include "evaluator/gatherer.h"

#include <stdlib.h>

#include "language/arithmetic.h"

/* Up to this many sets, each die goes straight to its place. */
enum { FEW_SETS = 32 };

static void sort_and_merge(set_gatherer *self) {
    dice_set_list *list = self->list;
    if (self->is_unsorted) {
        qsort(list->sets, list->count, sizeof *list->sets, dice_by_value);
        size_t kept = 1;
        for (size_t i = 1; i < list->count; i++) {
            if (list->sets[i].value == list->sets[kept - 1].value) {
                list->sets[kept - 1].size += list->sets[i].size;
            } else {
                list->sets[kept++] = list->sets[i];
            }
        }
        list->count = kept;
        self->is_unsorted = false;
    }
    if (list->count > self->most) {
        self->status = PARLOR_TOO_COSTLY;
    }
}

static void make_room(set_gatherer *self) {
    dice_set_list *list = self->list;
    sort_and_merge(self);
    size_t capacity = 2 * list->count + FEW_SETS;
    if (self->status == PARLOR_OK && capacity > list->capacity) {
        dice_set *sets = reallocarray(list->sets, capacity, sizeof *sets);
        if (sets) {
            *list = (dice_set_list){sets, list->count, capacity};
        } else {
            self->status = PARLOR_NO_MEMORY;
        }
    }
}

void gather_dice(set_gatherer *self, int32_t value, uint32_t count) {
    dice_set_list *list = self->list;
    self->dice += count;
    if (self->dice > DICE_LARGEST_POOL) {
        self->status = PARLOR_TOO_COSTLY;
    }
    if (self->status == PARLOR_OK && list->count == list->capacity) {
        make_room(self);
    }
    if (self->status != PARLOR_OK) {
        return;
    }
    dice_set *sets = list->sets;
    size_t place = list->count;
    self->is_unsorted |= list->count > FEW_SETS;
    if (!self->is_unsorted) {
        place = 0;
        for (size_t i = 0; i < list->count; i++) {
            place += sets[i].value < value;
        }
        if (place < list->count && sets[place].value == value) {
            sets[place].size += count;
            return;
        }
    }
    for (size_t i = list->count++; i > place; i--) {
        sets[i] = sets[i - 1];
    }
    sets[place] = (dice_set){value, count};
}

parlor_status gather_finish(set_gatherer *self) {
    if (self->status == PARLOR_OK) {
        sort_and_merge(self);
    }
    uint32_t rank = 0;
    for (size_t i = 0; i < self->list->count; i++) {
        self->list->sets[i].rank = rank;
        rank += self->list->sets[i].size;
    }
    return self->status;
}

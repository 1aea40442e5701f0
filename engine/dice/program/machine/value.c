#include "program/machine/value.h"

#include <string.h>

#include "program/odds/blend.h"

int64_t value_total(budget *work, value self) {
    if (self.kind == VALUE_NUMBER) {
        return self.number;
    }
    budget_spend(work, 3 + self.sequence->count);
    wide_number total = 0;
    for (size_t i = 0; i < self.sequence->count; i++) {
        total += self.sequence->items[i];
    }
    return number_narrowed(work, total);
}

static uint64_t stirred(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* What tells it from another of its kind. A die's chances lie straight after its values. */
static const char *contents(value self, size_t *bytes) {
    *bytes = self.kind == VALUE_SEQUENCE ? self.sequence->count * sizeof(int64_t)
                                         : self.die->count * (sizeof(int64_t) + sizeof(double));
    return (const char *)(self.kind == VALUE_SEQUENCE ? self.sequence->items : self.die->values);
}

size_t value_bytes(value self) {
    size_t bytes = 0;
    if (self.kind >= VALUE_SEQUENCE) {
        contents(self, &bytes);
    }
    return bytes;
}

uint64_t value_hash(budget *work, value self, uint64_t hash) {
    if (self.kind < VALUE_SEQUENCE) {
        return stirred(hash + self.kind, (uint64_t)self.number);
    }
    if (self.shared->hash == 0) {
        size_t bytes = 0;
        const char *start = contents(self, &bytes);
        budget_spend(work, bytes / 4);
        uint64_t own = self.kind;
        for (size_t at = 0; at < bytes; at += sizeof own) {
            uint64_t word = 0;
            memcpy(&word, start + at, sizeof word);
            own = stirred(own, word);
        }
        self.shared->hash = own | 1;
    }
    return stirred(hash + self.count, self.shared->hash);
}

bool value_same(budget *work, value a, value b) {
    if (a.kind != b.kind || a.count != b.count) {
        return false;
    }
    if (a.kind < VALUE_SEQUENCE) {
        return a.number == b.number;
    }
    if (a.shared == b.shared) {
        return true;
    }
    size_t a_bytes = 0;
    size_t b_bytes = 0;
    const char *first = contents(a, &a_bytes);
    const char *second = contents(b, &b_bytes);
    budget_spend(work, 5 + a_bytes / 16);
    return a_bytes == b_bytes && memcmp(first, second, a_bytes) == 0;
}

const char *value_kind_name(value self) {
    return self.kind == VALUE_NUMBER     ? "a number"
           : self.kind == VALUE_SEQUENCE ? "a sequence"
                                         : "dice";
}

sequence *sequence_new(budget *work, uint64_t capacity) {
    sequence *list = budget_resize(work, NULL, sizeof *list, capacity, sizeof *list->items);
    *list = (sequence){{.owners = 1}, 0, capacity};
    return list;
}

sequence *sequence_of(budget *work, const int64_t *items, size_t count) {
    sequence *list = sequence_new(work, count);
    memcpy(sequence_extend(work, &list, count), items, count * sizeof *items);
    return list;
}

int64_t *sequence_extend(budget *work, sequence **list, uint64_t extra) {
    size_t count = (*list)->count;
    if (extra > (*list)->capacity - count) {
        uint64_t spare = count / 2 + 4;
        uint64_t capacity = extra > INT64_MAX ? extra : count + extra + spare;
        *list = budget_resize(work, *list, sizeof **list, capacity, sizeof *(*list)->items);
        (*list)->capacity = capacity;
    }
    budget_spend(work, 5 + extra / 2);
    (*list)->count += extra;
    return (*list)->items + count;
}

void sequence_add_range(budget *work, sequence **list, int64_t low, int64_t high) {
    uint64_t width = number_distance(low, high);
    uint64_t count = low > high ? 0 : width + (width < UINT64_MAX);
    int64_t *items = sequence_extend(work, list, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = low + (int64_t)i;
    }
}

void sequence_repeat(budget *work, sequence **list, size_t start, int64_t times) {
    size_t length = (*list)->count - start;
    if (times <= 0) {
        (*list)->count = start;
        return;
    }
    uint64_t extra = 0;
    bool is_past_counting = __builtin_mul_overflow(length, (uint64_t)times - 1, &extra);
    int64_t *items = sequence_extend(work, list, is_past_counting ? UINT64_MAX : extra);
    budget_spend(work, 2 * extra);
    const int64_t *earlier = items - length;
    for (size_t i = 0; i < extra; i++) {
        items[i] = earlier[i];
    }
}

faces *sequence_as_die(budget *work, const sequence *list) {
    const double each = 0x1p980; /* a power of 2, so that the sides are counted exactly */
    budget_spend(work, 4 * list->count);
    blend sides = {0};
    for (size_t i = 0; i < list->count; i++) {
        blend_add(work, &sides, list->items[i], each);
    }
    return blend_close(work, &sides, NULL);
}

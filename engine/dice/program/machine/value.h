/* What a program works with: numbers, sequences and pools of dice.
 *
 * The caller owns each value that a function returns, and functions only borrow those they take. */
#pragma once

#include "program/odds/faces.h"

typedef struct sequence {
    shared head;
    size_t count;
    size_t capacity;
    int64_t items[];
} sequence;

typedef enum value_kind { VALUE_UNSET, VALUE_NUMBER, VALUE_SEQUENCE, VALUE_DICE } value_kind;

typedef struct value {
    union {
        int64_t number;
        sequence *sequence;
        faces *die;
        shared *shared;
    };
    value_kind kind;
    uint32_t count; /* of dice. With the empty die it is 0, or 1 if a roll said how many */
} value;

static inline value number_value(int64_t number) {
    return (value){{.number = number}, VALUE_NUMBER, 0};
}

/* These two take over what they are given. */
static inline value sequence_value(sequence *list) {
    return (value){{.sequence = list}, VALUE_SEQUENCE, 0};
}

static inline value die_value(faces *die) {
    return (value){{.die = die}, VALUE_DICE, die->count > 0};
}

static inline bool value_is_empty_die(value self) {
    return self.kind == VALUE_DICE && self.die->count == 0;
}

static inline value value_share(value self) {
    if (self.kind >= VALUE_SEQUENCE) {
        self.shared->owners++;
    }
    return self;
}

static inline void value_drop(budget *work, value self) {
    if (self.kind >= VALUE_SEQUENCE) {
        shared_drop(work, self.shared);
    }
}

/* A number, or the sum of a sequence. */
int64_t value_total(budget *work, value self);

/* The numbers of a sequence, or a number alone. */
static inline const int64_t *value_items(const value *self, size_t *count) {
    *count = self->kind == VALUE_SEQUENCE ? self->sequence->count : 1;
    return self->kind == VALUE_SEQUENCE ? self->sequence->items : &self->number;
}

/* Values that are the same have the same hash. */
uint64_t value_hash(budget *work, value self, uint64_t hash);
bool value_same(budget *work, value a, value b);
size_t value_bytes(value self);

/* "a number", "a sequence" or "dice". */
const char *value_kind_name(value self);

sequence *sequence_new(budget *work, uint64_t capacity);
sequence *sequence_of(budget *work, const int64_t *items, size_t count);

/* Makes a sequence that has no other owner longer, and gives its new items, to be set. */
int64_t *sequence_extend(budget *work, sequence **list, uint64_t extra);

void sequence_add_range(budget *work, sequence **list, int64_t low, int64_t high);

/* Makes the items from `start` on stand so many times. */
void sequence_repeat(budget *work, sequence **list, size_t start, int64_t times);

/* Each item is one side of the die. */
faces *sequence_as_die(budget *work, const sequence *list);

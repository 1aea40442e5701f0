#include "program/odds/blend.h"

#include "shared/figures.h"

/* An array has up to this many cells for each value, and some to spare. */
enum { CELLS_PER_VALUE = 24, FREE_CELLS = 256, MARGIN = 8 };

/* An array's values stay within this of 0, so that its margins cannot wrap round. */
static const int64_t farthest_cell = INT64_C(1) << 62;

static int64_t value_at(const blend *self, size_t index) {
    return self->values ? self->values[index] : self->low + (int64_t)index;
}

/* The slot that holds `value`, or the empty one where it would go. */
static size_t find_slot(budget *work, const blend *self, int64_t value) {
    budget_spend(work, self->size > 1 << 19   ? 140
                       : self->size > 1 << 15 ? 40
                                              : 12); /* for caches */
    for (size_t at = dice_scatter((uint64_t)value) >> 28;; at++) {
        size_t slot = at & (self->size - 1);
        if (self->weights[slot] == 0 || self->values[slot] == value) {
            return slot;
        }
        budget_spend(work, 3);
    }
}

static void add_with_room(budget *work, blend *self, int64_t value, double weight) {
    size_t index = self->values ? find_slot(work, self, value) : number_distance(self->low, value);
    if (self->values) {
        self->filled += self->weights[index] == 0;
        self->values[index] = value;
    }
    self->weights[index] += weight;
}

static void release(budget *work, blend *self) {
    budget_free(work, self->weights);
    budget_free(work, self->values);
}

/* `coming` is how many values from `low` to `high` are hoped for, beside those that it has. */
static void rebuild(budget *work, blend *self, int64_t low, int64_t high, uint64_t coming) {
    budget_spend(work, 40 + 3 * self->size);
    uint64_t count = 0;
    for (size_t i = 0; i < self->size; i++) {
        if (self->weights[i] > 0) {
            count++;
            low = number_apply(work, OPERATION_LOWEST, low, value_at(self, i));
            high = number_apply(work, OPERATION_HIGHEST, high, value_at(self, i));
        }
    }
    blend larger = {.additions = self->additions, self->earlier, self->draws, self->most_draws};
    uint64_t width = number_distance(low, high);
    if (low > -farthest_cell && high < farthest_cell &&
        width / CELLS_PER_VALUE <= count + coming + FREE_CELLS / CELLS_PER_VALUE) {
        uint64_t margin = MARGIN + (count > 0 ? width / 2 : 0);
        larger.low = low - (int64_t)margin;
        larger.size = larger.cells = width + 1 + 2 * margin;
    } else {
        for (larger.size = 32; larger.size < 4 * count;) {
            larger.size *= 2;
        }
        larger.values = budget_allocate(work, larger.size, sizeof *larger.values);
    }
    larger.weights = budget_allocate_zeroed(work, larger.size, sizeof *larger.weights);
    for (size_t i = 0; i < self->size; i++) {
        if (self->weights[i] > 0) {
            add_with_room(work, &larger, value_at(self, i), self->weights[i]);
        }
    }
    release(work, self);
    *self = larger;
}

static bool has_cells_for(const blend *self, int64_t low, int64_t high) {
    return number_distance(self->low, low) < self->cells &&
           number_distance(self->low, high) < self->cells;
}

void blend_expect(budget *work, blend *self, int64_t low, int64_t high, uint64_t count) {
    if (!self->values && !has_cells_for(self, low, high)) {
        rebuild(work, self, low, high, count);
    }
}

void blend_add_outside(budget *work, blend *self, int64_t value, double weight) {
    if (!self->values || 2 * self->filled >= self->size) {
        rebuild(work, self, value, value, 1);
    }
    add_with_room(work, self, value, weight);
}

void blend_set_aside(budget *work, blend *self) {
    if (!self->earlier) {
        self->earlier = budget_allocate_zeroed(work, 1, sizeof *self->earlier);
    }
    budget_spend(work, 3 * self->size);
    for (size_t i = 0; i < self->size; i++) {
        if (self->weights[i] > 0) {
            blend_add(work, self->earlier, value_at(self, i), self->weights[i]);
            self->weights[i] = 0;
        }
    }
    self->additions = self->filled = 0;
}

static void add_scaled(double *restrict cells, const double *restrict chances, size_t count,
                       double weight) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) { /* a fixed length is what the compiler makes vectors of */
        for (size_t j = 0; j < 4; j++) {
            cells[i + j] += weight * chances[i + j];
        }
    }
    for (; i < count; i++) {
        cells[i] += weight * chances[i];
    }
}

void blend_add_die(budget *work, blend *self, const faces *die, int64_t shift, double weight) {
    if (die->count == 0) {
        return;
    }
    int64_t low = number_apply(work, OPERATION_ADD, faces_lowest(die), shift);
    int64_t high = number_apply(work, OPERATION_ADD, faces_highest(die), shift);
    blend_expect(work, self, low, high, die->count);
    self->most_draws = die->draws > self->most_draws ? die->draws : self->most_draws;
    if (self->cells > 0 && faces_width(die) == die->count - 1) {
        budget_spend(work, 15 + die->count / 2);
        add_scaled(self->weights + (low - self->low), die->chances, die->count, weight);
        return;
    }
    budget_spend(work, 15 + 2 * die->count);
    for (size_t i = 0; i < die->count; i++) {
        blend_add(work, self, die->values[i] + shift, weight * die->chances[i]);
    }
}

static faces *table_as_die(budget *work, const blend *self, double *total) {
    budget_spend(work, 2 * self->size);
    faces *die = faces_new(work, self->filled);
    for (size_t i = 0, next = 0; i < self->size; i++) {
        if (self->weights[i] > 0) {
            die->values[next++] = self->values[i];
        }
    }
    numbers_sort(work, die->values, die->count);
    double sum = 0;
    for (size_t i = 0; i < die->count; i++) {
        die->chances[i] = self->weights[find_slot(work, self, die->values[i])];
        sum += die->chances[i];
    }
    faces_normalize(work, die, sum);
    if (total) {
        *total = sum;
    }
    return die;
}

faces *blend_close(budget *work, blend *self, double *total) {
    faces *die = NULL;
    if (self->earlier) {
        blend_set_aside(work, self);
        die = blend_close(work, self->earlier, total);
        budget_free(work, self->earlier);
    } else if (self->values) {
        die = table_as_die(work, self, total);
    } else {
        die = faces_from_cells(work, self->weights, self->cells, self->low, 1, total);
    }
    die->draws = 1 + self->draws + self->most_draws;
    release(work, self);
    *self = (blend){0};
    return die;
}

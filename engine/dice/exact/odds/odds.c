#include "exact/odds/odds.h"

#include "language/arithmetic.h"

void odds_clear(odds *self) {
    for (size_t i = 0; i < self->count; i++) {
        fmpz_clear(&self->entries[i].weight);
    }
    fmpz_clear(&self->total);
    flint_free(self->entries);
    *self = (odds){0};
}

static void reserve(odds *self, size_t capacity) {
    self->entries = flint_realloc(self->entries, capacity * sizeof *self->entries);
    self->capacity = capacity;
}

fmpz *odds_append(odds *self, int32_t value) {
    if (self->count == self->capacity) {
        reserve(self, self->capacity + self->capacity / 2 + 8);
    }
    odds_entry *entry = &self->entries[self->count++];
    *entry = (odds_entry){.value = value};
    return &entry->weight;
}

odds odds_constant(int32_t value) {
    return odds_uniform(value, value);
}

odds odds_uniform(int32_t low, int32_t high) {
    odds self = {0};
    reserve(&self, (size_t)((int64_t)high - low + 1));
    for (int64_t value = low; value <= high; value++) {
        fmpz_one(odds_append(&self, (int32_t)value));
    }
    fmpz_set_ui(&self.total, self.count);
    return self;
}

cost odds_uniform_cost(double outcomes) {
    return (cost){.steps = 12 * outcomes, .bytes = 64 + outcomes * sizeof(odds_entry)};
}

void odds_reduce(odds *self) {
    fmpz_t divisor;
    fmpz_init_set(divisor, &self->total);
    /* From both ends inwards, since the tails have the smallest weights. */
    for (size_t i = 0; i < self->count && !fmpz_is_one(divisor); i++) {
        size_t index = i % 2 == 0 ? i / 2 : self->count - 1 - i / 2;
        fmpz_gcd(divisor, divisor, &self->entries[index].weight);
    }
    if (!fmpz_is_one(divisor)) {
        for (size_t i = 0; i < self->count; i++) {
            fmpz_divexact(&self->entries[i].weight, &self->entries[i].weight, divisor);
        }
        fmpz_divexact(&self->total, &self->total, divisor);
    }
    fmpz_clear(divisor);
}

odds odds_reduced_copy(const odds *self) {
    odds copy = {0};
    reserve(&copy, self->count);
    for (size_t i = 0; i < self->count; i++) {
        fmpz_set(odds_append(&copy, self->entries[i].value), &self->entries[i].weight);
    }
    fmpz_set(&copy.total, &self->total);
    odds_reduce(&copy);
    return copy;
}

double odds_reduce_steps(shape form) {
    return steps_for_gcd(form.bits) +
           3 * form.outcomes * steps_to_multiply(form.bits / 2, form.bits / 2);
}

static uint64_t distance(int32_t low, int32_t high) {
    return (uint64_t)((int64_t)high - low);
}

shape odds_shape(const odds *self) {
    shape form = {
        .outcomes = (double)self->count,
        .width = (double)distance(odds_lowest(self), odds_highest(self)),
        .bits = fmpz_abs_fits_ui(&self->total) ? bits_of((double)fmpz_get_ui(&self->total))
                                               : weight_bits(&self->total),
    };
    for (size_t i = 1; i < self->count && form.stride != 1; i++) {
        uint64_t gap = distance(self->entries[i - 1].value, self->entries[i].value);
        form.stride = dice_gcd(gap, form.stride);
    }
    return form;
}

void odds_to_polynomial(const odds *self, uint64_t stride, bool reversed, fmpz_poly_t polynomial) {
    int32_t lowest = odds_lowest(self);
    slong degree = (slong)(distance(lowest, odds_highest(self)) / stride);
    fmpz_poly_init2(polynomial, degree + 1);
    for (size_t i = 0; i < self->count; i++) {
        slong cell = (slong)(distance(lowest, self->entries[i].value) / stride);
        fmpz_set(polynomial->coeffs + (reversed ? degree - cell : cell), &self->entries[i].weight);
    }
    _fmpz_poly_set_length(polynomial, degree + 1);
}

odds odds_from_polynomial(fmpz_poly_t polynomial, int64_t lowest, uint64_t stride) {
    odds self = {0};
    reserve(&self, (size_t)polynomial->length + 1);
    for (slong i = 0; i < polynomial->length; i++) {
        fmpz *weight = polynomial->coeffs + i;
        int32_t value = dice_clamp(lowest + i * (int64_t)stride);
        if (self.count > 0 && value == odds_highest(&self)) {
            fmpz *clamped = &self.entries[self.count - 1].weight;
            fmpz_add(clamped, clamped, weight);
        } else if (!fmpz_is_zero(weight)) {
            fmpz_swap(odds_append(&self, value), weight);
        }
    }
    fmpz_poly_clear(polynomial);
    reserve(&self, self.count + 1);
    return self;
}

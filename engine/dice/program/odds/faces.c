#include "program/odds/faces.h"

#include <math.h>
#include <string.h>

#include "shared/figures.h"

double chance_jittered(double chance, uint64_t salt) {
    uint64_t bits = 0;
    memcpy(&bits, &chance, sizeof bits);
    /* Rounding treats equal chances alike, but those held at the least need not be equal at all. */
    bits += chance < LEAST_SURE_CHANCE ? salt : 0;
    double share = (double)(dice_scatter(bits) >> 40) * 0x1p-24;
    return chance < LEAST_SURE_CHANCE ? LEAST_SURE_CHANCE * (1 + share)
                                      : chance * (1 + (share - 0.5) * 0x1p-50);
}

faces *faces_new(budget *work, uint64_t count) {
    faces *self = budget_resize(work, NULL, sizeof *self, count, sizeof(int64_t) + sizeof(double));
    int64_t *values = (int64_t *)(self + 1);
    *self = (faces){{.owners = 1}, count, values, (double *)(values + count), 1};
    budget_spend(work, 15 + 2 * count);
    return self;
}

faces *faces_range(budget *work, int64_t low, int64_t high) {
    uint64_t width = number_distance(low, high);
    faces *self = faces_new(work, width + (width < UINT64_MAX));
    double chance = 1 / (double)self->count;
    for (size_t i = 0; i < self->count; i++) {
        self->values[i] = low + (int64_t)i;
        self->chances[i] = chance;
    }
    return self;
}

void faces_normalize(const budget *work, faces *self, double total) {
    double least = total * LEAST_CHANCE;
    for (size_t i = 0; i < self->count; i++) {
        self->chances[i] = self->chances[i] > least ? self->chances[i] / total : LEAST_CHANCE;
    }
    for (size_t i = 0; work->jitters && i < self->count; i++) {
        self->chances[i] = chance_jittered(self->chances[i], i);
    }
}

faces *faces_from_cells(budget *work, const double *cells, size_t count, int64_t low,
                        uint64_t stride, double *total) {
    budget_spend(work, 3 * count);
    size_t possible = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        possible += cells[i] > 0;
        sum += cells[i];
    }
    faces *self = faces_new(work, possible);
    for (size_t i = 0, next = 0; next < possible; i++) {
        self->values[next] = (int64_t)((uint64_t)low + i * stride);
        self->chances[next] = cells[i];
        next += cells[i] > 0;
    }
    faces_normalize(work, self, sum);
    if (total) {
        *total = sum;
    }
    return self;
}

faces *faces_negated(budget *work, const faces *self) {
    faces *negated = faces_new(work, self->count);
    negated->draws = self->draws;
    for (size_t i = 0, from = self->count; from-- > 0; i++) {
        negated->values[i] = number_apply(work, OPERATION_SUBTRACT, 0, self->values[from]);
        negated->chances[i] = self->chances[from];
    }
    return negated;
}

bool faces_are_even(const faces *self) {
    size_t same = 1;
    while (same < self->count && self->chances[same] == self->chances[0]) {
        same++;
    }
    return same >= self->count;
}

uint64_t faces_stride(budget *work, const faces *self, uint64_t stride) {
    for (size_t i = 1; i < self->count && stride != 1; i++) {
        uint64_t gap = number_distance(self->values[i - 1], self->values[i]);
        while (gap != 0 && gap != stride) {
            budget_spend(work, 10);
            uint64_t remainder = stride % gap;
            stride = gap;
            gap = remainder;
        }
    }
    return stride;
}

/* From the likeliest count outwards, so that every term is found from a larger one. */
void chances_of_hits(budget *work, uint64_t tries, double hit, double miss, double *chances,
                     size_t last) {
    const double likeliest = 0x1p990;
    const double negligible = 0x1p-40;
    double all = (double)tries;
    uint64_t mode = (uint64_t)fmin((all + 1) * (hit / (hit + miss)), all);
    memset(chances, 0, (last + 1) * sizeof *chances);
    chances[mode < last ? mode : last] = likeliest;
    double total = likeliest;

    uint64_t high = mode;
    for (double term = likeliest, odds = hit / miss; high < tries && term > negligible;) {
        term *= (double)(tries - high) / (double)(high + 1) * odds;
        high++;
        chances[high < last ? high : last] += term;
        total += term;
    }
    uint64_t low = mode;
    for (double term = likeliest, odds = miss / hit; low > 0 && term > negligible;) {
        term *= (double)low / (double)(tries - low + 1) * odds;
        low--;
        chances[low < last ? low : last] += term;
        total += term;
    }
    faces_normalize(work, &(faces){.count = last + 1, .chances = chances}, total);
    budget_spend(work, 30 + 4 * (high - low) + 2 * last);
}

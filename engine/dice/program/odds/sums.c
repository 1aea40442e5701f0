#include "program/odds/sums.h"

#include <math.h>
#include <string.h>

/* The sum is found a tile of cells at a time, which stays in registers. */
enum { LANES = 4, TILE = 4 * LANES, PRODUCTS_PER_STEP = 5 };

/* Adding an even die takes this for each cell, however many faces it has. */
enum { STEPS_PER_WINDOW = 3 };

typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

/* One value of a die: how many cells it lies above the lowest, and its weight. */
typedef struct tap {
    size_t cell;
    double weight;
} tap;

/* `cells` has a tile of zeros on either side. */
__attribute__((always_inline)) static inline void
fill_tile(double *tile, size_t start, const tap *first, const tap *end, const double *cells) {
    lanes a = {0};
    lanes b = {0};
    lanes c = {0};
    lanes d = {0};
    for (const tap *each = first; each < end; each++) {
        const lanes *from = (const lanes *)(cells + ((ptrdiff_t)start - (ptrdiff_t)each->cell));
        a += from[0] * each->weight;
        b += from[1] * each->weight;
        c += from[2] * each->weight;
        d += from[3] * each->weight;
    }
    lanes *to = (lanes *)tile;
    to[0] = a;
    to[1] = b;
    to[2] = c;
    to[3] = d;
}

#ifdef __x86_64__
/* The same operations in the same order, so the same result. */
__attribute__((target("avx2"))) static void
fill_tile_avx2(double *tile, size_t start, const tap *first, const tap *end, const double *cells) {
    fill_tile(tile, start, first, end, cells);
}
#endif

static void fill_tile_quickly(double *tile, size_t start, const tap *first, const tap *end,
                              const double *cells) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        fill_tile_avx2(tile, start, first, end, cells);
        return;
    }
#endif
    fill_tile(tile, start, first, end, cells);
}

static size_t cell_of(const faces *die, size_t index, uint64_t stride) {
    uint64_t above = number_distance(faces_lowest(die), die->values[index]);
    return stride == 1 ? above : above / stride;
}

static double cell_count(const faces *die, uint64_t stride) {
    return (double)cell_of(die, die->count - 1, stride) + 1;
}

static void add_by_taps(budget *work, double *sum, size_t sum_count, const double *cells,
                        size_t count, const faces *die, uint64_t stride) {
    tap *taps = budget_allocate(work, die->count, sizeof *taps);
    for (size_t i = 0; i < die->count; i++) {
        taps[i] = (tap){cell_of(die, i, stride), die->chances[i] * FULL_WEIGHT};
    }
    const tap *first = taps;
    const tap *end = taps;
    for (size_t start = 0; start < sum_count; start += TILE) {
        while (end < taps + die->count && end->cell < start + TILE) {
            end++;
        }
        while (first < end && first->cell + count <= start) {
            first++;
        }
        budget_spend(work, 10 + (uint64_t)(end - first) * TILE / PRODUCTS_PER_STEP);
        fill_tile_quickly(sum + start, start, first, end, cells);
    }
    budget_free(work, taps);
}

/* Each cell of the sum is that of a window of `size` cells. A running total would subtract, and so
 * lose small chances. But a window is the end of one stretch of that size and the start of the
 * next, and those are both running totals that only add. */
static void add_by_windows(budget *work, double *restrict sum, const double *restrict cells,
                           size_t count, size_t size) {
    budget_spend(work, STEPS_PER_WINDOW * (count + size));
    memset(sum, 0, (count + size - 1) * sizeof *sum);
    for (size_t start = 0; start < count; start += size) {
        size_t end = start + size < count ? start + size : count;
        double head = 0;
        double tail = 0;
        for (size_t up = start, down = end - 1; down > start; up++, down--) {
            head += cells[up];
            sum[up] += head;
            tail += cells[down];
            sum[down + size - 1] = tail;
        }
        head += cells[end - 1];
        for (size_t up = end - 1; up < start + size; up++) {
            sum[up] += head;
        }
    }
}

static bool suits_windows(const faces *die, uint64_t stride) {
    return die->count > STEPS_PER_WINDOW * PRODUCTS_PER_STEP &&
           cell_count(die, stride) == (double)die->count && faces_are_even(die);
}

/* Of adding a die to so many cells. */
static double steps_to_add(const faces *die, uint64_t stride, double cells) {
    return suits_windows(die, stride) ? STEPS_PER_WINDOW * (cells + (double)die->count)
                                      : (double)die->count * (cells + TILE) / PRODUCTS_PER_STEP;
}

static faces *add_in_cells(budget *work, const faces *laid, const faces *added, uint64_t stride,
                           int64_t low) {
    size_t count = cell_of(laid, laid->count - 1, stride) + 1;
    size_t sum_count = count + cell_of(added, added->count - 1, stride);
    double *room = budget_allocate_zeroed(work, count + sum_count + 3 * TILE, sizeof *room);
    double *cells = room + TILE;
    double *sum = cells + count + TILE;
    bool by_windows = suits_windows(added, stride);
    double scale = by_windows ? added->chances[0] * FULL_WEIGHT : 1;
    budget_spend(work, (stride == 1 ? 2 : 12) * (laid->count + added->count));
    for (size_t i = 0; i < laid->count; i++) {
        cells[cell_of(laid, i, stride)] = laid->chances[i] * scale;
    }
    if (by_windows) {
        add_by_windows(work, sum, cells, count, added->count);
    } else {
        add_by_taps(work, sum, sum_count, cells, count, added, stride);
    }
    faces *result = faces_from_cells(work, sum, sum_count, low, stride, NULL);
    budget_free(work, room);
    return result;
}

faces *faces_add_if_close(budget *work, const faces *left, const faces *right) {
    int64_t low = number_apply(work, OPERATION_ADD, faces_lowest(left), faces_lowest(right));
    number_apply(work, OPERATION_ADD, faces_highest(left), faces_highest(right));
    uint64_t stride = faces_stride(work, left, faces_stride(work, right, 0));
    double left_cells = cell_count(left, stride);
    double right_cells = cell_count(right, stride);
    double onto_left = steps_to_add(right, stride, left_cells);
    double onto_right = steps_to_add(left, stride, right_cells);
    double steps = fmin(onto_left, onto_right) + 4 * (left_cells + right_cells);
    if (steps > 200 + 8 * (double)left->count * (double)right->count) {
        return NULL;
    }
    budget_foresee(work, steps);
    return onto_left <= onto_right ? add_in_cells(work, left, right, stride, low)
                                   : add_in_cells(work, right, left, stride, low);
}

static faces *sum_of_two_faced(budget *work, like_dice pool, int64_t low) {
    faces *sum = faces_new(work, (uint64_t)pool.count + 1);
    for (size_t i = 0; i < sum->count; i++) {
        sum->values[i] = (int64_t)((uint64_t)low + i * faces_width(pool.die));
    }
    chances_of_hits(work, pool.count, pool.die->chances[1], pool.die->chances[0], sum->chances,
                    pool.count);
    return sum;
}

static faces *sum_by_windows(budget *work, like_dice pool, int64_t low, uint64_t stride) {
    size_t size = pool.die->count;
    double *cells = budget_allocate(work, pool.count * (size - 1) + 1, sizeof *cells);
    double *next = budget_allocate(work, pool.count * (size - 1) + 1, sizeof *next);
    size_t count = 1;
    cells[0] = FULL_WEIGHT;
    for (size_t rolled = 0; rolled < pool.count; rolled++, count += size - 1) {
        budget_spend(work, count);
        for (size_t i = 0; i < count; i++) {
            next[i] = (cells[i] > 1 ? cells[i] : 1) * pool.die->chances[0];
        }
        add_by_windows(work, cells, next, count, size);
    }
    budget_free(work, next);
    faces *sum = faces_from_cells(work, cells, count, low, stride, NULL);
    budget_free(work, cells);
    return sum;
}

faces *faces_sum_if_direct(budget *work, like_dice pool) {
    const faces *die = pool.die;
    int64_t low = number_apply(work, OPERATION_MULTIPLY, faces_lowest(die), pool.count);
    number_apply(work, OPERATION_MULTIPLY, faces_highest(die), pool.count);
    if (die->count <= 2) {
        return die->count == 1 ? faces_range(work, low, low) : sum_of_two_faced(work, pool, low);
    }
    double fewest = (double)pool.count * (double)(die->count - 1);
    double by_halves = fewest * fewest / 3 / PRODUCTS_PER_STEP;
    double by_windows = fewest * pool.count / 2 * (STEPS_PER_WINDOW + 1);
    uint64_t stride = faces_stride(work, die, 0);
    bool uses_windows = by_windows < by_halves && suits_windows(die, stride);
    budget_foresee(work, uses_windows ? by_windows : by_halves * 3 / 4);
    return uses_windows ? sum_by_windows(work, pool, low, stride) : NULL;
}

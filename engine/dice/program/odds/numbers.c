#include "program/odds/numbers.h"

#include <string.h>

int64_t number_quotient(budget *work, int64_t dividend, int64_t divisor) {
    if (divisor == 0) {
        return 0;
    }
    if ((uint64_t)(dividend | divisor) <= UINT32_MAX) { /* several times quicker */
        budget_spend(work, 4);
        return (uint32_t)dividend / (uint32_t)divisor;
    }
    budget_spend(work, 15);
    return divisor == -1 ? number_apply(work, OPERATION_SUBTRACT, 0, dividend) : dividend / divisor;
}

int64_t number_power(budget *work, int64_t base, int64_t exponent) {
    if (base == 0 && exponent < 0) {
        budget_fail(work, PARLOR_OVERFLOW,
                    "This can raise 0 to a negative power, which is past any number.");
    }
    if (base == -1) {
        return exponent % 2 == 0 ? 1 : -1;
    }
    if (base == 1 || exponent == 0) {
        return 1;
    }
    if (base == 0 || exponent < 0) {
        return 0;
    }
    for (int64_t power = 1;; base = number_apply(work, OPERATION_MULTIPLY, base, base)) {
        budget_spend(work, 4);
        if (exponent % 2 == 1) {
            power = number_apply(work, OPERATION_MULTIPLY, power, base);
        }
        exponent /= 2;
        if (exponent == 0) {
            return power;
        }
    }
}

static void sort_by_insertion(int64_t *numbers, size_t count) {
    for (size_t i = 1; i < count; i++) {
        int64_t next = numbers[i];
        size_t place = i;
        for (; place > 0 && numbers[place - 1] > next; place--) {
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = next;
    }
}

static void merge(const int64_t *from, size_t middle, size_t end, int64_t *to) {
    size_t left = 0;
    size_t right = middle;
    while (left < middle && right < end) {
        bool takes_right = from[right] < from[left];
        *to++ = takes_right ? from[right] : from[left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to, from + left, (middle - left) * sizeof *to);
    memcpy(to + middle - left, from + right, (end - right) * sizeof *to);
}

static size_t fewer(size_t a, size_t b) {
    return a < b ? a : b;
}

/* qsort() would take memory and time that the budget cannot see. */
void numbers_sort(budget *work, int64_t *numbers, size_t count) {
    enum { RUN = 16 };
    budget_spend(work, count * (2 + fewer(count, RUN)));
    for (size_t i = 0; i < count; i += RUN) {
        sort_by_insertion(numbers + i, fewer(RUN, count - i));
    }
    if (count <= RUN) {
        return;
    }
    int64_t *spare = budget_allocate(work, count, sizeof *spare);
    for (size_t run = RUN; run < count; run *= 2) {
        budget_spend(work, 5 * count);
        for (size_t i = 0; i < count; i += 2 * run) {
            merge(numbers + i, fewer(run, count - i), fewer(2 * run, count - i), spare + i);
        }
        memcpy(numbers, spare, count * sizeof *spare);
    }
    budget_free(work, spare);
}

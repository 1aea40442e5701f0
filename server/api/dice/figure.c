#include "dice/figure.h"

#include <math.h>

#include "base/json.h"

enum { DIGITS = 14, HALF = DIGITS / 2, MOST_EXACT = 22 };

static const double tens[MOST_EXACT + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static uint64_t rounded_after_shift(double size, int places) {
    for (; places > MOST_EXACT; places -= MOST_EXACT) {
        size *= tens[MOST_EXACT];
    }
    return (uint64_t)(int64_t)(size * tens[places] + 0.5);
}

/* Sets the digits of a positive size, and gives the power of ten that the first stands for. */
static int find_digits(double size, char digits[DIGITS]) {
    int power = (int)floor(ilogb(size) * (M_LN2 / M_LN10)); /* or one more */
    uint64_t whole = rounded_after_shift(size, DIGITS - 1 - power);
    while (whole >= (uint64_t)tens[DIGITS]) {
        whole = rounded_after_shift(size, DIGITS - 1 - ++power);
    }
    uint32_t high = (uint32_t)(whole / (uint64_t)tens[HALF]);
    uint32_t low = (uint32_t)(whole % (uint64_t)tens[HALF]);
#pragma GCC unroll 7
    for (int i = HALF - 1; i >= 0; i--, high /= 10, low /= 10) {
        digits[i] = (char)('0' + high % 10);
        digits[HALF + i] = (char)('0' + low % 10);
    }
    return power;
}

void dice_print_figure(buffer *out, double figure) {
    double size = fabs(figure);
    if (size >= tens[DIGITS - 1]) {
        json_print_real(out, figure);
        return;
    }
    if (size == 0 || figure == 1) {
        buffer_add_char(out, size == 0 ? '0' : '1');
        return;
    }
    char digits[DIGITS];
    int power = find_digits(size, digits);
    size_t length = DIGITS;
    while (digits[length - 1] == '0') {
        length--;
    }
    if (figure < 0) {
        buffer_add_char(out, '-');
    }
    if (power < 0 && power >= -4) {
        buffer_add_bytes(out, "0.000", (size_t)(1 - power));
        buffer_add_bytes(out, digits, length);
        return;
    }
    size_t before_point = power < 0 ? 1 : (size_t)power + 1;
    buffer_add_bytes(out, digits, before_point);
    if (length > before_point) {
        buffer_add_char(out, '.');
        buffer_add_bytes(out, digits + before_point, length - before_point);
    }
    if (power < 0) {
        buffer_add_char(out, 'e');
        buffer_add_integer(out, power);
    }
}

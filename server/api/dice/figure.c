#include "dice/figure.h"

#include <endian.h>
#include <math.h>

#include "base/json.h"

enum { DIGITS = 14, COPIED = 16, MOST_EXACT = 22 };

static const double tens[MOST_EXACT + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static uint64_t rounded_after_shift(double size, int places) {
    for (; places > MOST_EXACT; places -= MOST_EXACT) {
        size *= tens[MOST_EXACT];
    }
    return (uint64_t)(int64_t)(size * tens[places] + 0.5);
}

/* Eight digits, with leading zeros. All four pairs, and then all digits, are parted at once. */
static void write_eight(char *digits, uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x7F0000007FU;
    uint64_t pairs = (fours - 100 * hundreds) << 16 | hundreds;
    uint64_t leading = pairs * 103 >> 10 & 0x000F000F000F000FU;
    uint64_t text = htole64(((pairs - 10 * leading) << 8 | leading) + 0x3030303030303030U);
    memcpy(digits, &text, sizeof text);
}

/* Sets the digits of a positive size, and gives the power of ten that the first stands for. */
static int find_digits(double size, char *digits) {
    int power = (int)(ilogb(size) * (M_LN2 / M_LN10) + 400) - 400; /* or one more */
    uint64_t whole = rounded_after_shift(size, DIGITS - 1 - power);
    while (whole >= (uint64_t)tens[DIGITS]) {
        whole = rounded_after_shift(size, DIGITS - 1 - ++power);
    }
    write_eight(digits, whole / 1000000);
    write_eight(digits + 8, whole % 1000000 * 100);
    return power;
}

/* It copies more than it keeps, since a copy of a fixed length needs no call. */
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
    if (out->length + 3 * COPIED >= out->capacity && !buffer_grow(out, 3 * COPIED)) {
        return;
    }
    char digits[2 * COPIED] = {0};
    int power = find_digits(size, digits);
    char *at = out->text + out->length;
    *at = '-';
    at += figure < 0;
    bool has_exponent = power < -4;
    if (power < 0 && !has_exponent) {
        memcpy(at, "0.000", sizeof "0.000");
        memcpy(at + 1 - power, digits, COPIED);
        at += 1 - power + DIGITS;
    } else {
        int before_point = has_exponent ? 1 : power + 1;
        memcpy(at, digits, COPIED);
        at[before_point] = '.';
        memcpy(at + before_point + 1, digits + before_point, COPIED);
        at += 1 + DIGITS;
    }
    while (at[-1] == '0') {
        at--;
    }
    at -= at[-1] == '.';
    *at = '\0';
    out->length = (size_t)(at - out->text);
    if (has_exponent) {
        buffer_add_char(out, 'e');
        buffer_add_integer(out, power);
    }
}

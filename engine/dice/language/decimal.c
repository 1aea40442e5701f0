#include "language/decimal.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

dice_decimal dice_decimal_of(double p) {
    if (!(p > 0) || p >= 1) {
        return (dice_decimal){.digits = p >= 1};
    }
    char text[48];
    int decimals = -1;
    do {
        snprintf(text, sizeof text, "%.*e", ++decimals, p);
    } while (decimals < DBL_DECIMAL_DIG - 1 && strtod(text, NULL) != p);

    dice_decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') { /* skips the decimal point of any locale */
            decimal.digits = decimal.digits * 10 + (uint64_t)(*at - '0');
        }
    }
    decimal.places = (unsigned)(decimals - strtol(at + 1, NULL, 10));
    return decimal;
}

uint64_t dice_decimal_scale(dice_decimal decimal) {
    uint64_t scale = 1;
    for (unsigned i = 0; i < decimal.places; i++) {
        scale *= 10;
    }
    return scale;
}

uint64_t dice_decimal_share(dice_decimal share, uint64_t total) {
    unsigned __int128 needed = (unsigned __int128)share.digits * total;
    for (unsigned i = 0; i < share.places && needed > 1; i++) {
        needed = (needed + 9) / 10;
    }
    return (uint64_t)needed;
}

#include "shared/signs.h"

char dice_plain_sign(uint32_t point) {
    switch (point) {
    case U'−':
    case U'–':
        return '-';
    case U'÷':
        return '/';
    default:
        return 0;
    }
}

#include "shared/signs.h"

#include <string.h>

char dice_plain_sign(uint32_t point) {
    if ((point >= U'‐' && point <= U'―') || point == U'−') { /* hyphens, dashes and the minus */
        return '-';
    }
    if (point >= U'！' && point <= U'～') {
        char narrow = (char)(point - U'！' + '!');
        return (char)(strchr("[]{}", narrow) ? 0 : narrow); /* a name or a label may hold those */
    }
    return point == U'÷' ? '/' : 0;
}

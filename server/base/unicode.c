#include "base/unicode.h"

#include <string.h>
#include <unictype.h>
#include <uninorm.h>

#include "base/memory.h"
#include "common/utf8.h"

enum { FIRST_TAG = 0xE0020, LAST_TAG = 0xE007F, BRAILLE_BLANK = 0x2800 };

char *unicode_compose(const char *text) {
    size_t size;
    return must_have(
        u8_normalize(UNINORM_NFC, (const uint8_t *)text, strlen(text) + 1, NULL, &size));
}

bool unicode_is_printable(uint32_t point) {
    const uint32_t unprintable =
        UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf | UC_CATEGORY_MASK_Zl | UC_CATEGORY_MASK_Zp;
    return uc_is_property_join_control(point) || (point >= FIRST_TAG && point <= LAST_TAG) ||
           !(uc_is_general_category_withtable(point, unprintable) ||
             uc_is_property_not_a_character(point));
}

bool unicode_is_visible(uint32_t point) {
    return !utf8_is_space(point) && point != BRAILLE_BLANK &&
           !uc_is_property_default_ignorable_code_point(point) &&
           !uc_is_general_category_withtable(point, UC_CATEGORY_MASK_M);
}

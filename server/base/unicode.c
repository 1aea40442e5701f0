#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include "base/memory.h"
#include "common/array.h"
#include "common/buffer.h"
#include "common/utf8.h"

enum { FIRST_TAG = 0xE0020, LAST_TAG = 0xE007F, BRAILLE_BLANK = 0x2800, DOT_ABOVE = 0x307 };

static char *normalize(uninorm_t form, const char *text) {
    size_t size;
    return must_have(u8_normalize(form, (const uint8_t *)text, strlen(text) + 1, NULL, &size));
}

char *unicode_compose(const char *text) {
    return normalize(UNINORM_NFC, text);
}

/* Small letters that look Latin, or whose capitals do. Turkish has I as the capital of the last. */
static uint32_t latin_double(uint32_t point) {
    static const uint32_t doubles[] = U"авекмнорстухѕіјԛԝ"
                                      U"αβεζηικμνορτυχ"
                                      U"ı";
    static const char latin[] = "abekmhopctyxsijqw"
                                "abezhikmnoptyx"
                                "i";
    const uint32_t *found = u32_strchr(doubles, point);
    return found ? (uint32_t)latin[found - doubles] : point;
}

static void add_point(buffer *out, uint32_t point) {
    uint8_t bytes[4];
    buffer_add_bytes(out, (char *)bytes, (size_t)u8_uctomb(bytes, point, sizeof bytes));
}

char *unicode_fold(const char *text) {
    size_t size;
    char *caseless = must_have(
        u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFKD, NULL, &size));
    buffer kept = {0};
    uint32_t last = ' ';
    for (const char *at = caseless; *at;) {
        uint32_t point = latin_double(utf8_next(&at));
        if (point == UTF8_INVALID || uc_is_property_default_ignorable_code_point(point) ||
            (point == DOT_ABOVE && last == 'i')) {
            continue;
        }
        if (utf8_is_space(point) || point == BRAILLE_BLANK) {
            last = ' ';
            continue;
        }
        if (last == ' ' && kept.length) {
            buffer_add_char(&kept, ' ');
        }
        add_point(&kept, last = point);
    }
    char *folded = unicode_compose(kept.length ? must_have(kept.text) : "");
    buffer_free(&kept);
    free(caseless);
    return folded;
}

/* NULL for a letter that may stand among any others. */
static const uc_script_t *alphabet_of(uint32_t point) {
    static const char *const mixers[] = {"Common",   "Inherited", "Han",     "Hiragana",
                                         "Katakana", "Hangul",    "Bopomofo"};
    const uc_script_t *script = uc_script(point);
    for (size_t i = 0; script && i < COUNT_OF(mixers); i++) {
        script = strcmp(script->name, mixers[i]) == 0 ? NULL : script;
    }
    return script;
}

bool unicode_mixes_scripts(const char *text) {
    char *plain = normalize(UNINORM_NFKD, text);
    const uc_script_t *of_word = NULL;
    bool mixes = false;
    for (const char *at = plain; *at && !mixes;) {
        uint32_t point = utf8_next(&at);
        const uc_script_t *own = alphabet_of(point);
        if (own && uc_is_general_category_withtable(point, UC_CATEGORY_MASK_L)) {
            mixes = of_word && own != of_word;
            of_word = own;
        } else if (utf8_is_space(point) ||
                   uc_is_general_category_withtable(point, UC_CATEGORY_MASK_P)) {
            of_word = NULL;
        }
    }
    free(plain);
    return mixes;
}

bool unicode_piles_accents(const char *text) {
    /* Greek has three on a letter. A script's own marks, as in Tibetan, stack higher. */
    enum { MOST_ACCENTS = 3, MOST_MARKS = 5 };
    char *parts = normalize(UNINORM_NFD, text);
    int accents = 0;
    int marks = 0;
    uint32_t last = 0;
    bool piles = false;
    for (const char *at = parts; *at && !piles;) {
        uint32_t point = utf8_next(&at);
        if (uc_is_property_default_ignorable_code_point(point)) {
            continue;
        }
        bool is_mark =
            uc_is_general_category_withtable(point, UC_CATEGORY_MASK_Mn | UC_CATEGORY_MASK_Me);
        marks = is_mark ? marks + 1 : 0;
        accents = is_mark ? accents + !alphabet_of(point) : 0;
        piles = marks > MOST_MARKS || accents > MOST_ACCENTS || (is_mark && point == last);
        last = point;
    }
    free(parts);
    return piles;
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

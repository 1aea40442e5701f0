#include "parser/scanner.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "common/utf8.h"
#include "shared/signs.h"

/* Near enough without Unicode's tables: all but the blocks of punctuation, symbols and emoji. */
static bool is_foreign_letter(uint32_t point) {
    return (point >= 0xC0 && point < 0x2000) || (point >= 0x2C00 && point < 0x2E00) ||
           (point >= 0x3040 && point < 0xE000) || (point >= 0xF900 && point < 0xFE00) ||
           (point >= 0xFF21 && point < 0x1F000) || point >= 0x20000;
}

static char fold(uint32_t point) {
    char sign = dice_plain_sign(point);
    point = sign ? (uint32_t)sign : point;
    if (utf8_is_space(point)) {
        return ' ';
    }
    if (utf8_is_control(point)) {
        return FOLDED_CONTROL;
    }
    if (point < 0x80) {
        return (char)(point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point);
    }
    switch (point) {
    case U'×':
        return FOLDED_TIMES[0];
    case U'≠':
        return FOLDED_UNEQUAL[0];
    case U'≤':
        return FOLDED_AT_MOST[0];
    case U'≥':
        return FOLDED_AT_LEAST[0];
    default:
        return is_foreign_letter(point) ? FOLDED_LETTER : FOLDED_OTHER;
    }
}

parlor_status scanner_open(dice_scanner *scanner, const char *text, parlor_error *error) {
    size_t bytes = strlen(text);
    *scanner = (dice_scanner){
        .text = text,
        .folded = calloc(bytes + 1, 1),
        .offsets = calloc(bytes + 1, sizeof *scanner->offsets),
    };
    if (!scanner->folded || !scanner->offsets) {
        return fail_no_memory(error);
    }
    for (const char *at = text; *at;) {
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID) {
            return fail_at(error, PARLOR_BAD_EXPRESSION,
                           span_of(scanner->length, scanner->length + 1),
                           "This is not UTF-8. Save or send the expression in that encoding.");
        }
        scanner->folded[scanner->length++] = fold(point);
        scanner->offsets[scanner->length] = (size_t)(at - text);
    }
    return PARLOR_OK;
}

void scanner_close(dice_scanner *scanner) {
    free(scanner->folded);
    free(scanner->offsets);
}

size_t scanner_skip_space(const dice_scanner *scanner, size_t at) {
    while (scanner->folded[at] == ' ') {
        at++;
    }
    return at;
}

size_t scanner_skip_digits(const dice_scanner *scanner, size_t at) {
    while (folded_is_digit(scanner->folded[at])) {
        at++;
    }
    return at;
}

static size_t skip_letters(const dice_scanner *scanner, size_t at) {
    while (folded_is_letter(scanner->folded[at])) {
        at++;
    }
    return at;
}

size_t scanner_next(const dice_scanner *scanner) {
    return scanner_skip_space(scanner, scanner->at);
}

char scanner_peek(const dice_scanner *scanner) {
    return scanner->folded[scanner_next(scanner)];
}

bool scanner_is_done(const dice_scanner *scanner) {
    size_t next = scanner_next(scanner);
    return next == scanner->length || (scanner->folded[next] == '#' && next > scanner->at);
}

bool scanner_has(const dice_scanner *scanner, size_t at, const char *symbol) {
    return scanner->folded[at] == symbol[0] &&
           strncmp(scanner->folded + at, symbol, strlen(symbol)) == 0;
}

bool scanner_sees(const dice_scanner *scanner, const char *symbol) {
    return scanner_has(scanner, scanner_next(scanner), symbol);
}

bool scanner_take(dice_scanner *scanner, const char *symbol) {
    if (!scanner_sees(scanner, symbol)) {
        return false;
    }
    scanner->at = scanner_next(scanner) + strlen(symbol);
    return true;
}

bool scanner_take_word(dice_scanner *scanner, const char *word) {
    return scanner_sees(scanner, word) &&
           !folded_is_letter(scanner->folded[scanner_next(scanner) + strlen(word)]) &&
           scanner_take(scanner, word);
}

parlor_span scanner_next_span(const dice_scanner *scanner) {
    size_t start = scanner_next(scanner);
    if (scanner_is_done(scanner)) {
        return span_of(start, start);
    }
    size_t end = folded_is_digit(scanner->folded[start]) ? scanner_skip_digits(scanner, start)
                                                         : skip_letters(scanner, start);
    return span_of(start, end > start ? end : start + 1);
}

bool scanner_spells(const dice_scanner *scanner, parlor_span span, const char *word) {
    return span.end - span.start == strlen(word) && scanner_has(scanner, span.start, word);
}

parlor_span scanner_trim(const dice_scanner *scanner, parlor_span span) {
    while (span.end > span.start && scanner->folded[span.end - 1] == ' ') {
        span.end--;
    }
    return span_of(span.end > span.start ? scanner_skip_space(scanner, span.start) : span.end,
                   span.end);
}

int64_t scanner_number(const dice_scanner *scanner, parlor_span digits) {
    int64_t number = 0;
    for (size_t at = digits.start; at < digits.end && number <= UINT32_MAX; at++) {
        number = number * 10 + (scanner->folded[at] - '0');
    }
    return number;
}

dice_quote scanner_quote(const dice_scanner *scanner, parlor_span span) {
    static const char ellipsis[] = "…";
    dice_quote quote = {{0}};
    size_t used = 0;
    for (size_t at = span.start; at < span.end; at++) {
        char folded = scanner->folded[at];
        bool unprintable = folded == ' ' || folded == FOLDED_CONTROL;
        const char *stand_in = folded == ' ' ? " " : "?";
        size_t bytes = unprintable ? 1 : scanner->offsets[at + 1] - scanner->offsets[at];
        if (used + bytes + sizeof ellipsis > sizeof quote.text) {
            memcpy(quote.text + used, ellipsis, sizeof ellipsis);
            break;
        }
        memcpy(quote.text + used, unprintable ? stand_in : scanner->text + scanner->offsets[at],
               bytes);
        used += bytes;
    }
    return quote;
}

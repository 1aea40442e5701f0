#include "program/syntax/lexer.h"

#include <string.h>

#include "common/array.h"
#include "common/utf8.h"
#include "grammar.tab.h"
#include "shared/signs.h"

typedef struct spelled {
    const char *text;
    int kind;
} spelled;

static const spelled keywords[] = {
    {"output", LEX_OUTPUT},     {"named", LEX_NAMED},   {"set", LEX_SET}, {"to", LEX_TO},
    {"function", LEX_FUNCTION}, {"result", LEX_RESULT}, {"if", LEX_IF},   {"else", LEX_ELSE},
    {"loop", LEX_LOOP},         {"over", LEX_OVER},
};

/* Those past the first three are what an editor or a web page makes of the plain ones. */
static const spelled long_signs[] = {
    {"!=", LEX_UNEQUAL}, {"<=", LEX_AT_MOST}, {">=", LEX_AT_LEAST}, {"≠", LEX_UNEQUAL},
    {"≤", LEX_AT_MOST},  {"≥", LEX_AT_LEAST}, {"×", '*'},           {"…", LEX_RANGE},
};

static bool starts_with(const char *at, const char *text) {
    return *at == *text && strncmp(at, text, strlen(text)) == 0;
}

bool lexer_spells(const lexer *self, place where, const char *word) {
    return starts_with(self->text + where.start, word) && where.end - where.start == strlen(word);
}

/* Stops at a comment that never ends. */
static const char *skip_blanks(const char *at) {
    for (const char *end;; at = end + 1) {
        at += strspn(at, " \n");
        at = *at > ' ' && *at <= '~' ? at : utf8_skip_space(at);
        end = *at == '\\' ? strchr(at + 1, '\\') : NULL;
        if (!end) {
            return at;
        }
    }
}

static const char *read_number(const char *at, lexeme *next) {
    next->kind = LEX_NUMBER;
    for (; *at >= '0' && *at <= '9'; at++) {
        if (__builtin_mul_overflow(next->number, 10, &next->number) ||
            __builtin_add_overflow(next->number, *at - '0', &next->number)) {
            next->kind = LEX_UNKNOWN;
        }
    }
    return at;
}

static int kind_of_word(const lexer *self, place where) {
    if (lexer_spells(self, where, "d")) {
        return LEX_D;
    }
    for (size_t i = 0; !self->open_calls && !self->in_signature && i < COUNT_OF(keywords); i++) {
        if (lexer_spells(self, where, keywords[i].text)) {
            return keywords[i].kind;
        }
    }
    return LEX_WORD;
}

/* The length of the quotation mark here, or 0. A string that opens plainly may hold curly ones. */
static size_t quote_at(const char *at, bool may_curl) {
    return *at == '"' ? 1 : may_curl && (starts_with(at, "“") || starts_with(at, "”")) ? 3 : 0;
}

static const char *read_string(const char *start, lexeme *next) {
    const char *inside = start + quote_at(start, true);
    for (const char *at = inside; *at; at++) {
        size_t closing = quote_at(at, *start != '"');
        if (closing) {
            next->kind = LEX_STRING;
            return at + closing;
        }
    }
    return inside;
}

place lexer_contents(const lexer *self, place string) {
    return (place){string.start + (self->text[string.start] == '"' ? 1 : 3),
                   string.end - (self->text[string.end - 1] == '"' ? 1 : 3)};
}

static const char *read_sign(const char *at, lexeme *next) {
    for (size_t i = 0; i < COUNT_OF(long_signs); i++) {
        if (starts_with(at, long_signs[i].text)) {
            next->kind = long_signs[i].kind;
            return at + strlen(long_signs[i].text);
        }
    }
    if (*at == '.' && *skip_blanks(at + 1) == '.') {
        next->kind = LEX_RANGE;
        return skip_blanks(at + 1) + 1;
    }
    uint32_t point = utf8_next(&at);
    int sign = point < 0x80 ? (int)point : dice_plain_sign(point);
    if (sign && strchr("+-*/^@#!&|=<>()[]{},:?", sign)) {
        next->kind = sign;
    }
    return at;
}

static void keep_track(lexer *self, lexeme next) {
    self->open_calls += next.kind == '[';
    self->open_calls -= next.kind == ']' && self->open_calls > 0;
    self->in_signature = next.kind == LEX_FUNCTION || (self->in_signature && next.kind != '{');
    self->recent[2] = self->recent[1];
    self->recent[1] = self->recent[0];
    self->recent[0] = next;
}

lexeme lexer_next(lexer *self) {
    const char *start = skip_blanks(self->text + self->recent[0].where.end);
    const char *end = start;
    lexeme next = {LEX_UNKNOWN};
    if (!*start) {
        next.kind = LEX_END;
    } else if (*start >= '0' && *start <= '9') {
        end = read_number(start, &next);
    } else if (is_name_letter(*start)) {
        next.kind = LEX_NAME;
        while (is_name_letter(*end)) {
            end++;
        }
    } else if (*start >= 'a' && *start <= 'z') {
        next.kind = LEX_WORD;
        while (*end >= 'a' && *end <= 'z') {
            end++;
        }
    } else {
        end = quote_at(start, true) ? read_string(start, &next) : read_sign(start, &next);
    }
    next.where = (place){(uint32_t)(start - self->text), (uint32_t)(end - self->text)};
    if (next.kind == LEX_WORD) {
        next.kind = kind_of_word(self, next.where);
    }
    keep_track(self, next);
    return next;
}

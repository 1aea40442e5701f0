/* The text of an expression, folded to one byte per code point so that a position is a span's edge.
 *
 * Folding lowers ASCII letters, makes all white space ' ', and gives each pasted sign its plain
 * twin or a code below. Keywords need no space around them (`4d6droplowest`), so there are no
 * tokens: the parser asks for the symbol that it wants. */
#pragma once

#include <parlor/error.h>

#include <stdint.h>

/* What characters outside printable ASCII fold to. */
#define FOLDED_TIMES "\1"
#define FOLDED_UNEQUAL "\2"
#define FOLDED_AT_MOST "\3"
#define FOLDED_AT_LEAST "\4"
enum { FOLDED_LETTER = 5, FOLDED_CONTROL, FOLDED_OTHER };

typedef struct dice_scanner {
    const char *text; /* borrowed */
    char *folded;     /* ends with a zero byte */
    size_t *offsets;  /* of each position in `text`, the end included */
    size_t length;
    size_t at; /* just past the last thing that was taken */
} dice_scanner;

/* Refuses text that is not UTF-8. Close the scanner whether or not this succeeds. */
parlor_status scanner_open(dice_scanner *scanner, const char *text, parlor_error *error);
void scanner_close(dice_scanner *scanner);

static inline bool folded_is_digit(char folded) {
    return folded >= '0' && folded <= '9';
}

static inline bool folded_is_letter(char folded) {
    return (folded >= 'a' && folded <= 'z') || folded == FOLDED_LETTER;
}

/* The first position from `at` on that is not white space, or not a digit. */
size_t scanner_skip_space(const dice_scanner *scanner, size_t at);
size_t scanner_skip_digits(const dice_scanner *scanner, size_t at);

/* Where the next thing starts, and its first character. */
size_t scanner_next(const dice_scanner *scanner);
char scanner_peek(const dice_scanner *scanner);

/* Whether nothing is left but white space and a comment. */
bool scanner_is_done(const dice_scanner *scanner);

/* Whether `symbol`, in lower case, stands at `at`; is the next thing; was next and is now taken. */
bool scanner_has(const dice_scanner *scanner, size_t at, const char *symbol);
bool scanner_sees(const dice_scanner *scanner, const char *symbol);
bool scanner_take(dice_scanner *scanner, const char *symbol);

/* As scanner_take(), unless a letter follows. */
bool scanner_take_word(dice_scanner *scanner, const char *word);

static inline parlor_span span_of(size_t start, size_t end) {
    return (parlor_span){start, end};
}

/* The next word, number or single character; empty at the end. */
parlor_span scanner_next_span(const dice_scanner *scanner);

/* Whether the span has just `word`, in lower case. */
bool scanner_spells(const dice_scanner *scanner, parlor_span span, const char *word);

/* The span without the white space at its ends. */
parlor_span scanner_trim(const dice_scanner *scanner, parlor_span span);

/* The number that some digits spell, or else one that is past 32 bits. */
int64_t scanner_number(const dice_scanner *scanner, parlor_span digits);

/* A stretch of the text as typed, fit for a message: on one line, and cut short if it is long. */
typedef struct dice_quote {
    char text[52];
} dice_quote;

dice_quote scanner_quote(const dice_scanner *scanner, parlor_span span);

/* Reading and writing hands as the lines of a larger text. */
#pragma once

#include <parlor/cards.h>

/* The bytes from `start` up to `end`. They may be anything, and need no zero after them. */
typedef struct text_slice {
    const char *start;
    const char *end;
} text_slice;

static inline bool slice_is_empty(text_slice text) {
    return text.start == text.end;
}

text_slice slice_after_space(text_slice text);

/* As parlor_hand_parse(), for a size from 0 to 5. */
parlor_status hand_parse_slice(text_slice text, int size, parlor_hand *hand, parlor_error *error);

enum { HAND_LINE_SIZE = PARLOR_HAND_TEXT_SIZE + 1 };

/* As parlor_hand_print(), with a line feed. Returns the length. */
size_t hand_print_line(parlor_hand hand, char line[HAND_LINE_SIZE]);

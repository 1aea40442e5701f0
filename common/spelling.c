#include "common/spelling.h"

#include <string.h>

/* Longer words are compared by their beginnings, which bounds the cost. */
enum { LONGEST_WORD = 40 };

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

bool spelling_matches(const char *typed, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++) {
        if (!word[i] || folded(typed[i]) != folded(word[i])) {
            return false;
        }
    }
    return !word[length];
}

/* Edit distance in which swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t changed = edits[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            edits[i][j] = least(changed, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[a_length][b_length];
}

void spelling_offer(spelling *search, const char *word) {
    size_t distance = edit_distance(search->typed, least(search->length, LONGEST_WORD), word,
                                    least(strlen(word), LONGEST_WORD));
    if (!search->nearest || distance < search->distance) {
        search->nearest = word;
        search->distance = distance;
    }
}

bool spelling_is_close(const spelling *search) {
    return search->nearest && search->distance <= 1 + strlen(search->nearest) / 4;
}

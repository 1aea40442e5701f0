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

/* Edit distance in which swapping two neighbours is one edit. It gives up at `enough`, and so
 * leaves out the cells that are that far from the diagonal. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t enough) {
    if (a_length >= b_length + enough || b_length >= a_length + enough) {
        return enough;
    }
    unsigned char edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    memset(edits, (int)enough, sizeof edits);
    for (size_t i = 0; i <= a_length; i++) {
        size_t fewest = enough;
        for (size_t j = i - least(i, enough); j <= least(b_length, i + enough); j++) {
            size_t cost = i + j;
            if (i > 0 && j > 0) {
                cost = edits[i - 1][j - 1] + (size_t)(folded(a[i - 1]) != folded(b[j - 1]));
                cost = least(cost, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                cost = least(cost, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = (unsigned char)cost;
            fewest = least(fewest, cost);
        }
        if (fewest == enough) {
            return enough;
        }
    }
    return edits[a_length][b_length];
}

static void offer_within(spelling *search, const char *word, size_t enough) {
    enough = search->nearest ? least(enough, search->distance) : enough;
    size_t distance = edit_distance(search->typed, least(search->length, LONGEST_WORD), word,
                                    least(strlen(word), LONGEST_WORD), enough);
    if (distance < enough) {
        search->nearest = word;
        search->distance = distance;
    }
}

static size_t farthest_slip(const char *word) {
    return 1 + strlen(word) / 4;
}

void spelling_offer(spelling *search, const char *word) {
    offer_within(search, word, LONGEST_WORD + 1);
}

void spelling_offer_if_close(spelling *search, const char *word) {
    offer_within(search, word, least(farthest_slip(word), LONGEST_WORD) + 1);
}

bool spelling_is_close(const spelling *search) {
    return search->nearest && search->distance <= farthest_slip(search->nearest);
}

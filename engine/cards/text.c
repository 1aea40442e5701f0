/* Hands and feedback as people write them. */
#include "cards/text.h"

#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "cards/hand.h"
#include "common/array.h"
#include "common/utf8.h"

enum { NONE = -1, TEN = 8, QUOTED_BYTES = 24, LONGEST_CHARACTER = 4 };

static const char rank_letters[] = "23456789TJQKA";
static const char suit_letters[] = "CDHS";
static const uint32_t suit_signs[SUITS][2] = {
    {U'♣', U'♧'}, {U'♦', U'♢'}, {U'♥', U'♡'}, {U'♠', U'♤'}};

/* Removes and returns the first character, or UTF8_INVALID if there is none. */
static uint32_t take_character(text_slice *text) {
    if (slice_is_empty(*text)) {
        return UTF8_INVALID;
    }
    if ((unsigned char)*text->start < 0x80) {
        return (uint32_t)*text->start++;
    }
    char bytes[LONGEST_CHARACTER + 1] = "";
    size_t left = (size_t)(text->end - text->start);
    memcpy(bytes, text->start, left < LONGEST_CHARACTER ? left : LONGEST_CHARACTER);
    const char *after = bytes;
    uint32_t point = utf8_next(&after);
    text->start += after - bytes;
    return point;
}

/* Removes the first character if it is this one. */
static bool take_if(text_slice *text, uint32_t wanted) {
    text_slice rest = *text;
    bool found = take_character(&rest) == wanted;
    text->start = found ? rest.start : text->start;
    return found;
}

/* Removes and returns the leading characters that are of a kind, or those that are not. */
static text_slice take_while(text_slice *text, bool (*is_of_kind)(uint32_t), bool wanted) {
    const char *start = text->start;
    for (text_slice rest = *text;
         !slice_is_empty(rest) && is_of_kind(take_character(&rest)) == wanted;) {
        text->start = rest.start;
    }
    return (text_slice){start, text->start};
}

text_slice slice_after_space(text_slice text) {
    take_while(&text, utf8_is_space, true);
    return text;
}

static bool is_separator(uint32_t point) {
    return point == ',' || utf8_is_space(point);
}

/* Removes and returns the next word, which is empty if there is none. */
static text_slice take_word(text_slice *text) {
    take_while(text, is_separator, true);
    return take_while(text, is_separator, false);
}

/* What stands between two marks that enclose the whole text, or else the text as it is. */
static text_slice inside(text_slice text, char opening, char closing) {
    text_slice inner = slice_after_space(text);
    if (!take_if(&inner, (uint32_t)opening)) {
        return text;
    }
    inner.end = memchr(inner.start, closing, (size_t)(text.end - inner.start));
    bool encloses =
        inner.end && slice_is_empty(slice_after_space((text_slice){inner.end + 1, text.end}));
    return encloses ? inner : text;
}

static parlor_span span_of(text_slice whole, text_slice word) {
    parlor_span span = {0};
    for (whole.end = word.end; !slice_is_empty(whole); take_character(&whole)) {
        span.start += whole.start < word.start;
        span.end++;
    }
    return span;
}

static parlor_status refuse_word(text_slice whole, text_slice word, parlor_status status,
                                 const char *complaint, const char *advice, parlor_error *error) {
    bool cut = word.end - word.start > QUOTED_BYTES;
    return fail_at(error, status, span_of(whole, word), "\"%.*s%s\" %s. %s",
                   cut ? QUOTED_BYTES : (int)(word.end - word.start), word.start, cut ? "..." : "",
                   complaint, advice);
}

static int letter_index(const char *letters, uint32_t point) {
    uint32_t capital = point >= 'a' && point <= 'z' ? point - 'a' + 'A' : point;
    for (int i = 0; letters[i]; i++) {
        if (capital == (uint32_t)letters[i]) {
            return i;
        }
    }
    return NONE;
}

static int take_rank(text_slice *word) {
    uint32_t point = take_character(word);
    return point == '1' && take_if(word, '0') ? TEN : letter_index(rank_letters, point);
}

static int take_suit(text_slice *word) {
    uint32_t point = take_character(word);
    for (int suit = 0; suit < SUITS; suit++) {
        if (point == suit_signs[suit][0] || point == suit_signs[suit][1]) {
            /* Phones add a selector that asks for a sign to be drawn as text, or as an emoji. */
            (void)(take_if(word, 0xFE0E) || take_if(word, 0xFE0F));
            return suit;
        }
    }
    return letter_index(suit_letters, point);
}

static bool has_card(text_slice text) {
    for (; !slice_is_empty(text); take_character(&text)) {
        text_slice rest = text;
        if (take_rank(&rest) != NONE && take_suit(&rest) != NONE) {
            return true;
        }
    }
    return false;
}

/* Returns NULL, or how to mend the word. */
static const char *read_card(text_slice word, int *card) {
    int rank = take_rank(&word);
    int suit = take_suit(&word);
    if (rank != NONE && suit == NONE) {
        return "Put its suit (C, D, H or S) straight after its rank, as in QH.";
    }
    if (rank != NONE && has_card(word)) {
        return "Put a space or a comma between cards, as in QH 4C.";
    }
    if (rank == NONE || !slice_is_empty(word)) {
        return "Start with its rank (2 to 10, T, J, Q, K or A) and then give its suit, as in QH.";
    }
    *card = card_of(suit, rank);
    return NULL;
}

static parlor_status add_card(text_slice whole, text_slice word, parlor_hand *hand,
                              parlor_error *error) {
    int card = 0;
    const char *advice = read_card(word, &card);
    if (advice) {
        return refuse_word(whole, word, PARLOR_BAD_HAND, "is not a card", advice, error);
    }
    if (hand_has(*hand, card)) {
        return fail_at(error, PARLOR_BAD_HAND, span_of(whole, word),
                       "%c%c is in the hand twice, and the deck has one of each card. Change one.",
                       rank_letters[card_rank(card)], suit_letters[card_suit(card)]);
    }
    *hand = hand_with(*hand, card);
    return PARLOR_OK;
}

parlor_status hand_parse_slice(text_slice text, int size, parlor_hand *hand, parlor_error *error) {
    parlor_hand read = {0};
    text_slice cards = inside(text, '[', ']');
    bool is_list = cards.start != text.start;
    for (text_slice word; !slice_is_empty(word = take_word(&cards));) {
        /* Most languages print a list with quotes around each item. */
        word = is_list ? inside(inside(word, '"', '"'), '\'', '\'') : word;
        parlor_status status = add_card(text, word, &read, error);
        if (status != PARLOR_OK) {
            return status;
        }
    }
    int given = parlor_hand_size(read);
    if (size == 0 && !hand_is_valid(read, given)) {
        return fail(error, PARLOR_BAD_HAND,
                    "A hand has 1 to %d cards, such as 4C TS, and this one has %d.", MAX_CARDS,
                    given);
    }
    if (size != 0 && given != size) {
        return fail(error, PARLOR_BAD_HAND, "This hand needs %d card%s, and it has %d.", size,
                    size == 1 ? "" : "s", given);
    }
    *hand = read;
    return PARLOR_OK;
}

static text_slice whole_of(const char *text) {
    return (text_slice){text, text + strlen(text)};
}

parlor_status parlor_hand_parse(const char *text, int size, parlor_hand *hand,
                                parlor_error *error) {
    parlor_status status = size == 0 ? PARLOR_OK : hand_size_check(size, error);
    return status == PARLOR_OK ? hand_parse_slice(whole_of(text), size, hand, error) : status;
}

parlor_status parlor_feedback_parse(const char *text, int size, parlor_feedback *feedback,
                                    parlor_error *error) {
    parlor_status status = hand_size_check(size, error);
    if (status != PARLOR_OK) {
        return status;
    }
    text_slice whole = whole_of(text);
    text_slice numbers = inside(inside(whole, '(', ')'), '[', ']');
    int counts[5];
    size_t given = 0;
    for (text_slice word; !slice_is_empty(word = take_word(&numbers)); given++) {
        int count = *word.start - '0';
        if (word.end - word.start > 1 || count < 0 || count > size) {
            char advice[80];
            snprintf(advice, sizeof advice, "Give five numbers from 0 to %d, as in 0 1 1 0 1.",
                     size);
            return refuse_word(whole, word, PARLOR_IMPOSSIBLE_FEEDBACK,
                               "is not a count of this hand's cards", advice, error);
        }
        counts[given % COUNT_OF(counts)] = count;
    }
    if (given != COUNT_OF(counts)) {
        return fail(error, PARLOR_IMPOSSIBLE_FEEDBACK,
                    "Feedback is five numbers, and this has %zu. Give correct cards, lower ranks, "
                    "correct ranks, higher ranks and correct suits, as in 0 1 1 0 1.",
                    given);
    }
    *feedback = (parlor_feedback){counts[0], counts[1], counts[2], counts[3], counts[4]};
    return PARLOR_OK;
}

void parlor_hand_print(parlor_hand hand, char text[PARLOR_HAND_TEXT_SIZE]) {
    hand.cards &= WHOLE_DECK;
    for (int printed = 0; hand.cards && printed < MAX_CARDS; printed++) {
        int card = hand_take(&hand);
        if (printed > 0) {
            *text++ = ' ';
        }
        *text++ = rank_letters[card_rank(card)];
        *text++ = suit_letters[card_suit(card)];
    }
    *text = '\0';
}

size_t hand_print_line(parlor_hand hand, char line[HAND_LINE_SIZE]) {
    parlor_hand_print(hand, line);
    size_t length = strlen(line);
    memcpy(line + length, "\n", 2);
    return length + 1;
}

void parlor_history_print(const parlor_clue *history, size_t length,
                          char text[PARLOR_HISTORY_TEXT_SIZE]) {
    *text = '\0';
    for (size_t i = 0; i < length; i++) {
        char guess[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(history[i].guess, guess);
        parlor_feedback told = history[i].feedback;
        size_t used = strlen(text);
        snprintf(text + used, PARLOR_HISTORY_TEXT_SIZE - used, "%s%s (%d,%d,%d,%d,%d)",
                 i > 0 ? ", " : "", guess, told.correct_cards, told.lower_ranks, told.correct_ranks,
                 told.higher_ranks, told.correct_suits);
    }
}

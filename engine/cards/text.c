/* Hands as people write them. */
#include <string.h>

#include "base/fail.h"
#include "cards/hand.h"
#include "common/utf8.h"

enum { NONE = -1, TEN = 8, QUOTED_BYTES = 24 };

static const char rank_letters[] = "23456789TJQKA";
static const char suit_letters[] = "CDHS";
static const uint32_t suit_signs[SUITS][2] = {
    {U'♣', U'♧'}, {U'♦', U'♢'}, {U'♥', U'♡'}, {U'♠', U'♤'}};

/* The bytes between two separators. */
typedef struct word {
    const char *start;
    const char *end;
} word;

static bool is_separator(uint32_t point) {
    return point == ',' || utf8_is_space(point);
}

/* Moves past the characters that are separators, or past those that are not. */
static const char *skip(const char *at, bool separators) {
    for (const char *next = at; *at && is_separator(utf8_next(&next)) == separators;) {
        at = next;
    }
    return at;
}

static word word_from(const char *at) {
    const char *start = skip(at, true);
    return (word){start, skip(start, false)};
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

static int read_rank(const char **at) {
    if (strncmp(*at, "10", 2) == 0) {
        *at += 2;
        return TEN;
    }
    return letter_index(rank_letters, utf8_next(at));
}

/* Phones follow a sign with a selector that asks for it to be drawn as text, or as an emoji. */
static const char *skip_selector(const char *at) {
    const char *next = at;
    uint32_t point = *at ? utf8_next(&next) : 0;
    return point == 0xFE0E || point == 0xFE0F ? next : at;
}

static int read_suit(const char **at) {
    uint32_t point = utf8_next(at);
    for (int suit = 0; suit < SUITS; suit++) {
        if (point == suit_signs[suit][0] || point == suit_signs[suit][1]) {
            *at = skip_selector(*at);
            return suit;
        }
    }
    return letter_index(suit_letters, point);
}

/* Returns NULL, or how to mend the word. */
static const char *read_card(word typed, int *card) {
    const char *at = typed.start;
    int rank = read_rank(&at);
    if (rank == NONE) {
        return "Start with its rank (2 to 10, T, J, Q, K or A) and then give its suit, as in QH.";
    }
    int suit = at < typed.end ? read_suit(&at) : NONE;
    if (suit == NONE) {
        return "Put its suit (C, D, H or S) straight after its rank, as in QH.";
    }
    *card = card_of(suit, rank);
    return at == typed.end ? NULL : "Put a space or a comma between cards, as in QH 4C.";
}

static parlor_status add_card(const char *text, word typed, parlor_hand *hand,
                              parlor_error *error) {
    int card = 0;
    const char *advice = read_card(typed, &card);
    if (advice) {
        bool cut = typed.end - typed.start > QUOTED_BYTES;
        return fail_at(error, PARLOR_BAD_HAND, span_within(text, typed.start, typed.end),
                       "\"%.*s%s\" is not a card. %s",
                       cut ? QUOTED_BYTES : (int)(typed.end - typed.start), typed.start,
                       cut ? "..." : "", advice);
    }
    if (hand_has(*hand, card)) {
        return fail_at(error, PARLOR_BAD_HAND, span_within(text, typed.start, typed.end),
                       "%c%c is in the hand twice, and the deck has one of each card. Change one.",
                       rank_letters[card_rank(card)], suit_letters[card_suit(card)]);
    }
    *hand = hand_with(*hand, card);
    return PARLOR_OK;
}

parlor_status parlor_hand_parse(const char *text, int size, parlor_hand *hand,
                                parlor_error *error) {
    if (size < 0 || size > MAX_CARDS) {
        return fail(error, PARLOR_BAD_ARGUMENT, "A hand has 1 to %d cards, not %d.", MAX_CARDS,
                    size);
    }
    parlor_hand read = {0};
    for (word typed = word_from(text); *typed.start; typed = word_from(typed.end)) {
        parlor_status status = add_card(text, typed, &read, error);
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

void parlor_hand_print(parlor_hand hand, char text[PARLOR_HAND_TEXT_SIZE]) {
    hand.cards &= ((uint64_t)1 << DECK) - 1;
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

#include "cards/house/thrifty.h"

#include <stdlib.h>

/* Cheap guesses that tell little could use up a game's twenty, so after this many it plays for
 * information alone. */
enum { THRIFTY_GUESSES = 12 };

enum { MOST_HAND_PRICE = PARLOR_PRICED_MAX_CARDS * PARLOR_MAX_PRICE };

price_list *price_list_new(int size, const parlor_prices *prices) {
    size_t count = hands_possible(size);
    parlor_hand *hands = hands_list_all(size);
    price_list *list = hands ? malloc(sizeof *list + count * sizeof *list->hands) : NULL;
    if (list) {
        *list = (price_list){*prices, count};
        size_t next[MOST_HAND_PRICE + 2] = {0}; /* by price: where its next hand goes */
        for (size_t i = 0; i < count; i++) {
            next[parlor_hand_price(hands[i], prices) + 1]++;
        }
        for (int price = 1; price <= MOST_HAND_PRICE; price++) {
            next[price] += next[price - 1];
        }
        for (size_t i = 0; i < count; i++) {
            uint64_t price = (uint64_t)parlor_hand_price(hands[i], prices);
            list->hands[next[price]++] = (priced_hand){hands[i], price};
        }
    }
    free(hands);
    return list;
}

/* Squaring a number doubles its logarithm, which brings the next binary digit before the point. */
uint64_t bits_to_tell_apart(int size, size_t count) {
    enum { POINT = 30 };
    (void)size;
    int whole = 63 - __builtin_clzll(count);
    uint64_t logarithm = (uint64_t)whole * ONE_BIT;
    uint64_t rest = (uint64_t)count << POINT >> whole;
    for (uint64_t digit = ONE_BIT / 2; digit > 0; digit /= 2) {
        rest = rest * rest >> POINT;
        if (rest >> (POINT + 1)) {
            rest /= 2;
            logarithm += digit;
        }
    }
    return count * logarithm;
}

typedef struct bargain {
    parlor_hand guess;
    uint64_t information;
    uint64_t price;
} bargain;

static bool beats(uint64_t information, uint64_t price, const bargain *best) {
    return information * best->price > best->information * price;
}

/* Returns false if no guess with this price could be better, even one that tells all apart. */
static bool consider(splitter *split, parlor_hand guess, uint64_t price, bargain *best) {
    uint64_t unknown = split->weights[split->columns.count];
    if (!beats(unknown, price, best)) {
        return false;
    }
    uint64_t information = unknown - splitter_score(split, guess);
    if (beats(information, price, best)) {
        *best = (bargain){guess, information, price};
    }
    return true;
}

parlor_hand thrifty_guess(splitter *split, const price_list *list, size_t made) {
    size_t count = split->columns.count;
    bool heeds_prices = made < THRIFTY_GUESSES;
    bargain best = {.price = 1};
    for (const parlor_hand *hand = split->hands; hand < split->hands + count; hand++) {
        uint64_t price = heeds_prices ? (uint64_t)parlor_hand_price(*hand, &list->prices) : 1;
        consider(split, *hand, price, &best);
    }
    for (const priced_hand *next = list->hands; next < list->hands + list->count; next++) {
        if (!consider(split, next->hand, heeds_prices ? next->price : 1, &best)) {
            break;
        }
    }
    return best.guess;
}

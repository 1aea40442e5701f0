#include "base/fail.h"
#include "cards/hand.h"

/* Seasons and the records of priced games rest on this draw, so it may never change. */
parlor_prices parlor_prices_draw(parlor_random *random) {
    parlor_prices prices;
    for (int card = 0; card < DECK; card++) {
        prices.of_card[card] = (uint8_t)(1 + parlor_random_below(random, PARLOR_MAX_PRICE));
    }
    return prices;
}

parlor_status parlor_prices_check(const parlor_prices *prices, int size, parlor_error *error) {
    if (size < PARLOR_PRICED_MIN_CARDS || size > PARLOR_PRICED_MAX_CARDS) {
        return fail(error, PARLOR_BAD_ARGUMENT,
                    "A priced deck is played with hands of %d or %d cards, not %d.",
                    PARLOR_PRICED_MIN_CARDS, PARLOR_PRICED_MAX_CARDS, size);
    }
    for (int card = 0; card < DECK; card++) {
        if (prices->of_card[card] < 1 || prices->of_card[card] > PARLOR_MAX_PRICE) {
            char name[PARLOR_HAND_TEXT_SIZE];
            parlor_hand_print(hand_with((parlor_hand){0}, card), name);
            return fail(error, PARLOR_BAD_ARGUMENT, "The price of %s must be from 1 to %d, not %d.",
                        name, PARLOR_MAX_PRICE, prices->of_card[card]);
        }
    }
    return PARLOR_OK;
}

int parlor_hand_price(parlor_hand hand, const parlor_prices *prices) {
    int price = 0;
    for (hand.cards &= WHOLE_DECK; hand.cards;) {
        price += prices->of_card[hand_take(&hand)];
    }
    return price;
}

uint64_t parlor_cards_cost(const parlor_cards_score *score, const parlor_prices *prices) {
    uint64_t cost = 0;
    for (int card = 0; card < DECK; card++) {
        cost += (uint64_t)score->plays[card] * prices->of_card[card];
    }
    return cost;
}

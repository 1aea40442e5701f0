#include "cards/prices.h"

#include "base/json.h"
#include "cards/fields.h"
#include "core/seed.h"

bool priced_size_check(int size, problem *problem) {
    return (size >= PARLOR_PRICED_MIN_CARDS && size <= PARLOR_PRICED_MAX_CARDS) ||
           refuse_field(problem, "/cards",
                        "A priced deck is played with hands of %d or %d cards, not %d.",
                        PARLOR_PRICED_MIN_CARDS, PARLOR_PRICED_MAX_CARDS, size);
}

bool prices_read(const json_t *given, parlor_prices *prices, problem *problem) {
    if (json_array_size(given) != PARLOR_DECK_CARDS) {
        return refuse_field(problem, "/prices",
                            "`prices` must list %d numbers, for 2C to AC and then the diamonds, "
                            "hearts and spades. This has %zu.",
                            PARLOR_DECK_CARDS, json_array_size(given));
    }
    for (size_t card = 0; card < PARLOR_DECK_CARDS; card++) {
        const json_t *item = json_array_get(given, card);
        double price = json_number_value(item);
        if (!json_is_whole(item) || price < 1 || price > PARLOR_MAX_PRICE) {
            char name[PARLOR_HAND_TEXT_SIZE];
            parlor_hand_print((parlor_hand){(uint64_t)1 << card}, name);
            problem_set(problem, 400, "bad_request",
                        "The price of %s must be a whole number from 1 to %d.", name,
                        PARLOR_MAX_PRICE);
            problem_point(problem, "/prices/%zu", card);
            return false;
        }
        prices->of_card[card] = (uint8_t)price;
    }
    return true;
}

bool priced_strategy_read(const json_t *request, int size, parlor_prices *room,
                          parlor_strategy *strategy, problem *problem) {
    const json_t *prices = json_object_get(request, "prices");
    *strategy = (parlor_strategy){prices ? PARLOR_METHOD_THRIFTY : PARLOR_METHOD_BEST};
    if (json_object_get(request, "strategy") && !strategy_read(request, strategy, problem)) {
        return false;
    }
    if ((strategy->method == PARLOR_METHOD_THRIFTY) != (prices != NULL)) {
        return refuse_field(
            problem, "/strategy",
            "`thrifty` and `prices` go together: it is the only strategy that plays "
            "by a deck's prices.");
    }
    strategy->prices = prices ? room : NULL;
    return !prices || (priced_size_check(size, problem) && prices_read(prices, room, problem));
}

json_t *prices_to_json(const parlor_prices *prices) {
    json_t *list = json_array();
    for (size_t card = 0; card < PARLOR_DECK_CARDS; card++) {
        json_array_append_new(list, json_integer(prices->of_card[card]));
    }
    return list;
}

parlor_prices prices_from_seed(const char *seed) {
    parlor_random random = seed_stream(seed, "prices", 0);
    return parlor_prices_draw(&random);
}

json_t *deck_open(const json_t *options, int size, const char *seed, problem *problem) {
    if (!json_boolean_or(options, "priced", false)) {
        return json_pack("{s{si} sn}", "options", "cards", size, "opening");
    }
    parlor_prices prices = prices_from_seed(seed);
    return priced_size_check(size, problem)
               ? json_pack("{s{si sb} s{so}}", "options", "cards", size, "priced", true, "opening",
                           "prices", prices_to_json(&prices))
               : NULL;
}

bool deck_prices(const json_t *opened, parlor_prices *prices) {
    const json_t *list = json_object_get(json_object_get(opened, "opening"), "prices");
    problem fault = {0};
    bool sound = list && prices_read(list, prices, &fault);
    problem_clear(&fault);
    return sound;
}

#include "deck.h"

#include <stdlib.h>

#include "base/json.h"
#include "cards/fields.h"
#include "cards/prices.h"
#include "command.h"
#include "files.h"

enum { MOST_PRICES_MEBIBYTES = 1 };

option option_for_cards(deck_flags *flags) {
    flags->cards = (limit){"cards", DEFAULT_HAND_SIZE, 1, PARLOR_HAND_MAX_CARDS,
                           "cards in a hand, from 1 to 5"};
    return option_for_limit(&flags->cards);
}

option option_for_prices(deck_flags *flags) {
    flags->prices_path = NULL;
    return (option){"prices", "FILE", "a JSON list of 52 prices, or a season or contest with them",
                    .text = &flags->prices_path};
}

static bool read_prices(const json_t *saved, parlor_prices *prices, problem *problem) {
    const json_t *list = json_is_object(saved) ? json_object_get(saved, "prices") : saved;
    return json_is_array(list)
               ? prices_read(list, prices, problem)
               : refuse(problem, 400, "bad_request",
                        "It holds no prices. It must be a list of %d numbers, or an object with "
                        "such a list as `prices`, like the reply to /v1/cards/seasons/current.",
                        PARLOR_DECK_CARDS);
}

const parlor_prices *deck_read_prices(deck_flags *flags) {
    if (!flags->prices_path) {
        return NULL;
    }
    problem fault = {0};
    if (!priced_size_check((int)flags->cards.value, &fault)) {
        report_fault("--cards", &fault);
        exit(EXIT_USAGE);
    }
    buffer contents = {0};
    json_t *saved = read_text_file(flags->prices_path, MOST_PRICES_MEBIBYTES, &contents, &fault)
                        ? json_read(contents.text, contents.length, &fault)
                        : NULL;
    bool sound = saved && read_prices(saved, &flags->prices, &fault);
    json_decref(saved);
    buffer_free(&contents);
    if (!sound) {
        exit(report_fault(flags->prices_path, &fault));
    }
    return &flags->prices;
}

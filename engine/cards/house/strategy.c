/* The house's strategies: their names, and what is known of them without playing. */
#include <string.h>

#include "base/fail.h"
#include "cards/house/house.h"
#include "common/spelling.h"
#include "common/utf8.h"

static const char *const names[PARLOR_METHOD_COUNT] = {
    [PARLOR_METHOD_BEST] = "best",
    [PARLOR_METHOD_CLASSIC] = "classic",
    [PARLOR_METHOD_THRIFTY] = "thrifty",
};

static bool is_method(parlor_method method) {
    return (unsigned)method < PARLOR_METHOD_COUNT;
}

const char *parlor_strategy_name(parlor_strategy strategy) {
    return is_method(strategy.method) ? names[strategy.method] : "unknown";
}

parlor_status parlor_strategy_parse(const char *text, parlor_strategy *strategy,
                                    parlor_error *error) {
    size_t length = utf8_trim(&text);
    for (int i = 0; i < PARLOR_METHOD_COUNT; i++) {
        if (spelling_matches(text, length, names[i])) {
            *strategy = (parlor_strategy){(parlor_method)i};
            return PARLOR_OK;
        }
    }
    return fail(error, PARLOR_BAD_ARGUMENT,
                "There is no strategy \"%.40s\". Choose best or classic, or thrifty for a priced "
                "deck.",
                text);
}

parlor_status strategy_check(parlor_strategy strategy, int size, parlor_error *error) {
    if (!is_method(strategy.method)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "There is no method %d.", (int)strategy.method);
    }
    if (strategy.prices) {
        return parlor_prices_check(strategy.prices, size, error);
    }
    return strategy.method == PARLOR_METHOD_THRIFTY
               ? fail(error, PARLOR_BAD_ARGUMENT, "The thrifty strategy needs a deck's prices.")
               : PARLOR_OK;
}

bool parlor_cards_is_house_tree(const char *sha256) {
    for (int size = 1; size <= MAX_CARDS; size++) {
        opening_book book = book_built_in(size);
        for (parlor_method method = 0; (int)method < SUMMARY_COUNT; method++) {
            char known[PARLOR_SHA256_TEXT_SIZE];
            book_sha256(&book, method, known);
            if (strcmp(sha256, known) == 0) {
                return true;
            }
        }
    }
    return false;
}

parlor_cards_totals parlor_cards_house_totals(int size, parlor_strategy strategy) {
    if (size < 1 || size > MAX_CARDS || (unsigned)strategy.method >= SUMMARY_COUNT) {
        return (parlor_cards_totals){0};
    }
    opening_book book = book_built_in(size);
    return book_totals(&book, strategy.method);
}

bool parlor_cards_house_is_optimal(int size, parlor_strategy strategy) {
    return size >= 1 && size <= LARGEST_PROVED_SIZE &&
           parlor_cards_house_totals(size, strategy).guesses ==
               parlor_cards_house_totals(size, PARLOR_STRATEGY_BEST).guesses;
}

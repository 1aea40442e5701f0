/* The public face of the house: each call checks its arguments and opens a house of its own. */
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

static parlor_status check_strategy(parlor_strategy strategy, int size, parlor_error *error) {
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

static parlor_status open_house(const position *at, parlor_strategy strategy, house **player,
                                parlor_error *error) {
    parlor_status status = position_check(at, error);
    if (status == PARLOR_OK) {
        status = check_strategy(strategy, at->size, error);
    }
    if (status != PARLOR_OK) {
        return status;
    }
    *player = house_new(fastest_card_kernel(), book_built_in(at->size), strategy);
    return *player ? PARLOR_OK : fail_no_memory(error);
}

parlor_status parlor_cards_advise(int size, parlor_strategy strategy, const parlor_clue *history,
                                  size_t length, parlor_advice *advice, parlor_error *error) {
    position at = {size, history, length};
    house *player = NULL;
    parlor_status status = open_house(&at, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_advise(player, &at, advice, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_solve(parlor_hand answer, parlor_strategy strategy,
                                 parlor_solution *solution, parlor_error *error) {
    position start = {.size = parlor_hand_size(answer)};
    if (!hand_is_valid(answer, start.size)) {
        return fail(error, PARLOR_BAD_HAND, "The answer must be 1 to %d cards of the deck.",
                    MAX_CARDS);
    }
    house *player = NULL;
    parlor_status status = open_house(&start, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_solve(player, answer, solution, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_play_all(int size, parlor_strategy strategy, parlor_cards_visitor *visit,
                                    void *context, parlor_error *error) {
    house *player = NULL;
    parlor_status status = open_house(&(position){.size = size}, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_play_all(player, visit, context, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_house_tree(int size, parlor_strategy strategy, parlor_tree_writer *write,
                                      void *context, parlor_error *error) {
    house *player = NULL;
    parlor_status status = open_house(&(position){.size = size}, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_tree(player, write, context, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_score_house(int size, parlor_strategy strategy,
                                       parlor_cards_score *score, parlor_error *error) {
    house *player = NULL;
    parlor_status status = open_house(&(position){.size = size}, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_score(player, score, error);
    }
    house_free(player);
    return status;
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

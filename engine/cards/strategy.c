/* The public face of the house: each call checks its arguments and seats a house of its own. */
#include "base/fail.h"
#include "cards/house.h"
#include "common/spelling.h"
#include "common/utf8.h"

static const char *const names[PARLOR_STRATEGY_COUNT] = {
    [PARLOR_STRATEGY_BEST] = "best",
    [PARLOR_STRATEGY_CLASSIC] = "classic",
};

static bool is_strategy(parlor_strategy strategy) {
    return (unsigned)strategy < PARLOR_STRATEGY_COUNT;
}

const char *parlor_strategy_name(parlor_strategy strategy) {
    return is_strategy(strategy) ? names[strategy] : "unknown";
}

parlor_status parlor_strategy_parse(const char *text, parlor_strategy *strategy,
                                    parlor_error *error) {
    size_t length = utf8_trim(&text);
    for (int i = 0; i < PARLOR_STRATEGY_COUNT; i++) {
        if (spelling_matches(text, length, names[i])) {
            *strategy = (parlor_strategy)i;
            return PARLOR_OK;
        }
    }
    return fail(error, PARLOR_BAD_ARGUMENT,
                "There is no strategy \"%.40s\". Choose best or classic.", text);
}

static parlor_status seat_house(const position *at, parlor_strategy strategy, house **player,
                                parlor_error *error) {
    parlor_status status = position_check(at, error);
    if (status != PARLOR_OK) {
        return status;
    }
    if (!is_strategy(strategy)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "There is no strategy %d.", (int)strategy);
    }
    *player = house_new(fastest_card_kernel(), book_built_in(at->size), strategy);
    return *player ? PARLOR_OK : fail_no_memory(error);
}

parlor_status parlor_cards_advise(int size, parlor_strategy strategy, const parlor_clue *history,
                                  size_t length, parlor_advice *advice, parlor_error *error) {
    position at = {size, history, length};
    house *player = NULL;
    parlor_status status = seat_house(&at, strategy, &player, error);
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
    parlor_status status = seat_house(&start, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_solve(player, answer, solution, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_play_all(int size, parlor_strategy strategy, parlor_cards_visitor *visit,
                                    void *context, parlor_error *error) {
    house *player = NULL;
    parlor_status status = seat_house(&(position){.size = size}, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_play_all(player, visit, context, error);
    }
    house_free(player);
    return status;
}

parlor_status parlor_cards_house_tree(int size, parlor_strategy strategy, parlor_tree_writer *write,
                                      void *context, parlor_error *error) {
    house *player = NULL;
    parlor_status status = seat_house(&(position){.size = size}, strategy, &player, error);
    if (status == PARLOR_OK) {
        status = house_tree(player, write, context, error);
    }
    house_free(player);
    return status;
}

parlor_cards_totals parlor_cards_house_totals(int size, parlor_strategy strategy) {
    if (size < 1 || size > MAX_CARDS || !is_strategy(strategy)) {
        return (parlor_cards_totals){0};
    }
    opening_book book = book_built_in(size);
    return book_totals(&book, strategy);
}

bool parlor_cards_house_is_optimal(int size, parlor_strategy strategy) {
    return size >= 1 && size <= LARGEST_PROVED_SIZE &&
           parlor_cards_house_totals(size, strategy).guesses ==
               parlor_cards_house_totals(size, PARLOR_STRATEGY_BEST).guesses;
}

#include "cards/house/house.h"

#include <stdlib.h>

#include "base/fail.h"
#include "cards/house/classic.h"
#include "cards/house/search.h"

static group_weight *const weights[PARLOR_METHOD_COUNT] = {
    [PARLOR_METHOD_BEST] = estimate_guesses,
    [PARLOR_METHOD_CLASSIC] = classic_weight,
    [PARLOR_METHOD_THRIFTY] = bits_to_tell_apart,
};

house *house_new(const card_kernel *kernel, opening_book book, parlor_strategy strategy) {
    house *player = malloc(sizeof *player);
    if (!player) {
        return NULL;
    }
    bool is_thrifty = strategy.method == PARLOR_METHOD_THRIFTY;
    player->method = strategy.method;
    player->book = book;
    player->list = is_thrifty ? price_list_new(book.size, strategy.prices) : NULL;
    player->split = splitter_new(kernel, book.size, SAMPLE_CAPACITY, weights[strategy.method]);
    if (!player->split || (is_thrifty && !player->list)) {
        house_free(player);
        return NULL;
    }
    return player;
}

parlor_status house_open(const position *at, parlor_strategy strategy, house **player,
                         parlor_error *error) {
    *player = NULL;
    parlor_status status = position_check(at, error);
    status = status ? status : strategy_check(strategy, at->size, error);
    if (status != PARLOR_OK) {
        return status;
    }
    *player = house_new(fastest_card_kernel(), book_built_in(at->size), strategy);
    return *player ? PARLOR_OK : fail_no_memory(error);
}

void house_free(house *player) {
    if (player) {
        splitter_free(player->split);
        free(player->list);
        free(player);
    }
}

book_index house_first_index(const house *player) {
    return player->method == PARLOR_METHOD_BEST ? BOOK_OPENING : OFF_BOOK;
}

parlor_hand house_guess(house *player, book_index index, size_t made) {
    hand_sample *candidates = &player->candidates;
    if (index != OFF_BOOK) {
        return book_guess(&player->book, index);
    }
    if (candidates->seen == 1) {
        return candidates->last;
    }
    if (player->method == PARLOR_METHOD_CLASSIC) {
        return made == 0 ? classic_opening(player->book.size)
                         : classic_guess(player->split, candidates);
    }
    /* A search breaks ties by order, which must not depend on how the position was reached. */
    hands_sort(candidates->hands, candidates->count);
    splitter_load(player->split, candidates->hands, candidates->count);
    if (player->method == PARLOR_METHOD_THRIFTY) {
        return thrifty_guess(player->split, player->list, made);
    }
    rated_guess shortlist[LIVE_WIDTH];
    search_guesses(player->split, LIVE_WIDTH, shortlist);
    return shortlist[0].guess;
}

/* Only `thrifty` looks at the candidates for its opening. */
parlor_hand house_opening(house *player) {
    sample_clear(&player->candidates);
    for (size_t i = 0; player->list && i < player->list->count; i++) {
        sample_add(&player->candidates, player->list->hands[i].hand);
    }
    return house_guess(player, house_first_index(player), 0);
}

static void add_to_sample(parlor_hand candidate, void *sample) {
    sample_add(sample, candidate);
}

parlor_status house_advise(house *player, const position *at, parlor_advice *advice,
                           parlor_error *error) {
    if (at->length == 0) {
        *advice = (parlor_advice){house_opening(player), hands_possible(at->size)};
        return PARLOR_OK;
    }
    sample_clear(&player->candidates);
    candidates_visit(player->split->kernel, at, add_to_sample, &player->candidates);
    if (player->candidates.seen == 0) {
        return candidates_explain_none(at, error);
    }
    book_index index = house_first_index(player);
    for (const parlor_clue *clue = at->history; clue < at->history + at->length; clue++) {
        index = book_turn(&player->book, index, clue->guess, feedback_encode(clue->feedback));
    }
    *advice = (parlor_advice){house_guess(player, index, at->length), player->candidates.seen};
    return PARLOR_OK;
}

parlor_status parlor_cards_advise(int size, parlor_strategy strategy, const parlor_clue *history,
                                  size_t length, parlor_advice *advice, parlor_error *error) {
    position at = {size, history, length};
    house *player;
    parlor_status status = house_open(&at, strategy, &player, error);
    status = status ? status : house_advise(player, &at, advice, error);
    house_free(player);
    return status;
}

static parlor_status solve(house *player, parlor_hand answer, parlor_solution *solution,
                           parlor_error *error) {
    parlor_advice advice = {house_opening(player)};
    for (size_t i = 0; i < PARLOR_CARDS_MAX_GUESSES; i++) {
        solution->length = i + 1;
        solution->history[i] =
            (parlor_clue){advice.guess, parlor_cards_feedback(answer, advice.guess)};
        if (advice.guess.cards == answer.cards) {
            solution->candidates[i] = 1;
            return PARLOR_OK;
        }
        position at = {player->book.size, solution->history, solution->length};
        parlor_status status = house_advise(player, &at, &advice, error);
        if (status != PARLOR_OK) {
            return status;
        }
        solution->candidates[i] = advice.candidates;
    }
    return fail(error, PARLOR_GAME_OVER, "The house ran out of guesses.");
}

parlor_status parlor_cards_solve(parlor_hand answer, parlor_strategy strategy,
                                 parlor_solution *solution, parlor_error *error) {
    position start = {.size = parlor_hand_size(answer)};
    house *player = NULL;
    parlor_status status = answer_check(answer, error);
    status = status ? status : house_open(&start, strategy, &player, error);
    status = status ? status : solve(player, answer, solution, error);
    house_free(player);
    return status;
}

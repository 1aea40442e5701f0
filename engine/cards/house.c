#include "cards/house.h"

#include <stdlib.h>

#include "base/fail.h"
#include "cards/classic.h"
#include "cards/search.h"

house *house_new(const card_kernel *kernel, opening_book book, parlor_strategy strategy) {
    house *player = malloc(sizeof *player);
    if (!player) {
        return NULL;
    }
    player->strategy = strategy;
    player->book = book;
    player->split =
        splitter_new(kernel, book.size, SAMPLE_CAPACITY,
                     strategy == PARLOR_STRATEGY_CLASSIC ? classic_cost : estimate_guesses);
    if (!player->split) {
        free(player);
        return NULL;
    }
    return player;
}

void house_free(house *player) {
    if (player) {
        splitter_free(player->split);
        free(player);
    }
}

parlor_hand house_opening(const house *player) {
    return player->strategy == PARLOR_STRATEGY_CLASSIC ? classic_opening(player->book.size)
                                                       : book_guess(&player->book, BOOK_OPENING);
}

book_page house_first_page(const house *player) {
    return player->strategy == PARLOR_STRATEGY_CLASSIC ? OFF_BOOK : BOOK_OPENING;
}

parlor_hand house_guess(house *player, book_page page) {
    hand_sample *candidates = &player->candidates;
    if (page != OFF_BOOK) {
        return book_guess(&player->book, page);
    }
    if (candidates->seen == 1) {
        return candidates->last;
    }
    if (player->strategy == PARLOR_STRATEGY_CLASSIC) {
        return classic_guess(player->split, candidates);
    }
    /* The search breaks ties by order, which must not depend on how the position was reached. */
    hands_sort(candidates->hands, candidates->count);
    splitter_load(player->split, candidates->hands, candidates->count);
    rated_guess shortlist[LIVE_WIDTH];
    search_guesses(player->split, LIVE_WIDTH, shortlist);
    return shortlist[0].guess;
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
        return candidates_explain_none(player->split->kernel, at, error);
    }
    book_page page = house_first_page(player);
    for (const parlor_clue *clue = at->history; clue < at->history + at->length; clue++) {
        page = book_turn(&player->book, page, clue->guess, feedback_encode(clue->feedback));
    }
    *advice = (parlor_advice){house_guess(player, page), player->candidates.seen};
    return PARLOR_OK;
}

parlor_status house_solve(house *player, parlor_hand answer, parlor_solution *solution,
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

/* Playing every answer at once, by walking the strategy's tree: the answers that have given the
 * same feedback so far share one position, which is decided once. */
#include <stdlib.h>

#include "base/fail.h"
#include "cards/house.h"

typedef struct walk {
    house *player;
    splitter *split; /* has room for every hand, as the house's own has not */
    parlor_cards_visitor *visit;
    void *context;
    parlor_error *error;
    parlor_hand guesses[PARLOR_CARDS_MAX_GUESSES];
} walk;

static parlor_hand decide(house *player, const hand_group *answers, size_t made, book_page page) {
    if (made == 0) {
        return house_opening(player);
    }
    sample_clear(&player->candidates);
    for (size_t i = 0; i < answers->count; i++) {
        sample_add(&player->candidates, answers->hands[i]);
    }
    return house_guess(player, page);
}

/* Plays out the answers that are left after `made` guesses. */
static parlor_status play(walk *state, const hand_group *answers, size_t made, book_page page) {
    if (made == PARLOR_CARDS_MAX_GUESSES) {
        return fail(state->error, PARLOR_GAME_OVER, "The house ran out of guesses.");
    }
    parlor_hand guess = state->guesses[made] = decide(state->player, answers, made, page);
    splitter_load(state->split, answers->hands, answers->count);
    partition *parts = splitter_partition(state->split, guess);
    if (!parts) {
        return fail_no_memory(state->error);
    }
    parlor_status status = PARLOR_OK;
    if (parts->wins && !state->visit(state->guesses, made + 1, state->context)) {
        status = fail(state->error, PARLOR_CANCELLED, "Stopped before every answer was played.");
    }
    for (size_t i = 0; i < parts->count && status == PARLOR_OK; i++) {
        const hand_group *group = &parts->groups[i];
        status =
            play(state, group, made + 1, book_turn(&state->player->book, page, guess, group->code));
    }
    free(parts);
    return status;
}

parlor_status house_play_all(house *player, parlor_cards_visitor *visit, void *context,
                             parlor_error *error) {
    int size = player->book.size;
    parlor_hand *hands = hands_list_all(size);
    hand_group answers = {.count = hands_possible(size), .hands = hands};
    walk state = {player, splitter_new(player->split->kernel, size, answers.count, NULL), visit,
                  context, error};
    parlor_status status;
    if (hands && state.split) {
        status = play(&state, &answers, 0, house_first_page(player));
    } else {
        status = fail_no_memory(error);
    }
    splitter_free(state.split);
    free(hands);
    return status;
}

static bool add_game(const parlor_hand *guesses, size_t count, void *context) {
    (void)guesses;
    parlor_cards_totals *totals = context;
    totals->answers++;
    totals->guesses += (uint32_t)count;
    totals->worst = count > totals->worst ? (uint32_t)count : totals->worst;
    return true;
}

parlor_status house_measure(house *player, parlor_cards_totals *totals, parlor_error *error) {
    *totals = (parlor_cards_totals){0};
    return house_play_all(player, add_game, totals, error);
}

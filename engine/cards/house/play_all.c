/* The house against every answer: its games, its tree and its score. */
#include "base/fail.h"
#include "cards/house/house.h"
#include "cards/text.h"
#include "cards/walk.h"

typedef struct house_walk {
    house *player;
    book_index indexes[PARLOR_CARDS_MAX_GUESSES]; /* of each position on the way to this one */
    parlor_cards_visitor *visit;
    parlor_tree_writer *write;
    void *context;
} house_walk;

static parlor_hand decide(house_walk *state, const parlor_cards_position *at) {
    house *player = state->player;
    if (at->length == 0) {
        state->indexes[0] = house_first_index(player);
        return house_opening(player);
    }
    const parlor_clue *last = &at->history[at->length - 1];
    state->indexes[at->length] = book_turn(&player->book, state->indexes[at->length - 1],
                                           last->guess, feedback_encode(last->feedback));
    sample_clear(&player->candidates);
    for (size_t i = 0; i < at->candidate_count; i++) {
        sample_add(&player->candidates, at->candidates[i]);
    }
    return house_guess(player, state->indexes[at->length], at->length);
}

static parlor_status choose(const parlor_cards_position *at, void *context, parlor_hand *guess,
                            parlor_error *error) {
    house_walk *state = context;
    *guess = decide(state, at);
    if (!state->write) {
        return PARLOR_OK;
    }
    char line[HAND_LINE_SIZE];
    hand_print_line(*guess, line);
    return state->write(line, state->context)
               ? PARLOR_OK
               : fail(error, PARLOR_CANCELLED, "Stopped before the whole tree was written.");
}

static bool pass_on_game(const parlor_hand *guesses, size_t count, void *context) {
    const house_walk *state = context;
    return state->visit(guesses, count, state->context);
}

static parlor_status walk_house(int size, parlor_strategy strategy, house_walk state,
                                parlor_error *error) {
    walk_plan plan = {size, choose, state.visit ? pass_on_game : NULL, &state};
    parlor_status status = house_open(&(position){.size = size}, strategy, &state.player, error);
    status = status ? status : walk_strategy(&plan, error);
    house_free(state.player);
    return status;
}

parlor_status parlor_cards_play_all(int size, parlor_strategy strategy, parlor_cards_visitor *visit,
                                    void *context, parlor_error *error) {
    return walk_house(size, strategy, (house_walk){.visit = visit, .context = context}, error);
}

parlor_status parlor_cards_house_tree(int size, parlor_strategy strategy, parlor_tree_writer *write,
                                      void *context, parlor_error *error) {
    return walk_house(size, strategy, (house_walk){.write = write, .context = context}, error);
}

parlor_status house_score(house *player, parlor_cards_score *score, parlor_error *error) {
    return parlor_cards_score_chooser(player->book.size, choose, &(house_walk){player}, score,
                                      error);
}

parlor_status parlor_cards_score_house(int size, parlor_strategy strategy,
                                       parlor_cards_score *score, parlor_error *error) {
    house *player;
    parlor_status status = house_open(&(position){.size = size}, strategy, &player, error);
    status = status ? status : house_score(player, score, error);
    house_free(player);
    return status;
}

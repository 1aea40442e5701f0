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

parlor_status house_play_all(house *player, parlor_cards_visitor *visit, void *context,
                             parlor_error *error) {
    house_walk state = {player, .visit = visit, .context = context};
    walk_plan plan = {player->split->kernel, player->book.size, choose, pass_on_game, &state};
    return walk_strategy(&plan, error);
}

parlor_status house_tree(house *player, parlor_tree_writer *write, void *context,
                         parlor_error *error) {
    house_walk state = {player, .write = write, .context = context};
    walk_plan plan = {player->split->kernel, player->book.size, choose, NULL, &state};
    return walk_strategy(&plan, error);
}

parlor_status house_score(house *player, parlor_cards_score *score, parlor_error *error) {
    return parlor_cards_score_chooser(player->book.size, choose, &(house_walk){player}, score,
                                      error);
}

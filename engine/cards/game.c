/* The rules of one game: twenty guesses at a known answer. */
#include "base/fail.h"
#include "cards/hand.h"

parlor_card_progress parlor_card_game_progress(const parlor_card_game *game) {
    int left = PARLOR_CARDS_MAX_GUESSES - (int)game->length;
    if (game->length > 0 && game->history[game->length - 1].guess.cards == game->answer.cards) {
        return (parlor_card_progress){PARLOR_CARD_GAME_WON, left};
    }
    return (parlor_card_progress){left > 0 ? PARLOR_CARD_GAME_ACTIVE : PARLOR_CARD_GAME_LOST, left};
}

static parlor_status check_guess(const parlor_card_game *game, parlor_hand guess,
                                 parlor_error *error) {
    int size = parlor_hand_size(game->answer);
    parlor_status status = answer_check(game->answer, error);
    if (status != PARLOR_OK) {
        return status;
    }
    if (parlor_card_game_progress(game).status != PARLOR_CARD_GAME_ACTIVE) {
        return fail(error, PARLOR_GAME_OVER, "The game is over.");
    }
    return hand_is_valid(guess, size)
               ? PARLOR_OK
               : fail(error, PARLOR_BAD_HAND, "The guess is not a hand of size %d.", size);
}

parlor_status parlor_card_game_guess(const parlor_card_game *game, parlor_hand guess,
                                     parlor_clue *clue, parlor_error *error) {
    parlor_status status = check_guess(game, guess, error);
    if (status == PARLOR_OK) {
        *clue = (parlor_clue){guess, parlor_cards_feedback(game->answer, guess)};
    }
    return status;
}

parlor_status parlor_card_game_apply(parlor_card_game *game, parlor_clue clue,
                                     parlor_error *error) {
    parlor_status status = check_guess(game, clue.guess, error);
    if (status == PARLOR_OK) {
        game->history[game->length++] = clue;
    }
    return status;
}

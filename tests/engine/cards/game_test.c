#include "hands.h"
#include "support/suite.h"

static parlor_card_progress play(parlor_card_game *game, const char *guess) {
    parlor_clue clue;
    ck_assert_int_eq(parlor_card_game_guess(game, hand_of(guess), &clue, NULL), PARLOR_OK);
    ck_assert(fits(game->answer, &clue, 1));
    ck_assert_int_eq(parlor_card_game_apply(game, clue, NULL), PARLOR_OK);
    return parlor_card_game_progress(game);
}

START_TEST(the_twentieth_guess_wins_or_loses) {
    parlor_card_game game = {hand_of("3C 4H")};
    for (int left = PARLOR_CARDS_MAX_GUESSES - 1; left > 0; left--) {
        parlor_card_progress progress = play(&game, "3C 4S");
        ck_assert(progress.status == PARLOR_CARD_GAME_ACTIVE && progress.guesses_left == left);
    }
    parlor_card_game lost = game;
    ck_assert_int_eq(play(&game, "3C 4H").status, PARLOR_CARD_GAME_WON);
    ck_assert_int_eq(play(&lost, "3C 4S").status, PARLOR_CARD_GAME_LOST);
    ck_assert_int_eq(parlor_card_game_apply(&lost, game.history[0], NULL), PARLOR_GAME_OVER);
    ck_assert_uint_eq(lost.length, PARLOR_CARDS_MAX_GUESSES);
}
END_TEST

START_TEST(a_refused_guess_costs_nothing) {
    parlor_card_game game = {hand_of("3C 4H")};
    parlor_clue clue = {hand_of("3C")};
    ck_assert_int_eq(parlor_card_game_guess(&game, clue.guess, &clue, NULL), PARLOR_BAD_HAND);
    ck_assert_int_eq(parlor_card_game_apply(&game, clue, NULL), PARLOR_BAD_HAND);
    ck_assert_int_eq(parlor_card_game_apply(&(parlor_card_game){0}, clue, NULL), PARLOR_BAD_HAND);
    ck_assert_int_eq(play(&game, "3C 4H").guesses_left, PARLOR_CARDS_MAX_GUESSES - 1);
    ck_assert_int_eq(parlor_card_game_guess(&game, game.answer, &clue, NULL), PARLOR_GAME_OVER);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_twentieth_guess_wins_or_loses);
    tcase_add_test(tests, a_refused_guess_costs_nothing);
}

#include "fixtures.h"
#include "garden/rule/rule.h"
#include "support/suite.h"

static bool has_decoy(const parlor_rule *secret, const parlor_rule *guess, parlor_garden garden) {
    bool follows = literally_follows(secret, &garden);
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        parlor_garden without = garden;
        without.squares[i] = 0;
        bool still = literally_follows(secret, &without);
        if (garden.squares[i] &&
            (guess ? still != literally_follows(guess, &without) : still == follows)) {
            return true;
        }
    }
    return false;
}

/* The guesses are other secrets of the level, as a Student's would be. */
START_TEST(the_masters_gardens_are_true_new_and_sparse_with_a_decoy) {
    parlor_random random = stream_for("guesses", (uint64_t)_i);
    for (uint8_t number = 0; number < 40; number++) {
        parlor_garden_game *game;
        parlor_rule *secret = deal_game(level_at((unsigned)_i), &(parlor_seed){{number}}, &game);
        parlor_rule *guess;
        ck_assert(!parlor_rule_draw(level_at((unsigned)_i), &random, &guess, NULL));
        unlock(game, secret);
        for (size_t index = 7; index < 10 && !parlor_garden_game_progress(game).won; index++) {
            parlor_garden_move move = make_guess(game, guess, &random);
            ck_assert(move.correct || (move.index == index &&
                                       literally_follows(guess, &move.garden) != move.follows));
        }
        size_t count;
        const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
        for (const parlor_garden_entry *each = table; each < table + count; each++) {
            unsigned pieces = pieces_of(&each->garden);
            ck_assert(literally_follows(secret, &each->garden) == each->follows);
            ck_assert(each->by_student || (pieces >= 3 && pieces <= 7));
            bool needs_each_piece = (rule_words(secret) | rule_words(guess)) >> FEATURE;
            ck_assert(each->by_student || needs_each_piece ||
                      has_decoy(secret, each->turn ? guess : NULL, each->garden));
        }
        parlor_rule_free(guess);
        parlor_rule_free(secret);
        parlor_garden_game_free(game);
    }
}
END_TEST

/* The commonest way to mislead: an opening that "is there any X?" explains as well as the secret.
 */
static unsigned presences_that_fit(const parlor_garden *white, const parlor_garden *black) {
    static const char *const rules[] = {"atleast 1 Small", "atleast 1 Large", "atleast 1 White",
                                        "atleast 1 Black", "atleast 1 Grey",  "atleast 1 Plant"};
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        parlor_rule *rule = rule_of(rules[i]);
        count += parlor_rule_judge(rule, white) != parlor_rule_judge(rule, black);
        parlor_rule_free(rule);
    }
    return count;
}

static parlor_garden by_chance(const parlor_rule *secret, bool follows, parlor_random *random) {
    for (;;) {
        parlor_garden garden = typical_garden(random);
        if (parlor_rule_judge(secret, &garden) == follows) {
            return garden;
        }
    }
}

START_TEST(openings_leave_fewer_false_leads_than_chance_does) {
    parlor_rule *secret = rule_of("Buddha above Stone");
    parlor_random random = stream_for("chance", 0);
    unsigned chosen = 0;
    unsigned unchosen = 0;
    for (unsigned number = 0; number < 200; number++) {
        parlor_garden_game *game = game_on(secret, number);
        const parlor_garden_entry *table = parlor_garden_game_table(game, &(size_t){0});
        chosen += presences_that_fit(&table[0].garden, &table[1].garden);
        parlor_garden white = by_chance(secret, true, &random);
        parlor_garden black = by_chance(secret, false, &random);
        unchosen += presences_that_fit(&white, &black);
        parlor_garden_game_free(game);
    }
    ck_assert_uint_lt(3 * chosen, 2 * unchosen);
    parlor_rule_free(secret);
}
END_TEST

/* The rules differ on one garden alone, which is all Water. */
START_TEST(the_last_counterexample_is_pointed_at_and_is_no_win) {
    parlor_rule *secret = rule_of("atleast 1 Water");
    parlor_rule *guess = rule_of("atleast 1 Water and atmost 15 Water");
    parlor_garden_game *game = game_on(secret, 0);
    unlock(game, secret);
    parlor_random random = stream_for("guesses", 0);
    parlor_garden_move first = make_guess(game, guess, &random);
    parlor_garden_move again = make_guess(game, guess, &random);
    size_t count;
    parlor_garden_game_table(game, &count);
    ck_assert(!first.correct && !again.correct && pieces_of(&first.garden) == 16);
    ck_assert(again.index == first.index && count == first.index + 1);
    ck_assert(!parlor_garden_game_check_guess(game, guess, &again, PARLOR_DEFAULT_CONFLICTS, NULL));
    again.correct = true;
    ck_assert(parlor_garden_game_check_guess(game, guess, &again, PARLOR_DEFAULT_CONFLICTS, NULL));
    parlor_rule_free(guess);
    parlor_rule_free(secret);
    parlor_garden_game_free(game);
}
END_TEST

START_TEST(the_winning_guess_costs_no_stroke) {
    parlor_garden_progress progress = {.gardens = 6, .guesses = 2, .hints = 1};
    ck_assert_uint_eq(parlor_garden_strokes(&progress), 6 + 4 + 3);
    progress.won = true;
    ck_assert_uint_eq(parlor_garden_strokes(&progress), 6 + 2 + 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_masters_gardens_are_true_new_and_sparse_with_a_decoy, 0,
                        ALL_LEVELS);
    tcase_add_test(tests, openings_leave_fewer_false_leads_than_chance_does);
    tcase_add_test(tests, the_last_counterexample_is_pointed_at_and_is_no_win);
    tcase_add_test(tests, the_winning_guess_costs_no_stroke);
}

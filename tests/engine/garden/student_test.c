#include <stdio.h>

#include "student.h"
#include "support/suite.h"

enum { GAMES = 200 };

/* Wins every game, and gives the gardens that it built in all. */
static unsigned gardens_to_win(unsigned level) {
    student *player = student_new(level);
    unsigned gardens = 0;
    for (unsigned i = 1; i <= GAMES; i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", i);
        parlor_seed seed = parlor_seed_from_text(text);
        parlor_garden_progress result;
        parlor_error error;
        ck_assert_msg(!student_play(player, &seed, &result, &error), "%s", error.message);
        ck_assert_msg(result.won, "level %u, seed %u", level, i);
        gardens += result.gardens;
    }
    student_free(player);
    return gardens;
}

START_TEST(every_game_is_won_and_longer_rules_take_more_gardens) {
    unsigned one_atom[] = {gardens_to_win(1), gardens_to_win(2)};
    for (unsigned level = 3; level <= PARLOR_RULE_LEVELS; level++) {
        unsigned gardens = gardens_to_win(level);
        ck_assert_uint_gt(gardens, one_atom[0] + 2 * GAMES);
        ck_assert_uint_gt(gardens, one_atom[1] + 2 * GAMES);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_game_is_won_and_longer_rules_take_more_gardens);
}

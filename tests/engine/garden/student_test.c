#include "fixtures.h"
#include "support/suite.h"

START_TEST(the_student_wins_every_game_and_its_median_is_par) {
    parlor_garden_level level = level_at((unsigned)_i);
    par_report report = play_for_par(level);
    ck_assert_uint_eq(report.won, PAR_GAMES);
    ck_assert_uint_eq(report.par, parlor_garden_par(level));
    if (level.rulebook == PARLOR_RULEBOOK_FULL) {
        ck_assert_uint_gt(
            report.par, parlor_garden_par((parlor_garden_level){level.rulebook, level.number - 1}));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_student_wins_every_game_and_its_median_is_par, 0, ALL_LEVELS);
}

#include "student.h"
#include "support/suite.h"

START_TEST(every_game_is_won_and_each_level_takes_more_gardens) {
    unsigned level_below = 0;
    for (unsigned level = 1; level <= PARLOR_RULE_LEVELS; level++) {
        student_report report;
        parlor_error error;
        ck_assert_msg(!student_play_level(level, &report, &error), "%s", error.message);
        ck_assert_uint_eq(report.won, PAR_GAMES);
        ck_assert_uint_eq(report.par, parlor_garden_par((parlor_garden_level){.number = level}));
        ck_assert_uint_gt(report.all_gardens, level_below);
        level_below = report.all_gardens;
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_game_is_won_and_each_level_takes_more_gardens);
}

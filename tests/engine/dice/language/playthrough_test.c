#include "shortcuts/reading.h"
#include "support/stored.h"
#include "support/suite.h"

START_TEST(seeded_rolls_are_as_stored) {
    static const char *const texts[] = {"4d6kh3", "(d4)dF + [-9:9]", "5d4rr1dl", "4d3!!"};
    static const char *const marks[] = {"", " (dropped)", " (rerolled)"};
    buffer out = begin_playthrough(parlor_dice_version());
    for (unsigned i = 0; i < COUNT_OF(texts); i++) {
        parlor_roll *roll = roll_of(texts[i], i);
        buffer_printf(&out, "seed %u: %s = %d\n", i, texts[i], parlor_roll_result(roll));
        const parlor_term *term;
        for (size_t t = 0; (term = parlor_roll_term(roll, t)); t++) {
            for (size_t d = 0; d < term->die_count; d++) {
                buffer_printf(&out, "%s%d%s", d ? ", " : "    ", term->dice[d].value,
                              marks[term->dice[d].fate]);
            }
            buffer_add(&out, "\n");
        }
        parlor_roll_free(roll);
    }
    assert_as_stored("playthrough.txt", &out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, seeded_rolls_are_as_stored);
}

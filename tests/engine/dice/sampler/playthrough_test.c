#include <stdlib.h>

#include "account.h"
#include "support/stored.h"
#include "support/suite.h"

static const struct {
    const char *text;
    uint64_t samples;
} played[] = {
    {"1d6", 5000000},
    {"4d6kh3", 1000},
    {"100d6 % 4", 1000},
    {"2d20kh + 7 >= 18", 1000},
    {"4dF + 1d[1, 1, 5]", 1000},
    {"(1d3)d(1d4)", 1000},
    {"2d4 reroll = 1 reroll = 2 unlimited times", 1000},
    {"5d10 explode = 10 unlimited times keep highest 3 count >= 8", 1000},
    {"{x}@(1d4) * [0:{x}]", 1000},
    {"1d2000000000 % 5 + [-2147483648:2147483647] % 2", 1000},
    {"20000d5000kl100", 3},
    {"if(d4 >= 3, 3d6! count > 4, draw 2 from [2 of 5, 9])", 1000},
    {"turns(d4 - 1, 3) % 5", 1000},
};

START_TEST(seeded_counts_are_as_stored) {
    buffer text = begin_playthrough(parlor_dice_version());
    for (size_t i = 0; i < COUNT_OF(played); i++) {
        parlor_function *function = function_of(played[i].text);
        parlor_sampling sampling = sampling_of(played[i].samples, "playthrough");
        char *account = account_by_path(function, &sampling, sampler_best_path());
        buffer_printf(&text, "\n%s\n    %s\n", played[i].text, account);
        free(account);
        parlor_function_free(function);
    }
    assert_as_stored("playthrough.txt", &text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, seeded_counts_are_as_stored);
}

/* What a seed gives must not change unless the engine version does. After raising that, run this
 * test with PARLOR_REWRITE=1 to store the new results. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "account.h"
#include "common/buffer.h"
#include "support/suite.h"

#define STORED "playthrough.txt"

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
};

static char *play(void) {
    const char *version = parlor_engine_version();
    buffer text = {0};
    /* The rest of the version names the SAT solver, which dice do not use. */
    buffer_printf(&text, "engine %.*s\n", (int)strcspn(version, "+"), version);
    for (size_t i = 0; i < COUNT_OF(played); i++) {
        parlor_function *function = function_of(played[i].text);
        parlor_sampling sampling = sampling_of(played[i].samples, "playthrough");
        char *account = account_by_path(function, &sampling, sampler_best_path());
        buffer_printf(&text, "\n%s\n    %s\n", played[i].text, account);
        free(account);
        parlor_function_free(function);
    }
    return buffer_take(&text);
}

START_TEST(seeded_counts_are_as_stored) {
    char *text = play();
    bool rewrite = getenv("PARLOR_REWRITE") != NULL;
    FILE *file = fopen(STORED, rewrite ? "w+" : "r");
    ck_assert_ptr_nonnull(file);
    if (rewrite) {
        fputs(text, file);
        rewind(file);
    }
    char stored[4096] = {0};
    ck_assert_uint_gt(fread(stored, 1, sizeof stored - 1, file), 0);
    ck_assert_msg(strcmp(text, stored) == 0, STORED " differs from today's results:\n%s", text);
    fclose(file);
    free(text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, seeded_counts_are_as_stored);
}

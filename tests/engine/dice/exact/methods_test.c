/* The methods for large pools, against one another: brute force cannot reach the sizes at which
 * they are chosen, nor weights of more than a word. */
#include <parlor/random.h>

#include "exact/methods/dealing.h"
#include "exact/methods/highest.h"
#include "solving.h"
#include "support/suite.h"

/* Runs of equal weights, with gaps and now and then a weight of several words. */
static odds random_die(parlor_random *random) {
    odds die = {0};
    int32_t value = 0;
    for (uint32_t runs = 1 + parlor_random_below(random, 3); runs > 0; runs--) {
        ulong weight = 1 + parlor_random_below(random, 4);
        ulong shift = parlor_random_below(random, 5) == 0 ? 70 : 0;
        for (uint32_t faces = 1 + parlor_random_below(random, 7); faces > 0; faces--) {
            fmpz *face = odds_append(&die, value++);
            fmpz_set_ui(face, weight);
            fmpz_mul_2exp(face, face, shift);
            fmpz_add(&die.total, &die.total, face);
        }
        value += (int32_t)parlor_random_below(random, 3);
    }
    return die;
}

START_TEST(every_method_keeps_the_same_highest_dice) {
    parlor_seed seed = parlor_seed_from_text("methods");
    parlor_random random;
    parlor_random_init(&random, &seed, "pools", 0);
    for (int trial = 0; trial < 200; trial++) {
        odds die = random_die(&random);
        uint32_t dice = 1 + parlor_random_below(&random, 16);
        uint32_t kept = 1 + parlor_random_below(&random, dice);
        meter work = {0};
        odds dealt = odds_by_dealing(&die, dice, (dice_window){dice - kept, dice}, &work);

        fmpz_poly_t faces;
        fmpz_poly_t expected;
        odds_to_polynomial(&die, 1, false, faces);
        odds_to_polynomial(&dealt, 1, false, expected);
        for (int method = 0; method < 2; method++) {
            fmpz *sum = _fmpz_vec_init(expected->length);
            (method ? highest_by_kept : highest_by_dropped)(sum, faces, dice, kept, &work);
            ck_assert_msg(_fmpz_vec_equal(sum, expected->coeffs, expected->length),
                          "method %d differs in trial %d", method, trial);
            _fmpz_vec_clear(sum, expected->length);
        }
        fmpz_poly_clear(faces);
        fmpz_poly_clear(expected);
        odds_clear(&dealt);
        odds_clear(&die);
    }
    flint_cleanup();
}
END_TEST

/* The two sides of each take different paths. */
static const char *const identities[][2] = {
    {"200d6", "120d6 + 80d6"},
    {"60d20 - 40d20", "100d20 - 840"},
    {"30D[0, 1000000] + 20D[0, 1000000]", "(50d2 - 50) * 1000000"},
    {"40D[1, 1000, 1000000]", "25D[1, 1000, 1000000] + 15D[1, 1000, 1000000]"},
    {"12d30 explode > 9 3 times", "5d30 explode > 9 3 times + 7d30 explode > 9 3 times"},
    {"100d10kl50", "550 - 100d10kh50"},
    {"60d12dh2", "754 - 60d12dl2"},
    {"50d8 drop lowest 5 drop highest 20", "225 - 50d8 drop lowest 20 drop highest 5"},
    {"90d6rr1", "90d5 + 90"},
    {"9d20kh1", "highest(4d20kh1, 3d20kh1, d20, d20)"},
    {"9d20kl1", "lowest(4d20kl1, 3d20kl1, d20, d20)"},
    {"80d10 keep highest 30 count >= 8", "lowest(80d10 count >= 8, 30)"},
    {"(30d6) > (30d6)", "(60d6) > 210"},
    {"(20d2)d6", "20D[1, 2, 3, 4, 5, 6] + (20d2 count = 2)d6"},
    {"4000d6 % 2 + 100d6", "1d2 - 1 + 100d6"},
    {"2147483647d1", "2147483647"},
    {"1d6 reroll = 7 2147483647 times", "1d6"},
    {"1d6 reroll < 7 2147483647 times", "1d6"},
    {"1d6 explode = 7 2147483647 times", "1d6"},
    {"1000000000d1000000000 keep lowest 0", "0"},
    {"floor(100d100 / 2 + 100d100 / 2)", "200d100 / 2"},
    {"turns(2d6 + 3, 45)", "turns(2d6 + 3, 45, 9)"},
};

START_TEST(equal_functions_have_equal_weights) {
    assert_same_odds(identities[_i][0], identities[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_method_keeps_the_same_highest_dice);
    tcase_add_loop_test(tests, equal_functions_have_equal_weights, 0, COUNT_OF(identities));
}

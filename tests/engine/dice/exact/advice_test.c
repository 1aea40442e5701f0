/* What a refusal offers has the odds that it claims. Each meaning is written in another way. */
#include <stdlib.h>

#include "solving.h"
#include "support/suite.h"

/* The text, and then the meaning of each offer. */
static const char *const offers[][4] = {
    {"{2d6,1d8}kh1", "max(2d6, d8)"},
    {"1 + { 3d4 + 1 , d[1, 9], 5 }dl", "1 + pool((3d4 + 1), d[1, 9], 5) keep highest 2"},
    {"4d6k3 + 1", "1 + 4d6dl1", "1 + 4d6dh1"},
    {"4d6kh3k2", "4d6kh2", "4d6 drop lowest drop highest"},
    {"4d6 keep highest 3 k>2", "4d6 drop lowest drop <= 2"},
    {"4d6d1", "4d6kh3", "4d6"},
    {"4d6kh3r1", "4d6ro1dl1", "4d5kh3 + 3"},
    {"3d6 count > 3 r<3", "3d6ro<=2 count >= 4", "3d4 count >= 2"},
    {"2d6khmi3", "max(d6, d6, 3)"},
    {"1d4r1r4", "d2 + 1"},
    {"4d6ro1-L", "4d6 reroll = 1 keep highest 3"},
    {"2 + 3d6 >= 5", "3d[0, 1, 0] + 2", "(3d6) >= 3"},
    {"2d20kh > 2d20kl", "max(d20, d20) > min(d20, d20)"},
    {"5d4>=3f1", "5d[-1, 0, 1, 1]"},
    {"2d6ro<3", "2d6 reroll < 4", "2d6 reroll < 3"},
    {"d20 + 5 adv", "max(d20, d20) + 5"},
    {"d20 dis # stealth", "min(d20, d20)"},
    {"3d-1", "3d6 - 1"},
    {"2 + (-3)d4kh2", "2 - 3d4dl1"},
    {"1d(-6)", "d6 - 7"},
    {"1d00 + 1d00", "2d100"},
    {"6 # 4d6", "24d6"},
    {"3#d4+1", "3d4 + 3"},
    {"1.5 * 2d6", "3 * 2d6 / 2", "(3 * 2d6 + 1) / 2", "(3 * 2d6 + 1) / 2"},
    {"3 * (2d6 / 4) + 1", "let {q} = 2d6 / 4; 3 * {q} + 1", "3 * 2d6 / 4 + 1"},
    {"d20 / 3 / 2 * 6", "let {q} = d20 / 6; 6 * {q}", "d20"},
    {"10 - d6 / 2", "10 - d[0, 1, 1, 2, 2, 3]", "(20 - d6) / 2"},
    {"max(d4 / 2 * 2, d6 / 2 + d2 / 2)", "max(d[0, 2, 2, 4], d6 / 2 + d2 - 1)",
     "max(d4, (d6 + d2) / 2)"},
    {"d6 / 2 > 1", "d6 >= 4", "d6 >= 3"},
    {"d6 / 2 + 1 <= 2", "d6 <= 3", "d6 <= 2"},
    {"(d6 / 2) ^ 2", "d[0, 1, 1, 4, 4, 9]", "d3 ^ 2"},
};

START_TEST(an_offer_has_the_odds_that_it_claims) {
    for (size_t i = 0; i < 3; i++) {
        char *offer = parlor_expression_offer(offers[_i][0], NULL, i);
        ck_assert_msg(!offer == !offers[_i][i + 1], "%s, offer %zu: %s", offers[_i][0], i, offer);
        if (offer) {
            assert_same_odds(offer, offers[_i][i + 1]);
        }
        free(offer);
    }
}
END_TEST

static const char *const wholes[][2] = {
    {"/r d20+str+dex_mod # hit", "/r d20+{str}+{dex_mod} # hit"},
    {"d20 + max + drawn + letters", "d20 + {max} + {drawn} + {letters}"},
    {"é + 4d6k3", NULL},
    {"5d10kh3x", "5d10!kh3"},
    {"5d10ro1cs>=8x>=9", "5d10 reroll = 1 explode >= 9 unlimited times separately count >= 8"},
    {"d6", NULL},
};

START_TEST(an_offer_is_the_whole_text_mended) {
    char *offer = parlor_expression_offer(wholes[_i][0], NULL, 0);
    ck_assert_pstr_eq(offer, wholes[_i][1]);
    free(offer);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_offer_has_the_odds_that_it_claims, 0, COUNT_OF(offers));
    tcase_add_loop_test(tests, an_offer_is_the_whole_text_mended, 0, COUNT_OF(wholes));
}

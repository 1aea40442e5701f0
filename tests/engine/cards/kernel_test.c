/* Each kernel against the rules as feedback.c spells them out, and against the other. */
#include <string.h>

#include "cards/house/house.h"
#include "hands.h"
#include "support/suite.h"

enum { ANSWERS = 333, PADDED = 352 };

/* From a few neighbouring ranks, so that repeats and matches are common. */
static parlor_hand deal_close(int size, int lowest, int ranks, parlor_random *random) {
    parlor_hand hand = {0};
    while (parlor_hand_size(hand) < size) {
        int rank = (lowest + (int)parlor_random_below(random, (uint32_t)ranks)) % RANKS;
        hand = hand_with(hand, card_of((int)parlor_random_below(random, SUITS), rank));
    }
    return hand;
}

static void check_kernel(const card_kernel *kernel, const parlor_hand *hands, parlor_hand guess) {
    uint8_t cards[MAX_CARDS][PADDED];
    hand_columns columns = {
        parlor_hand_size(guess), 0, {cards[0], cards[1], cards[2], cards[3], cards[4]}};
    hand_columns_fill(&columns, hands, ANSWERS);
    probe prepared;
    probe_init(&prepared, guess);

    feedback_code codes[PADDED];
    kernel->encode(&prepared, &columns, codes);
    uint32_t fitting[PADDED / KERNEL_LANES];
    memset(fitting, 0xFF, sizeof fitting);
    fitting[0] = ~1U; /* already ruled out, and must stay so */
    kernel->filter(&prepared, &columns, codes[0], fitting);

    size_t wrong = 0;
    for (size_t i = 0; i < ANSWERS; i++) {
        bool kept = fitting[i / KERNEL_LANES] >> i % KERNEL_LANES & 1;
        parlor_feedback decoded = feedback_decode(codes[i]);
        wrong += !fits(hands[i], &(parlor_clue){guess, decoded}, 1) ||
                 feedback_encode(decoded) != codes[i] || kept != (i > 0 && codes[i] == codes[0]);
    }
    ck_assert_msg(wrong == 0, "%s is wrong about %s", kernel->name, text_of(guess));
}

START_TEST(kernels_follow_the_rules) {
    parlor_random random = seeded("kernel", _i);
    for (int lowest = 0; lowest < RANKS; lowest++) {
        for (int ranks = 2; ranks <= RANKS; ranks++) {
            parlor_hand hands[ANSWERS];
            for (size_t i = 0; i < ANSWERS; i++) {
                hands[i] = deal_close(_i, lowest, ranks, &random);
            }
            check_kernel(&plain_card_kernel, hands, hands[1]);
            check_kernel(fastest_card_kernel(), hands, hands[1]);
        }
    }
}
END_TEST

/* From a random opening, so that every guess is searched for. */
START_TEST(kernels_make_the_same_guesses) {
    parlor_random random = seeded("same", _i);
    for (parlor_method method = 0; method < PARLOR_METHOD_THRIFTY; method++) {
        parlor_strategy strategy = {method};
        house *plain = house_new(&plain_card_kernel, book_built_in(_i), strategy);
        house *fastest = house_new(fastest_card_kernel(), book_built_in(_i), strategy);
        for (int game = 0; game < 4; game++) {
            parlor_hand answer = parlor_hand_deal(_i, &random);
            parlor_advice advice = {parlor_hand_deal(_i, &random)};
            parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
            for (position at = {_i, history, 0}; advice.guess.cards != answer.cards;) {
                history[at.length++] = clue_for(answer, advice.guess);
                parlor_advice twin;
                ck_assert_int_eq(house_advise(plain, &at, &twin, NULL), PARLOR_OK);
                ck_assert_int_eq(house_advise(fastest, &at, &advice, NULL), PARLOR_OK);
                ck_assert_uint_eq(advice.guess.cards, twin.guess.cards);
                ck_assert_uint_eq(advice.candidates, twin.candidates);
            }
        }
        house_free(plain);
        house_free(fastest);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, kernels_follow_the_rules, 1, MAX_CARDS + 1);
    tcase_add_loop_test(tests, kernels_make_the_same_guesses, 1, MAX_CARDS + 1);
}

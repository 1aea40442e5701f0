#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cards/house/house.h"
#include "hands.h"
#include "support/suite.h"

enum { DRAWN, FLAT, FEW_CHEAP, CHEAP_TWOS, CHEAP_SUIT, KINDS_OF_DECK };

static parlor_prices deck_of_kind(int kind, int turn) {
    parlor_random random = seeded("prices", turn);
    parlor_prices prices = parlor_prices_draw(&random);
    for (int card = 0; kind != DRAWN && card < DECK; card++) {
        bool is_cheap = (kind == FEW_CHEAP && parlor_random_below(&random, 10) == 0) ||
                        (kind == CHEAP_TWOS && card_rank(card) == 0) ||
                        (kind == CHEAP_SUIT && card_suit(card) == 0);
        prices.of_card[card] = is_cheap ? 1 : PARLOR_MAX_PRICE;
    }
    return prices;
}

static uint64_t cost_of(int size, parlor_method method, const parlor_prices *prices) {
    parlor_cards_score score;
    ck_assert_int_eq(
        parlor_cards_score_house(size, (parlor_strategy){method, prices}, &score, NULL), PARLOR_OK);
    return parlor_cards_cost(&score, prices);
}

START_TEST(the_draw_of_prices_never_changes) {
    parlor_prices prices = deck_of_kind(DRAWN, 0);
    char digits[DECK + 1] = "";
    for (int card = 0; card < DECK; card++) {
        digits[card] = (char)('0' + prices.of_card[card]);
    }
    ck_assert_str_eq(digits, "4997485524125158558249728729361488777839191485544359");
    ck_assert_int_eq(parlor_hand_price(hand_of("2C AS"), &prices),
                     prices.of_card[0] + prices.of_card[DECK - 1]);
}
END_TEST

START_TEST(its_logarithms_are_right_to_the_last_digit) {
    for (size_t count = 1; count <= SAMPLE_CAPACITY; count++) {
        double each = (double)bits_to_tell_apart(2, count) / (double)count;
        ck_assert_double_eq_tol(each, log2((double)count) * ONE_BIT, 1.01);
    }
}
END_TEST

static double information_for_the_price(const parlor_cards_position *at, parlor_hand guess,
                                        const parlor_prices *prices) {
    static uint16_t sizes[FEEDBACK_CODES];
    double count = (double)at->candidate_count;
    double bits = count * log2(count);
    for (size_t i = 0; i < at->candidate_count; i++) {
        sizes[feedback_encode(parlor_cards_feedback(at->candidates[i], guess))]++;
    }
    for (size_t i = 0; i < at->candidate_count; i++) {
        uint16_t *size = &sizes[feedback_encode(parlor_cards_feedback(at->candidates[i], guess))];
        bits -= *size ? *size * log2(*size) : 0;
        *size = 0;
    }
    return bits / parlor_hand_price(guess, prices);
}

static parlor_status choose_and_check(const parlor_cards_position *at, void *prices,
                                      parlor_hand *guess, parlor_error *error) {
    parlor_advice advice;
    parlor_status status = parlor_cards_advise(2, (parlor_strategy){PARLOR_METHOD_THRIFTY, prices},
                                               at->history, at->length, &advice, error);
    *guess = advice.guess;
    double best = 0;
    parlor_hand *all = hands_list_all(2);
    for (size_t i = 0; i < hands_possible(2); i++) {
        best = fmax(best, information_for_the_price(at, all[i], prices));
    }
    free(all);
    ck_assert_double_ge(information_for_the_price(at, *guess, prices), best * 0.9999);
    return status;
}

START_TEST(no_hand_gives_more_for_the_price_than_its_guess) {
    parlor_prices prices = deck_of_kind(DRAWN, 1);
    parlor_cards_score advised;
    parlor_cards_score played;
    ck_assert_int_eq(parlor_cards_score_chooser(2, choose_and_check, &prices, &advised, NULL),
                     PARLOR_OK);
    parlor_cards_score_house(2, (parlor_strategy){PARLOR_METHOD_THRIFTY, &prices}, &played, NULL);
    ck_assert_str_eq(advised.sha256, played.sha256);
}
END_TEST

START_TEST(it_pays_far_less_than_the_fewest_guesses_cost) {
    int size = _i == 0 ? 3 : 2;
    parlor_prices prices = deck_of_kind(DRAWN, _i);
    ck_assert_uint_lt(cost_of(size, PARLOR_METHOD_THRIFTY, &prices) * 10,
                      cost_of(size, PARLOR_METHOD_BEST, &prices) * 9);
}
END_TEST

START_TEST(it_ends_every_game_on_any_deck) {
    for (int turn = 0; turn < (_i == FEW_CHEAP ? 20 : 1); turn++) {
        parlor_prices prices = deck_of_kind(_i, turn);
        ck_assert_uint_gt(cost_of(2, PARLOR_METHOD_THRIFTY, &prices), 0);
    }
}
END_TEST

START_TEST(late_in_a_game_it_stops_saving) {
    parlor_prices prices = deck_of_kind(CHEAP_TWOS, 0);
    parlor_strategy thrifty = {PARLOR_METHOD_THRIFTY, &prices};
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    for (size_t i = 0; i < 12; i++) {
        history[i] = clue_for(hand_of("9H KS"), hand_of("2C 2D"));
    }
    parlor_advice early;
    parlor_advice late;
    parlor_cards_advise(2, thrifty, history, 11, &early, NULL);
    parlor_cards_advise(2, thrifty, history, 12, &late, NULL);
    ck_assert_int_lt(parlor_hand_price(early.guess, &prices),
                     parlor_hand_price(late.guess, &prices));
}
END_TEST

START_TEST(bad_prices_are_refused) {
    parlor_prices prices = deck_of_kind(DRAWN, 0);
    parlor_strategy thrifty = {PARLOR_METHOD_THRIFTY};
    parlor_advice advice;
    parlor_error error;
    ck_assert_int_eq(parlor_cards_advise(2, thrifty, NULL, 0, &advice, NULL), PARLOR_BAD_ARGUMENT);
    thrifty.prices = &prices;
    ck_assert_int_eq(parlor_cards_advise(1, thrifty, NULL, 0, &advice, NULL), PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_cards_advise(4, thrifty, NULL, 0, &advice, NULL), PARLOR_BAD_ARGUMENT);
    for (uint8_t price = 0; price <= 10; price += 10) {
        prices.of_card[RANKS] = price;
        ck_assert_int_eq(parlor_cards_advise(2, thrifty, NULL, 0, &advice, &error),
                         PARLOR_BAD_ARGUMENT);
        ck_assert_msg(strstr(error.message, "price of 2D"), "%s", error.message);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_draw_of_prices_never_changes);
    tcase_add_test(tests, its_logarithms_are_right_to_the_last_digit);
    tcase_add_test(tests, no_hand_gives_more_for_the_price_than_its_guess);
    tcase_add_loop_test(tests, it_pays_far_less_than_the_fewest_guesses_cost, 0, 5);
    tcase_add_loop_test(tests, it_ends_every_game_on_any_deck, FLAT, KINDS_OF_DECK);
    tcase_add_test(tests, late_in_a_game_it_stops_saving);
    tcase_add_test(tests, bad_prices_are_refused);
}

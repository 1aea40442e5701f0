#include <stdlib.h>
#include <string.h>

#include "cards/feedback.h"
#include "cards/house/sample.h"
#include "hands.h"
#include "support/suite.h"

static void check_against_every_hand(int size, const parlor_hand *all, const parlor_clue *history,
                                     size_t length) {
    parlor_hand *found;
    size_t count;
    ck_assert_int_eq(parlor_cards_candidates(size, history, length, &found, &count, NULL),
                     PARLOR_OK);
    size_t expected = 0;
    size_t agreed = 0;
    for (size_t i = 0, total = hands_possible(size); i < total; i++) {
        if (fits(all[i], history, length)) {
            agreed += expected < count && found[expected].cards == all[i].cards;
            expected++;
        }
    }
    ck_assert_uint_eq(count, expected);
    ck_assert_uint_eq(agreed, expected);
    free(found);
}

START_TEST(candidates_are_the_hands_that_fit_in_order) {
    static const size_t games[] = {0, 60, 60, 30, 6, 2};
    parlor_hand *all = hands_list_all(_i);
    parlor_random random = seeded("fit", _i);
    for (size_t game = 0; game < games[_i]; game++) {
        parlor_hand answer = parlor_hand_deal(_i, &random);
        parlor_clue history[3];
        size_t length = (game + 1) % 4;
        for (size_t i = 0; i < length; i++) {
            history[i] = clue_for(answer, parlor_hand_deal(_i, &random));
        }
        check_against_every_hand(_i, all, history, length);
    }
    free(all);
}
END_TEST

/* Most of the feedback tried here is impossible, and some is out of range. */
START_TEST(each_hand_fits_just_one_feedback) {
    static const char *const guesses[] = {"AS", "2C 2H", "2D 8D AD", "7C 7D 7H 7S",
                                          "3C 9C 9D 9S KH"};
    size_t total = 0;
    for (int code = 0; code < FEEDBACK_CODES; code++) {
        parlor_clue clue = {hand_of(guesses[_i - 1]), feedback_decode((feedback_code)code)};
        size_t count = 0;
        parlor_cards_candidates(_i, &clue, 1, NULL, &count, NULL);
        total += count;
    }
    ck_assert_uint_eq(total, hands_possible(_i));
}
END_TEST

static const struct {
    parlor_feedback feedback;
    const char *says;
} slips[] = {
    {{0, 0, 0, 3, 0}, "from 0 to the size of a hand"},
    {{0, -1, 0, 0, 0}, "from 0 to the size of a hand"},
    {{1, 0, 0, 0, 1}, "a correct card also counts"},
    {{0, 1, 1, 1, 0}, "add up to more cards"},
    {{0, 0, 0, 0, 0}, "no hand gives those five numbers"},
    {{0, 0, 0, 2, 0}, "contradicts the feedback before it"},
};

START_TEST(impossible_feedback_is_explained) {
    parlor_hand answer = hand_of("2C 3C");
    parlor_clue history[] = {clue_for(answer, hand_of("6D TH")),
                             {hand_of("8C 9C"), slips[_i].feedback},
                             clue_for(answer, hand_of("4D 5H"))};
    parlor_advice advice;
    parlor_error error;
    ck_assert_int_eq(parlor_cards_advise(2, PARLOR_STRATEGY_BEST, history, 3, &advice, &error),
                     PARLOR_IMPOSSIBLE_FEEDBACK);
    ck_assert_msg(strstr(error.message, "guess 2 (8C 9C)") && strstr(error.message, slips[_i].says),
                  "%s", error.message);
}
END_TEST

START_TEST(a_sample_does_not_depend_on_order) {
    static hand_sample forwards;
    static hand_sample backwards;
    parlor_hand *all = hands_list_all(4);
    size_t count = hands_possible(4);
    for (size_t i = 0; i < count; i++) {
        sample_add(&forwards, all[i]);
        sample_add(&backwards, all[count - 1 - i]);
    }
    hands_sort(backwards.hands, backwards.count);
    ck_assert_uint_eq(forwards.seen, count);
    ck_assert_str_eq(text_of(backwards.last), "JS QS KS AS");
    ck_assert_uint_gt(forwards.count, SAMPLE_CAPACITY / 3);
    ck_assert_uint_eq(forwards.count, backwards.count);
    ck_assert_mem_eq(forwards.hands, backwards.hands, forwards.count * sizeof *all);
    free(all);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, candidates_are_the_hands_that_fit_in_order, 1, MAX_CARDS + 1);
    tcase_add_loop_test(tests, each_hand_fits_just_one_feedback, 1, MAX_CARDS + 1);
    tcase_add_loop_test(tests, impossible_feedback_is_explained, 0, COUNT_OF(slips));
    tcase_add_test(tests, a_sample_does_not_depend_on_order);
}

#include <stdlib.h>
#include <string.h>

#include "cards/hand.h"
#include "common/utf8.h"
#include "hands.h"
#include "support/suite.h"

static const char *const spellings[] = {
    "4C TS",
    "ts 4c",
    "10S,4C",
    " 4c ,\t10s,\r\n",
    "4♣ T♠",
    "4♧, 10♤",
    "4♣\uFE0F T♠\uFE0E",
    "[4C,TS]",
    " [ ts, 4c ]\r\n",
    "[\"4C\", \"TS\"]",
    "['4C', '10♠']",
    "\uFEFF4C\u00A0TS",
};

START_TEST(a_hand_is_read_as_people_write_it) {
    ck_assert_str_eq(text_of(hand_of(spellings[_i])), "4C TS");
}
END_TEST

START_TEST(the_red_signs_are_read) {
    ck_assert_str_eq(text_of(hand_of("a♥ 2♡ k♦ 3♢")), "3D KD 2H AH");
}
END_TEST

static const struct {
    const char *text;
    int size;
    const char *says;
    size_t start, end;
} faults[] = {
    {"4♣ 1S", 0, "\"1S\" is not a card. Start with its rank", 3, 5},
    {"S4", 0, "Start with its rank", 0, 2},
    {"4C 10", 0, "Put its suit", 3, 5},
    {"4 C", 0, "Put its suit", 0, 1},
    {"4X", 0, "Put its suit", 0, 2},
    {"4CTS", 0, "Put a space or a comma", 0, 4},
    {"3C ace of spades", 0, "\"ace\" is not a card. Start with its rank", 3, 6},
    {"TS 2C 10♠", 0, "TS is in the hand twice", 6, 9},
    {"4\xFF", 0, "is not a card", 0, 2},
    {"4♠♠♠♠♠♠♠♠♠♠♠♠", 0, "...\" is not a card", 0, 13},
    {"[4C,TS", 0, "\"[4C\" is not a card", 0, 3},
    {"4C,TS]", 0, "\"TS]\" is not a card", 3, 6},
    {"[4C] TS", 0, "\"[4C]\" is not a card", 0, 4},
    {"[4♣, 'XS']", 0, "\"XS\" is not a card", 6, 8},
    {"[\"\"]", 0, "\"\" is not a card", 2, 2},
    {"[]", 0, "this one has 0"},
    {" , ", 0, "this one has 0"},
    {"2C 3C 4C 5C 6C 7C", 0, "this one has 6"},
    {"2C 3C", 3, "needs 3 cards, and it has 2"},
    {"2C 3C", 1, "needs 1 card, and it has 2"},
};

START_TEST(a_fault_is_named_and_placed) {
    parlor_hand hand;
    parlor_error error;
    ck_assert_int_eq(parlor_hand_parse(faults[_i].text, faults[_i].size, &hand, &error),
                     PARLOR_BAD_HAND);
    ck_assert_msg(strstr(error.message, faults[_i].says), "%s", error.message);
    ck_assert(utf8_is_valid(error.message));
    ck_assert_int_eq(error.has_span, faults[_i].end > 0);
    ck_assert_uint_eq(error.span.start, faults[_i].start);
    ck_assert_uint_eq(error.span.end, faults[_i].end);
}
END_TEST

START_TEST(feedback_is_read_as_people_write_it) {
    static const char *const texts[] = {"(1,0,1,1,2)", "1 0 1 1 2", " ( 1, 0, 1, 1, 2 )\n",
                                        "[1, 0, 1, 1, 2]", "1,0\t1\u00A01 2"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        parlor_feedback read;
        ck_assert_int_eq(parlor_feedback_parse(texts[i], 3, &read, NULL), PARLOR_OK);
        ck_assert(parlor_feedback_equal(read, (parlor_feedback){1, 0, 1, 1, 2}));
    }
}
END_TEST

START_TEST(bad_feedback_is_explained) {
    static const char *const cases[][2] = {
        {"", "this has 0"},
        {"(1,0,1,1)", "this has 4"},
        {"1 0 1 1 2 0", "this has 6"},
        {"10112", "\"10112\" is not a count"},
        {"1 0 1 1 3", "from 0 to 2"},
        {"1 0 -1 1 2", "\"-1\" is not a count"},
        {"(1,0,1,1,2", "\"(1\" is not a count"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parlor_error error;
        ck_assert_int_eq(parlor_feedback_parse(cases[i][0], 2, &(parlor_feedback){0}, &error),
                         PARLOR_IMPOSSIBLE_FEEDBACK);
        ck_assert_msg(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}
END_TEST

START_TEST(the_longest_history_is_printed_whole) {
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    for (size_t i = 0; i < COUNT_OF(history); i++) {
        history[i] = (parlor_clue){hand_of("2C 3C 4C 5C AS"), {0, 1, 2, 3, 4}};
    }
    char text[PARLOR_HISTORY_TEXT_SIZE];
    parlor_history_print(history, 2, text);
    ck_assert_str_eq(text, "2C 3C 4C 5C AS (0,1,2,3,4), 2C 3C 4C 5C AS (0,1,2,3,4)");
    parlor_history_print(history, COUNT_OF(history), text);
    ck_assert_str_eq(strrchr(text, ' '), " (0,1,2,3,4)");
}
END_TEST

START_TEST(a_printed_hand_reads_back) {
    parlor_random random = seeded("print", _i);
    for (int i = 0; i < 200; i++) {
        parlor_hand hand = parlor_hand_deal(_i, &random);
        ck_assert(hand_is_valid(hand, _i));
        ck_assert_uint_eq(hand_of(text_of(hand)).cards, hand.cards);
    }
}
END_TEST

/* Stored records depend on these. If this fails, mend the code and not the test. */
START_TEST(the_deal_never_changes) {
    static const char *const deals[] = {"AC", "8C 5D", "2C JC TD", "3C KD JH JS", "6D 2H 3S 9S TS"};
    parlor_random random = seeded("deal", 0);
    for (int size = 1; size <= MAX_CARDS; size++) {
        ck_assert_str_eq(text_of(parlor_hand_deal(size, &random)), deals[size - 1]);
    }
    ck_assert_uint_eq(parlor_hand_deal(0, &random).cards, 0);
    ck_assert_uint_eq(parlor_hand_deal(53, &random).cards, 0);
}
END_TEST

START_TEST(the_deal_is_even) {
    enum { PAIRS = 1326, EACH = 40 };
    static int dealt[DECK][DECK];
    parlor_random random = seeded("even", 0);
    for (int i = 0; i < PAIRS * EACH; i++) {
        parlor_hand hand = parlor_hand_deal(2, &random);
        int first = hand_take(&hand);
        dealt[first][hand_take(&hand)]++;
    }
    double chi_square = 0;
    for (int first = 0; first < DECK; first++) {
        for (int second = first + 1; second < DECK; second++) {
            double off = dealt[first][second] - EACH;
            chi_square += off * off / EACH;
        }
    }
    ck_assert_double_eq_tol(chi_square, PAIRS - 1, 200); /* four standard deviations */
}
END_TEST

START_TEST(hands_are_listed_in_lexicographic_order) {
    ck_assert_uint_eq(hands_possible(3), 22100);
    ck_assert_uint_eq(hands_possible(5), 2598960);
    parlor_hand *hands = hands_list_all(3);
    ck_assert_str_eq(text_of(hands[0]), "2C 3C 4C");
    ck_assert_str_eq(text_of(hands[50]), "2C 4C 5C");
    ck_assert_str_eq(text_of(hands[22099]), "QS KS AS");
    size_t rising = 0;
    for (size_t i = 1; i < 22100; i++) {
        rising += hand_precedes(hands[i - 1], hands[i]) && !hand_precedes(hands[i], hands[i - 1]);
    }
    ck_assert_uint_eq(rising, 22099);
    free(hands);
}
END_TEST

static const struct {
    const char *answer, *guess;
    parlor_feedback feedback;
} marks[] = {
    {"9H", "9H", {1, 0, 1, 0, 1}},
    {"2S", "9H", {0, 1, 0, 0, 0}},
    {"QC QD", "QH 5C", {0, 0, 1, 0, 1}},
    {"QH 5C", "QC QD", {0, 1, 1, 0, 1}},
    {"2H 8H AH", "5H 9H 9S", {0, 1, 0, 1, 2}},
    {"7C 7D 7H 7S", "7S 7H 7D 8C", {3, 0, 3, 0, 4}},
    {"2C 3C JC KC AC", "4C 5C 6C 7C JC", {1, 2, 1, 2, 5}},
};

START_TEST(feedback_uses_each_card_once) {
    parlor_feedback given =
        parlor_cards_feedback(hand_of(marks[_i].answer), hand_of(marks[_i].guess));
    ck_assert_mem_eq(&given, &marks[_i].feedback, sizeof given);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, feedback_is_read_as_people_write_it);
    tcase_add_test(tests, bad_feedback_is_explained);
    tcase_add_test(tests, the_longest_history_is_printed_whole);
    tcase_add_loop_test(tests, a_hand_is_read_as_people_write_it, 0, COUNT_OF(spellings));
    tcase_add_test(tests, the_red_signs_are_read);
    tcase_add_loop_test(tests, a_fault_is_named_and_placed, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, a_printed_hand_reads_back, 1, MAX_CARDS + 1);
    tcase_add_test(tests, the_deal_never_changes);
    tcase_add_test(tests, the_deal_is_even);
    tcase_add_test(tests, hands_are_listed_in_lexicographic_order);
    tcase_add_loop_test(tests, feedback_uses_each_card_once, 0, COUNT_OF(marks));
}

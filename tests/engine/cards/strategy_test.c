#include <stdlib.h>
#include <string.h>

#include "cards/house/book.h"
#include "common/embedded.h"
#include "hands.h"
#include "support/suite.h"

extern const embedded_file card_books[];

/* By size. Those of `classic` are a property of the published heuristic. */
static const uint32_t classic_totals[] = {0, 180, 4732, 88172, 1246840, 13095497};
static const uint32_t best_ceilings[] = {0, 180, 4697, 85600, 1130000, 11980000};

typedef struct audit {
    parlor_strategy strategy;
    parlor_cards_totals totals;
    parlor_hand *answers;
} audit;

static void check_solved_alike(parlor_strategy strategy, const parlor_hand *guesses, size_t count) {
    parlor_solution solution;
    ck_assert_int_eq(parlor_cards_solve(guesses[count - 1], strategy, &solution, NULL), PARLOR_OK);
    ck_assert_uint_eq(solution.length, count);
    for (size_t i = 0; i < count; i++) {
        ck_assert_uint_eq(solution.history[i].guess.cards, guesses[i].cards);
    }
}

static bool audit_game(const parlor_hand *guesses, size_t count, void *context) {
    audit *books = context;
    if (books->totals.answers < 100 || books->totals.answers % 997 == 0) {
        check_solved_alike(books->strategy, guesses, count);
    }
    books->answers[books->totals.answers++] = guesses[count - 1];
    books->totals.guesses += (uint32_t)count;
    if (count > books->totals.worst) {
        books->totals.worst = (uint32_t)count;
    }
    return true;
}

START_TEST(playing_every_answer_gives_the_stored_totals) {
    int size = _i / SUMMARY_COUNT + 1;
    size_t count = hands_possible(size);
    audit books = {.strategy = {(parlor_method)(_i % SUMMARY_COUNT)},
                   .answers = calloc(count, sizeof(parlor_hand))};
    ck_assert_int_eq(parlor_cards_play_all(size, books.strategy, audit_game, &books, NULL),
                     PARLOR_OK);
    parlor_cards_totals stored = parlor_cards_house_totals(size, books.strategy);
    ck_assert_mem_eq(&books.totals, &stored, sizeof stored);

    parlor_hand *all = hands_list_all(size);
    hands_sort(books.answers, count);
    ck_assert(memcmp(books.answers, all, count * sizeof *all) == 0);
    free(all);
    free(books.answers);
}
END_TEST

START_TEST(the_totals_meet_their_marks) {
    ck_assert_uint_eq(parlor_cards_house_totals(_i, PARLOR_STRATEGY_CLASSIC).guesses,
                      classic_totals[_i]);
    parlor_cards_totals best = parlor_cards_house_totals(_i, PARLOR_STRATEGY_BEST);
    ck_assert_uint_le(best.guesses, best_ceilings[_i]);
    ck_assert_uint_le(best.worst, _i <= 4 ? 7 : 8);
}
END_TEST

START_TEST(the_books_fit_a_mebibyte) {
    size_t bytes = 0;
    for (int i = 0; i < MAX_CARDS; i++) {
        ck_assert_int_eq(card_books[i].name[0], '1' + i);
        bytes += embedded_size(&card_books[i]);
    }
    ck_assert_uint_le(bytes, 1 << 20);
}
END_TEST

static uint64_t sum_of_squares(const parlor_hand *hands, size_t count, parlor_hand guess) {
    uint16_t sizes[FEEDBACK_CODES] = {0};
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += 2U * sizes[feedback_encode(parlor_cards_feedback(hands[i], guess))]++ + 1;
    }
    return sum;
}

static parlor_hand literal_classic(const parlor_hand *hands, size_t count) {
    size_t chosen = count - 1;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < count && count < 1400; i++) {
        uint64_t sum = sum_of_squares(hands, count, hands[i]);
        if (sum <= least) {
            least = sum;
            chosen = i;
        }
    }
    return hands[chosen];
}

START_TEST(classic_is_the_heuristic_read_literally) {
    static const char *const openings[] = {"8D", "6D TH", "5D 8H JS", "TC 4D 6H 8S",
                                           "TC 4D QD 6H 8S"};
    parlor_random random = seeded("classic", _i);
    for (int game = 0; game < 6; game++) {
        parlor_solution played;
        parlor_cards_solve(parlor_hand_deal(_i, &random), PARLOR_STRATEGY_CLASSIC, &played, NULL);
        ck_assert_str_eq(text_of(played.history[0].guess), openings[_i - 1]);
        for (size_t made = 1; made < played.length; made++) {
            parlor_hand *hands;
            size_t count;
            parlor_cards_candidates(_i, played.history, made, &hands, &count, NULL);
            ck_assert_uint_eq(played.candidates[made - 1], count);
            ck_assert_uint_eq(played.history[made].guess.cards,
                              literal_classic(hands, count).cards);
            free(hands);
        }
    }
}
END_TEST

/* Guesses that the house would never make, repeated, and then its advice. */
START_TEST(best_recovers_from_poor_guesses) {
    static const char *const poor[] = {"2C", "2C 2D", "2C 2D 2H", "2C 2D 2H 2S", "2C 2D 2H 2S AS"};
    parlor_random random = seeded("poor", _i);
    for (int game = 0; game < 5; game++) {
        parlor_hand answer = parlor_hand_deal(_i, &random);
        parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
        history[0] = history[1] = clue_for(answer, hand_of(poor[_i - 1]));
        parlor_advice advice = {.candidates = SIZE_MAX};
        for (size_t length = 2; advice.guess.cards != answer.cards; length++) {
            ck_assert_uint_lt(length, 2 + 6);
            size_t before = advice.candidates;
            ck_assert_int_eq(
                parlor_cards_advise(_i, PARLOR_STRATEGY_BEST, history, length, &advice, NULL),
                PARLOR_OK);
            ck_assert_uint_lt(advice.candidates, before);
            history[length] = clue_for(answer, advice.guess);
        }
    }
}
END_TEST

static bool stop_at_third(const parlor_hand *guesses, size_t count, void *games) {
    (void)guesses;
    (void)count;
    return ++*(int *)games < 3;
}

START_TEST(a_visitor_can_stop_the_play) {
    int games = 0;
    ck_assert_int_eq(parlor_cards_play_all(2, PARLOR_STRATEGY_BEST, stop_at_third, &games, NULL),
                     PARLOR_CANCELLED);
    ck_assert_int_eq(games, 3);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    parlor_strategy best = PARLOR_STRATEGY_CLASSIC;
    ck_assert_int_eq(parlor_strategy_parse("good", &best, NULL), PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_strategy_parse(" BEST", &best, NULL), PARLOR_OK);
    ck_assert_str_eq(parlor_strategy_name(best), "best");

    parlor_clue history[PARLOR_CARDS_MAX_GUESSES + 1] = {{hand_of("2C")}};
    parlor_advice advice;
    ck_assert_int_eq(parlor_cards_advise(0, best, NULL, 0, &advice, NULL), PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_cards_advise(6, best, NULL, 0, &advice, NULL), PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_cards_advise(1, (parlor_strategy){3}, NULL, 0, &advice, NULL),
                     PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_cards_advise(2, best, history, 1, &advice, NULL), PARLOR_BAD_HAND);
    ck_assert_int_eq(parlor_cards_advise(1, best, history, COUNT_OF(history), &advice, NULL),
                     PARLOR_BAD_ARGUMENT);
    parlor_solution solution;
    ck_assert_int_eq(parlor_cards_solve((parlor_hand){1ULL << DECK}, best, &solution, NULL),
                     PARLOR_BAD_HAND);
    ck_assert_uint_eq(parlor_cards_house_totals(6, best).answers, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, playing_every_answer_gives_the_stored_totals, 0, 4 * SUMMARY_COUNT);
    tcase_add_loop_test(tests, the_totals_meet_their_marks, 1, MAX_CARDS + 1);
    tcase_add_test(tests, the_books_fit_a_mebibyte);
    tcase_add_loop_test(tests, classic_is_the_heuristic_read_literally, 1, MAX_CARDS + 1);
    tcase_add_loop_test(tests, best_recovers_from_poor_guesses, 1, MAX_CARDS + 1);
    tcase_add_test(tests, a_visitor_can_stop_the_play);
    tcase_add_test(tests, bad_arguments_are_refused);
}

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cards/house/book.h"
#include "common/buffer.h"
#include "hands.h"
#include "support/suite.h"

static bool add_line(const char *line, void *tree) {
    buffer_add(tree, line);
    return true;
}

static buffer tree_of_house(int size, parlor_strategy strategy) {
    buffer tree = {0};
    ck_assert_int_eq(parlor_cards_house_tree(size, strategy, add_line, &tree, NULL), PARLOR_OK);
    return tree;
}

static parlor_cards_score score_of(int size, const buffer *tree) {
    parlor_cards_score score;
    parlor_error error = {0};
    parlor_cards_score_tree(size, tree->text, tree->length, &score, NULL, &error);
    ck_assert_msg(error.status == PARLOR_OK, "%s", error.message);
    return score;
}

static void assert_same(parlor_cards_score first, parlor_cards_score second) {
    ck_assert_mem_eq(&first.totals, &second.totals, sizeof first.totals);
    ck_assert_mem_eq(first.games, second.games, sizeof first.games);
    ck_assert_str_eq(first.sha256, second.sha256);
}

START_TEST(the_houses_tree_scores_its_stored_totals) {
    int size = _i / SUMMARY_COUNT + 1;
    parlor_strategy strategy = {(parlor_method)(_i % SUMMARY_COUNT)};
    buffer tree = tree_of_house(size, strategy);
    parlor_cards_score scored = score_of(size, &tree);
    parlor_cards_totals stored = parlor_cards_house_totals(size, strategy);
    ck_assert_mem_eq(&scored.totals, &stored, sizeof stored);
    parlor_cards_score played;
    ck_assert_int_eq(parlor_cards_score_house(size, strategy, &played, NULL), PARLOR_OK);
    assert_same(played, scored);
    ck_assert(parlor_cards_is_house_tree(scored.sha256));
    buffer_free(&tree);
}
END_TEST

/* A strategy that guesses at random, and the format's definition written out plainly. */
typedef struct plain_walk {
    int size;
    parlor_random random;
    buffer tree;
    uint32_t games[PARLOR_CARDS_MAX_GUESSES + 1];
    parlor_prices prices;
    uint64_t cost;
} plain_walk;

static int as_number(parlor_hand answer, parlor_hand guess) {
    parlor_feedback told = parlor_cards_feedback(answer, guess);
    return told.correct_cards * 10000 + told.lower_ranks * 1000 + told.correct_ranks * 100 +
           told.higher_ranks * 10 + told.correct_suits;
}

static void grow(plain_walk *walk, const parlor_hand *hands, size_t count, size_t made) {
    if (count == 1) {
        walk->cost += (uint64_t)parlor_hand_price(hands[0], &walk->prices);
        walk->games[made + 1]++;
        return;
    }
    parlor_hand guess = made < 8 && parlor_random_below(&walk->random, 2)
                            ? parlor_hand_deal(walk->size, &walk->random)
                            : hands[parlor_random_below(&walk->random, (uint32_t)count)];
    buffer_printf(&walk->tree, "%s\n", text_of(guess));
    walk->cost += count * (uint64_t)parlor_hand_price(guess, &walk->prices);
    parlor_hand *group = malloc(count * sizeof *group);
    for (int number = 0, next; number < INT_MAX; number = next) {
        size_t members = 0;
        next = INT_MAX;
        for (size_t i = 0; i < count; i++) {
            int its = as_number(hands[i], guess);
            group[members] = hands[i];
            members += its == number;
            next = its > number && its < next ? its : next;
        }
        if (members == 1 && group[0].cards == guess.cards) {
            walk->games[made + 1]++;
        } else if (members > 0) {
            grow(walk, group, members, made + 1);
        }
    }
    free(group);
}

START_TEST(a_random_tree_scores_as_plain_play_does) {
    plain_walk walk = {_i < 4 ? 1 : _i < 8 ? 2 : 3, seeded("tree", _i)};
    walk.prices = parlor_prices_draw(&walk.random);
    parlor_hand *all = hands_list_all(walk.size);
    grow(&walk, all, hands_possible(walk.size), 0);
    parlor_cards_score score = score_of(walk.size, &walk.tree);
    ck_assert_mem_eq(score.games, walk.games, sizeof walk.games);
    ck_assert_uint_eq(parlor_cards_cost(&score, &walk.prices), walk.cost);
    ck_assert(!parlor_cards_is_house_tree(score.sha256));
    free(all);
    buffer_free(&walk.tree);
}
END_TEST

static parlor_status choose_as_house(const parlor_cards_position *at, void *played,
                                     parlor_hand *guess, parlor_error *error) {
    parlor_advice advice;
    parlor_status status = parlor_cards_advise(at->size, PARLOR_STRATEGY_BEST, at->history,
                                               at->length, &advice, error);
    ck_assert_uint_eq(at->candidate_count, advice.candidates);
    ck_assert(fits(at->candidates[at->candidate_count - 1], at->history, at->length));
    ck_assert_uint_ge(at->answers_played, *(size_t *)played);
    *(size_t *)played = at->answers_played;
    *guess = advice.guess;
    return status;
}

START_TEST(a_chooser_scores_as_its_tree_does) {
    parlor_cards_score score;
    size_t played = 0;
    ck_assert_int_eq(parlor_cards_score_chooser(2, choose_as_house, &played, &score, NULL),
                     PARLOR_OK);
    ck_assert_uint_gt(played, 1300);
    buffer tree = tree_of_house(2, PARLOR_STRATEGY_BEST);
    assert_same(score, score_of(2, &tree));
    buffer_free(&tree);
}
END_TEST

START_TEST(the_way_that_a_tree_is_typed_changes_nothing) {
    static const char *const forms[] = {"%s\r\n", "%s\r", "\n  [%s]\t\n", "\r # note\r%s\n"};
    buffer tree = tree_of_house(2, PARLOR_STRATEGY_CLASSIC);
    parlor_cards_score clean = score_of(2, &tree);
    buffer typed = {0};
    buffer_add(&typed, "\uFEFF# mine\n");
    for (char *rest = tree.text, *line; (line = strtok_r(rest, "\n", &rest));) {
        const char *gap = strstr(forms[_i], "%s");
        buffer_printf(&typed, "%.*s%s%s", (int)(gap - forms[_i]), forms[_i], line, gap + 2);
    }
    assert_same(score_of(2, &typed), clean);
    typed.length--; /* the last line needs no end */
    assert_same(score_of(2, &typed), clean);
    buffer_free(&typed);
    buffer_free(&tree);
}
END_TEST

static parlor_tree_place refusal_of(int size, const char *tree, size_t length, const char *says) {
    parlor_tree_place place;
    parlor_error error;
    ck_assert_int_eq(
        parlor_cards_score_tree(size, tree, length, &(parlor_cards_score){0}, &place, &error),
        PARLOR_BAD_STRATEGY);
    ck_assert_msg(strstr(error.message, says), "%s", error.message);
    return place;
}

#define TEXT(literal) literal, sizeof(literal) - 1

START_TEST(a_fault_has_its_line_and_position) {
    parlor_tree_place place = refusal_of(2, TEXT("# a\r\n\r5C JD\n\n2C 2C\n"), "twice");
    ck_assert(place.line == 5 && place.has_position && place.length == 1);
    ck_assert_str_eq(text_of(place.history[0].guess), "5C JD");
    ck_assert(parlor_feedback_equal(place.history[0].feedback, (parlor_feedback){0}));

    ck_assert_uint_eq(refusal_of(2, TEXT("2C"), "needs 2 cards").line, 1);
    ck_assert_uint_eq(refusal_of(1, TEXT("8C\n2C\0\n"), "is not a card").line, 2);
    ck_assert_uint_eq(refusal_of(1, "2♣", 3, "is not a card").line, 1);
    place = refusal_of(1, TEXT("# nothing\n"), "ends after 0 guesses");
    ck_assert(place.line == 0 && place.has_position && place.length == 0);

    buffer tree = tree_of_house(1, PARLOR_STRATEGY_BEST);
    size_t lines = tree.length / strlen("8C\n");
    ck_assert_uint_eq(refusal_of(1, tree.text, tree.length - strlen("8C\n"), "ends after").line, 0);
    buffer_add(&tree, "\n2C");
    place = refusal_of(1, tree.text, tree.length, "one too many");
    ck_assert(place.line == lines + 2 && !place.has_position);
    buffer_free(&tree);
}
END_TEST

/* Repeats its opening until `*wasted` guesses are made, and then plays as the house does. */
static parlor_status dawdle(const parlor_cards_position *at, void *wasted, parlor_hand *guess,
                            parlor_error *error) {
    *guess = hand_of("8C");
    return at->length < *(size_t *)wasted ? PARLOR_OK
                                          : choose_as_house(at, &(size_t){0}, guess, error);
}

START_TEST(a_game_may_take_twenty_guesses_and_no_more) {
    parlor_cards_score score;
    ck_assert_int_eq(parlor_cards_score_chooser(1, dawdle, &(size_t){17}, &score, NULL), PARLOR_OK);
    ck_assert_uint_eq(score.totals.worst, PARLOR_CARDS_MAX_GUESSES);
    ck_assert_int_eq(parlor_cards_score_chooser(1, dawdle, &(size_t){18}, &score, NULL),
                     PARLOR_BAD_STRATEGY);
}
END_TEST

static bool refuse_line(const char *line, void *context) {
    (void)line, (void)context;
    return false;
}

START_TEST(bad_arguments_are_refused) {
    parlor_cards_score score;
    ck_assert_int_eq(parlor_cards_score_tree(6, TEXT("2C"), &score, NULL, NULL),
                     PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_cards_score_chooser(2, dawdle, &(size_t){1}, &score, NULL),
                     PARLOR_BAD_STRATEGY);
    ck_assert_int_eq(parlor_cards_house_tree(2, PARLOR_STRATEGY_BEST, refuse_line, NULL, NULL),
                     PARLOR_CANCELLED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_houses_tree_scores_its_stored_totals, 0, 3 * SUMMARY_COUNT);
    tcase_add_loop_test(tests, a_random_tree_scores_as_plain_play_does, 0, 9);
    tcase_add_test(tests, a_chooser_scores_as_its_tree_does);
    tcase_add_loop_test(tests, the_way_that_a_tree_is_typed_changes_nothing, 0, 4);
    tcase_add_test(tests, a_fault_has_its_line_and_position);
    tcase_add_test(tests, a_game_may_take_twenty_guesses_and_no_more);
    tcase_add_test(tests, bad_arguments_are_refused);
}

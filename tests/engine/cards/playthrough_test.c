/* The house's seeded play is part of the engine version. */
#include "hands.h"
#include "support/stored.h"
#include "support/suite.h"

/* The first `length` guesses are dealt, which takes the house off its book. */
static void add_game(buffer *out, int size, parlor_strategy strategy, size_t length,
                     parlor_random *random) {
    parlor_hand answer = parlor_hand_deal(size, random);
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    for (size_t i = 0; i < length; i++) {
        history[i] = clue_for(answer, parlor_hand_deal(size, random));
        buffer_printf(out, "  (%s)", text_of(history[i].guess));
    }
    for (parlor_advice advice = {0}; advice.guess.cards != answer.cards; length++) {
        ck_assert_int_eq(parlor_cards_advise(size, strategy, history, length, &advice, NULL),
                         PARLOR_OK);
        history[length] = clue_for(answer, advice.guess);
        buffer_printf(out, "  %zu: %s", advice.candidates, text_of(advice.guess));
    }
    buffer_add_char(out, '\n');
}

START_TEST(the_house_plays_as_stored) {
    buffer out = begin_playthrough(parlor_cards_version());
    for (int size = 1; size <= PARLOR_HAND_MAX_CARDS; size++) {
        for (parlor_method method = 0; method < PARLOR_METHOD_THRIFTY; method++) {
            parlor_strategy strategy = {method};
            buffer_printf(&out, "\n%s, size %d, %u guesses in all\n",
                          parlor_strategy_name(strategy), size,
                          parlor_cards_house_totals(size, strategy).guesses);
            parlor_random random = seeded("playthrough", size);
            for (size_t game = 0; game < 6; game++) {
                add_game(&out, size, strategy, game / 3, &random);
            }
        }
    }
    assert_as_stored("playthrough.txt", &out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_house_plays_as_stored);
}

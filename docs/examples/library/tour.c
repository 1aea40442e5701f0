/* A turn at each of libparlor's three games. It compiles as C, and as C++20. */
#include <parlor/cards.h>
#include <parlor/dice.h>
#include <parlor/garden.h>

#include <stdio.h>
#include <stdlib.h>

static parlor_error error;

static void check(parlor_status status) {
    if (status != PARLOR_OK) {
        fprintf(stderr, "%s: %s\n", parlor_status_name(status), error.message);
        exit(EXIT_FAILURE);
    }
}

/* Karensansui: is a guess the same rule as the secret, in every garden that there can be? */
static void judge_guess(const char *secret_text, const char *guess_text) {
    parlor_rule *secret;
    parlor_rule *guess;
    check(parlor_rule_parse(secret_text, &secret, &error));
    check(parlor_rule_parse(guess_text, &guess, &error));

    parlor_seed seed = parlor_seed_from_text("tour");
    parlor_random random;
    parlor_random_init(&random, &seed, "counterexample", 0);
    parlor_comparison found;
    check(parlor_rule_compare(secret, guess, PARLOR_DEFAULT_CONFLICTS, &random, &found, &error));
    if (found.equivalent) {
        printf("%s: right\n", guess_text);
    } else {
        bool follows = parlor_rule_judge(secret, &found.counterexample);
        printf("%s: wrong, by a %s garden\n", guess_text, follows ? "white" : "black");
    }
    parlor_rule_free(guess);
    parlor_rule_free(secret);
}

/* Cards: the house finds a hand. */
static void find_hand(const char *text) {
    parlor_hand answer;
    parlor_solution game;
    check(parlor_hand_parse(text, 0, &answer, &error));
    check(parlor_cards_solve(answer, PARLOR_STRATEGY_CLASSIC, &game, &error));
    for (size_t i = 0; i < game.length; i++) {
        char guess[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(game.history[i].guess, guess);
        printf("%s leaves %zu\n", guess, game.candidates[i]);
    }
}

/* Dice: the exact odds of an expression. */
static void tell_odds(const char *text) {
    parlor_expression *expression;
    parlor_function *function;
    parlor_distribution *odds;
    parlor_solving limits = {.max_steps = PARLOR_DICE_CALL_STEPS,
                             .max_bytes = PARLOR_DICE_CALL_BYTES,
                             .max_outcomes = 100000};
    check(parlor_expression_parse(text, NULL, &expression, &error));
    check(parlor_function_bind(expression, NULL, &function, &error));
    check(parlor_function_solve(function, &limits, &odds, &error));

    parlor_summary summary = parlor_distribution_summary(odds);
    parlor_outcome top = parlor_distribution_outcome(odds, summary.outcome_count - 1);
    printf("%s: mean %.4f, and %d in %.2f%% of rolls\n", text, summary.mean, top.value,
           100 * top.probability);
    parlor_distribution_free(odds);
    parlor_function_free(function);
    parlor_expression_free(expression);
}

int main(int argc, char **argv) {
    judge_guess("atleast 1 Water", "atleast 2 Water");
    judge_guess("atleast 1 Water", "not exactly 0 Water");
    find_hand("3C 4H");
    tell_odds(argc > 1 ? argv[1] : "4d6kh3");
    return EXIT_SUCCESS;
}

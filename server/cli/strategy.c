#include <parlor/cards.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "deck.h"

static bool print_game(const parlor_hand *guesses, size_t count, void *context) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        char text[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(guesses[i], text);
        fputs_unlocked(text, stdout);
        putchar_unlocked(i + 1 < count ? '|' : '\n');
    }
    return !ferror_unlocked(stdout);
}

static bool print_line(const char *line, void *context) {
    (void)context;
    return fputs_unlocked(line, stdout) >= 0;
}

static int run(char **words) {
    deck_flags deck;
    const char *name = parlor_strategy_name(PARLOR_STRATEGY_BEST);
    bool as_tree = false;
    const option options[] = {
        option_for_cards(&deck),
        {"strategy", "NAME", "best, classic, or thrifty for a deck with --prices", .text = &name},
        option_for_prices(&deck),
        {"tree", .help = "print its tree instead, as `parlor score` reads it", .on = &as_tree},
        {0},
    };
    options_read(&strategy_command, options, words, 0);

    parlor_strategy strategy;
    parlor_error error;
    if (parlor_strategy_parse(name, &strategy, &error) != PARLOR_OK) {
        return complain(EXIT_USAGE, "%s", error.message);
    }
    if ((strategy.method == PARLOR_METHOD_THRIFTY) != (deck.prices_path != NULL)) {
        return complain(EXIT_USAGE, "--strategy thrifty and --prices go together: it is the only "
                                    "strategy that plays by a deck's prices.");
    }
    strategy.prices = deck_read_prices(&deck);
    int size = (int)deck.cards.value;
    parlor_status status = as_tree
                               ? parlor_cards_house_tree(size, strategy, print_line, NULL, &error)
                               : parlor_cards_play_all(size, strategy, print_game, NULL, &error);
    return status == PARLOR_OK ? EXIT_SUCCESS : complain(EXIT_FAILURE, "%s", error.message);
}

const command strategy_command = {
    "strategy", "[--cards N] [--strategy NAME] [--prices FILE] [--tree]",
    "Print the house's guesses for every hand of cards, a line each", run};

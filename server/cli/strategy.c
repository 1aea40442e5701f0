#include <parlor/cards.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"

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

static int run(char **words) {
    limit cards = {"cards", 2, 1, PARLOR_HAND_MAX_CARDS, "cards in a hand, from 1 to 5"};
    const char *name = parlor_strategy_name(PARLOR_STRATEGY_BEST);
    const option options[] = {
        option_for_limit(&cards),
        {"strategy", "NAME", "best or classic", .text = &name},
        {0},
    };
    options_read(&strategy_command, options, words, 0);

    parlor_strategy strategy;
    parlor_error error;
    if (parlor_strategy_parse(name, &strategy, &error) != PARLOR_OK) {
        return complain(EXIT_USAGE, "%s", error.message);
    }
    if (parlor_cards_play_all((int)cards.value, strategy, print_game, NULL, &error) != PARLOR_OK) {
        return complain(EXIT_FAILURE, "%s", error.message);
    }
    return EXIT_SUCCESS;
}

const command strategy_command = {"strategy", "[--cards N] [--strategy NAME]",
                                  "Print the house's guesses for every hand of cards, a line each",
                                  run};

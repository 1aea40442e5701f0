/* Any text is refused as a one-card tree, at a line that it has, or else scores all 52 answers.
 * Larger hands take the same paths, and only more slowly. */
#include <parlor/cards.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "harness/target.h"

static size_t count_lines(const char *text, size_t length) {
    size_t lines = 1;
    for (size_t i = 0; i < length; i++) {
        lines += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return lines;
}

static void require_whole(const parlor_cards_score *score) {
    uint32_t games = 0;
    uint32_t guesses = 0;
    for (uint32_t taken = 1; taken <= score->totals.worst; taken++) {
        games += score->games[taken];
        guesses += taken * score->games[taken];
    }
    require(games == 52 && score->totals.answers == games && score->totals.guesses == guesses);
    require(guesses >= parlor_cards_house_totals(1, PARLOR_STRATEGY_BEST).guesses);
    require(strspn(score->sha256, "0123456789abcdef") == 64);
}

void try_input(const char *text, size_t length) {
    /* With no zero after it, so that a sanitizer sees any read past the end. */
    char *tree = memcpy(allocate(length), text, length);
    parlor_cards_score score;
    parlor_tree_place place;
    parlor_error error;
    if (parlor_cards_score_tree(1, tree, length, &score, &place, &error) == PARLOR_OK) {
        require_whole(&score);
    } else {
        require_clear_refusal(&error, PARLOR_BAD_STRATEGY, text);
        require(place.line <= count_lines(text, length) && (place.line || place.has_position));
        size_t fitting = 0;
        parlor_cards_candidates(1, place.history, place.length, NULL, &fitting, NULL);
        require(fitting >= 2);
    }
    free(tree);
}

#include "cards/arena/round.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cards/fields.h"

static bool read_guess(const json_t *guesses, size_t index, const scorecard *card,
                       parlor_hand *round, problem *problem) {
    const json_t *item = json_array_get(guesses, index);
    int64_t game = json_integer_or(item, "game", -1);
    char pointer[48];
    snprintf(pointer, sizeof pointer, "/guesses/%zu/game", index);
    if (game < 0 || (size_t)game >= card->games) {
        return refuse_field(problem, pointer, "This match's games are numbered from 0 to %zu.",
                            card->games - 1);
    }
    if (round[game].cards) {
        return refuse_field(problem, pointer,
                            "Game %d has two guesses in this round. Give each open game one.",
                            (int)game);
    }
    snprintf(pointer, sizeof pointer, "/guesses/%zu/guess", index);
    return hand_read(json_object_get(item, "guess"), parlor_hand_size(card->answers[0]), pointer,
                     &round[game], problem);
}

parlor_hand *round_read(const json_t *request, const scorecard *card, problem *problem) {
    const json_t *guesses = json_object_get(request, "guesses");
    parlor_hand *round = allocate(card->games * sizeof *round);
    for (size_t i = 0; i < json_array_size(guesses); i++) {
        if (!read_guess(guesses, i, card, round, problem)) {
            free(round);
            return NULL;
        }
    }
    return round;
}

bool round_check(const parlor_hand *round, const scorecard *card, problem *problem) {
    for (size_t game = 0; game < card->games; game++) {
        bool open = scorecard_is_open(card, game);
        if (open != (round[game].cards != 0)) {
            return refuse_field(problem, "/guesses",
                                "Game %zu is %s. A round has one guess for each game in `open`.",
                                game, open ? "open, but has no guess" : "over, but has a guess");
        }
    }
    return true;
}

json_t *round_guesses(const parlor_hand *round, const scorecard *card) {
    json_t *guesses = json_array();
    for (size_t game = 0; game < card->games; game++) {
        if (round[game].cards) {
            json_array_append_new(guesses, json_pack("{si so}", "game", (int)game, "guess",
                                                     hand_to_json(round[game])));
        }
    }
    return guesses;
}

json_t *round_results(const parlor_hand *round, const scorecard *card) {
    json_t *results = json_array();
    for (size_t game = 0; game < card->games; game++) {
        if (round[game].cards) {
            parlor_feedback feedback = parlor_cards_feedback(card->answers[game], round[game]);
            json_array_append_new(results, json_pack("{si so}", "game", (int)game, "feedback",
                                                     feedback_to_json(feedback)));
        }
    }
    return results;
}

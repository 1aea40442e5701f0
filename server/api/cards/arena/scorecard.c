#include "cards/arena/scorecard.h"

#include <stdlib.h>
#include <string.h>

#include "cards/fields.h"
#include "cards/scores.h"

void scorecard_init(scorecard *card, parlor_hand *answers, size_t games) {
    *card = (scorecard){.games = games, .answers = answers};
    memset(card->scores, UNSOLVED_SCORE, games);
}

void scorecard_clear(scorecard *card) {
    for (size_t round = 0; round < card->rounds_played; round++) {
        free(card->rounds[round]);
    }
    free(card->answers);
}

size_t scorecard_bytes(const scorecard *card) {
    return (1 + card->rounds_played) * card->games * sizeof(parlor_hand);
}

bool scorecard_is_open(const scorecard *card, size_t game) {
    return card->scores[game] == UNSOLVED_SCORE && !card->resigned &&
           card->rounds_played < PARLOR_CARDS_MAX_GUESSES;
}

void scorecard_play(scorecard *card, parlor_hand *round) {
    for (size_t game = 0; game < card->games; game++) {
        if (scorecard_is_open(card, game) && round[game].cards == card->answers[game].cards) {
            card->scores[game] = (uint8_t)(card->rounds_played + 1);
        }
    }
    card->rounds[card->rounds_played++] = round;
}

store_score scorecard_tally(const scorecard *card) {
    store_score tally = {(int64_t)card->games};
    for (size_t game = 0; game < card->games; game++) {
        int64_t score = card->scores[game];
        tally.total += score;
        tally.squares += score * score;
    }
    return tally;
}

static json_t *score_to_json(const scorecard *card) {
    uint32_t games_scoring[UNSOLVED_SCORE + 1] = {0};
    int worst = 0;
    for (size_t game = 0; game < card->games; game++) {
        games_scoring[card->scores[game]]++;
        worst = card->scores[game] > worst ? card->scores[game] : worst;
    }
    store_score tally = scorecard_tally(card);
    return json_pack("{sf si si so}", "mean", (double)tally.total / (double)tally.games, "worst",
                     worst, "solved", (int)(card->games - games_scoring[UNSOLVED_SCORE]),
                     "histogram", histogram_to_json(games_scoring, worst));
}

bool scorecard_add_progress(const scorecard *card, json_t *object) {
    json_t *open = json_array();
    for (size_t game = 0; game < card->games; game++) {
        if (scorecard_is_open(card, game)) {
            json_array_append_new(open, json_integer((json_int_t)game));
        }
    }
    bool over = json_array_size(open) == 0;
    json_object_set_new(object, "open", open);
    if (over) {
        json_object_set_new(object, "score", score_to_json(card));
    }
    return over;
}

json_t *scorecard_histories(const scorecard *card) {
    json_t *histories = json_array();
    for (size_t game = 0; game < card->games; game++) {
        parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
        size_t length = 0;
        for (; length < card->rounds_played && length < card->scores[game]; length++) {
            parlor_hand guess = card->rounds[length][game];
            history[length] =
                (parlor_clue){guess, parlor_cards_feedback(card->answers[game], guess)};
        }
        json_array_append_new(histories, history_to_json(history, length));
    }
    return histories;
}

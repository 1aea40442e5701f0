#include "hands.h"

#include <string.h>

#include "support/suite.h"

parlor_hand hand_of(const char *text) {
    parlor_hand hand = {0};
    parlor_error error = {0};
    ck_assert_msg(parlor_hand_parse(text, 0, &hand, &error) == PARLOR_OK, "%s", error.message);
    return hand;
}

const char *text_of(parlor_hand hand) {
    static char text[PARLOR_HAND_TEXT_SIZE];
    parlor_hand_print(hand, text);
    return text;
}

parlor_random seeded(const char *purpose, int turn) {
    parlor_seed seed = parlor_seed_from_text("cards");
    parlor_random random;
    parlor_random_init(&random, &seed, purpose, (uint64_t)turn);
    return random;
}

parlor_clue clue_for(parlor_hand answer, parlor_hand guess) {
    return (parlor_clue){guess, parlor_cards_feedback(answer, guess)};
}

bool fits(parlor_hand hand, const parlor_clue *history, size_t length) {
    for (size_t i = 0; i < length; i++) {
        parlor_feedback feedback = parlor_cards_feedback(hand, history[i].guess);
        if (memcmp(&feedback, &history[i].feedback, sizeof feedback) != 0) {
            return false;
        }
    }
    return true;
}

/* Any text is refused as a hand, or read as one whose printed form reads back the same. The same
 * goes for feedback. */
#include <parlor/cards.h>

#include "harness/target.h"

static void try_as_feedback(const char *text) {
    parlor_clue clue = {0};
    parlor_error error;
    if (parlor_feedback_parse(text, PARLOR_HAND_MAX_CARDS, &clue.feedback, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_IMPOSSIBLE_FEEDBACK, text);
        return;
    }
    char printed[PARLOR_HISTORY_TEXT_SIZE];
    parlor_feedback again;
    parlor_history_print(&clue, 1, printed);
    require(parlor_feedback_parse(printed, PARLOR_HAND_MAX_CARDS, &again, NULL) == PARLOR_OK);
    require(parlor_feedback_equal(again, clue.feedback));
}

void try_input(const char *text, size_t length) {
    (void)length;
    try_as_feedback(text);
    parlor_hand hand;
    parlor_error error;
    if (parlor_hand_parse(text, 0, &hand, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_BAD_HAND, text);
        return;
    }
    int size = parlor_hand_size(hand);
    require(size >= 1 && size <= PARLOR_HAND_MAX_CARDS);
    require(parlor_cards_feedback(hand, hand).correct_cards == size);

    char printed[PARLOR_HAND_TEXT_SIZE];
    parlor_hand again;
    parlor_hand_print(hand, printed);
    require(parlor_hand_parse(printed, size, &again, NULL) == PARLOR_OK);
    require(again.cards == hand.cards);

    require(parlor_hand_parse(text, size % PARLOR_HAND_MAX_CARDS + 1, &again, &error) != PARLOR_OK);
    require_clear_refusal(&error, PARLOR_BAD_HAND, text);
}

/* Any text is refused as a hand, or read as one whose printed form reads back the same. */
#include <parlor/cards.h>

#include "harness/target.h"

void try_input(const char *text, size_t length) {
    (void)length;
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

/* The rules of feedback, written out plainly. The kernels are tested against this. */
#include "cards/feedback.h"

#include <string.h>

#include "common/array.h"

parlor_feedback parlor_cards_feedback(parlor_hand answer, parlor_hand guess) {
    uint8_t unmatched_ranks[RANKS] = {0};
    uint8_t unmatched_suits[SUITS] = {0};
    int lowest = RANKS;
    int highest = 0;
    for (parlor_hand rest = {guess.cards & WHOLE_DECK}; rest.cards;) {
        int card = hand_take(&rest);
        unmatched_ranks[card_rank(card)]++;
        unmatched_suits[card_suit(card)]++;
        lowest = card_rank(card) < lowest ? card_rank(card) : lowest;
        highest = card_rank(card) > highest ? card_rank(card) : highest;
    }

    parlor_feedback feedback = {0};
    for (parlor_hand rest = {answer.cards & WHOLE_DECK}; rest.cards;) {
        int card = hand_take(&rest);
        feedback.correct_cards += hand_has(guess, card);
        feedback.lower_ranks += card_rank(card) < lowest;
        feedback.higher_ranks += card_rank(card) > highest;
        if (unmatched_ranks[card_rank(card)] > 0) {
            unmatched_ranks[card_rank(card)]--;
            feedback.correct_ranks++;
        }
        if (unmatched_suits[card_suit(card)] > 0) {
            unmatched_suits[card_suit(card)]--;
            feedback.correct_suits++;
        }
    }
    return feedback;
}

bool parlor_feedback_equal(parlor_feedback first, parlor_feedback second) {
    return memcmp(&first, &second, sizeof first) == 0;
}

feedback_code feedback_encode(parlor_feedback feedback) {
    int code = feedback.correct_cards * PLACE_CARDS + feedback.correct_suits * PLACE_SUITS +
               feedback.correct_ranks * PLACE_RANKS + feedback.higher_ranks * PLACE_HIGHER +
               feedback.lower_ranks * PLACE_LOWER;
    return (feedback_code)code;
}

parlor_feedback feedback_decode(feedback_code code) {
    return (parlor_feedback){.correct_cards = code / PLACE_CARDS % CODE_BASE,
                             .lower_ranks = code / PLACE_LOWER % CODE_BASE,
                             .correct_ranks = code / PLACE_RANKS % CODE_BASE,
                             .higher_ranks = code / PLACE_HIGHER % CODE_BASE,
                             .correct_suits = code / PLACE_SUITS % CODE_BASE};
}

const char *feedback_contradiction(parlor_feedback feedback, int size) {
    const int numbers[] = {feedback.correct_cards, feedback.lower_ranks, feedback.correct_ranks,
                           feedback.higher_ranks, feedback.correct_suits};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] < 0 || numbers[i] > size) {
            return "each number counts cards of the answer, so it is from 0 to the size of a hand";
        }
    }
    if (feedback.correct_cards > feedback.correct_ranks ||
        feedback.correct_cards > feedback.correct_suits) {
        return "a correct card also counts as a correct rank and as a correct suit";
    }
    if (feedback.lower_ranks + feedback.correct_ranks + feedback.higher_ranks > size) {
        return "the lower, correct and higher ranks add up to more cards than a hand has";
    }
    return NULL;
}

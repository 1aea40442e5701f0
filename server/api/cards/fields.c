#include "cards/fields.h"

#include <string.h>

#include "common/array.h"
#include "common/spelling.h"
#include "core/call.h"

enum { CARD_LETTERS = 2 };

/* In the order that a list gives them in. */
static const char *const feedback_names[] = {"correct_cards", "lower_ranks", "correct_ranks",
                                             "higher_ranks", "correct_suits"};

bool hand_size_read(const json_t *options, int *size, problem *problem) {
    int64_t given = json_integer_or(options, "cards", DEFAULT_HAND_SIZE);
    if (given < 1 || given > PARLOR_HAND_MAX_CARDS) {
        return refuse_field(problem, "/cards", "`cards` must be a whole number from 1 to %d.",
                            PARLOR_HAND_MAX_CARDS);
    }
    *size = (int)given;
    return true;
}

bool strategy_read(const json_t *options, parlor_strategy *strategy, problem *problem) {
    parlor_error error;
    return parlor_strategy_parse(json_text_or(options, "strategy", "best"), strategy, &error) ==
               PARLOR_OK ||
           refuse_engine(problem, &error, "/strategy");
}

static bool add_card(const json_t *item, parlor_hand *hand, problem *problem) {
    const char *text = json_is_string(item) ? json_string_value(item) : "";
    parlor_hand card;
    parlor_error error;
    if (parlor_hand_parse(text, 1, &card, &error) != PARLOR_OK) {
        return error.has_span ? refuse_engine(problem, &error, NULL)
                              : refuse(problem, 422, "bad_hand",
                                       "Each item of a hand is one card, as text such as \"QH\".");
    }
    if (hand->cards & card.cards) {
        char name[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(card, name);
        return refuse(problem, 422, "bad_hand",
                      "%s is in the hand twice, and the deck has one of each card. Change one.",
                      name);
    }
    hand->cards |= card.cards;
    return true;
}

static bool check_count(size_t given, int size, problem *problem) {
    if (size == 0) {
        return (given >= 1 && given <= PARLOR_HAND_MAX_CARDS) ||
               refuse(problem, 422, "bad_hand", "A hand has 1 to %d cards, and this one has %zu.",
                      PARLOR_HAND_MAX_CARDS, given);
    }
    return given == (size_t)size ||
           refuse(problem, 422, "bad_hand", "This hand needs %d card%s, and it has %zu.", size,
                  size == 1 ? "" : "s", given);
}

bool hand_read(const json_t *given, int size, const char *pointer, parlor_hand *hand,
               problem *problem) {
    if (json_is_string(given)) {
        parlor_error error;
        return parlor_hand_parse(json_string_value(given), size, hand, &error) == PARLOR_OK ||
               refuse_engine(problem, &error, pointer);
    }
    *hand = (parlor_hand){0};
    for (size_t i = 0; i < json_array_size(given); i++) {
        if (!add_card(json_array_get(given, i), hand, problem)) {
            problem_point(problem, "%s/%zu", pointer, i);
            return false;
        }
    }
    bool sound = json_is_array(given)
                     ? check_count(json_array_size(given), size, problem)
                     : refuse(problem, 422, "bad_hand",
                              "A hand is a list of cards such as [\"4C\", \"TS\"], or the text "
                              "\"4C TS\".");
    if (!sound) {
        problem_point(problem, "%s", pointer);
    }
    return sound;
}

json_t *hand_to_json(parlor_hand hand) {
    char text[PARLOR_HAND_TEXT_SIZE];
    parlor_hand_print(hand, text);
    json_t *cards = json_array();
    for (size_t at = 0, length = strlen(text); at < length; at += CARD_LETTERS + 1) {
        json_array_append_new(cards, json_stringn(text + at, CARD_LETTERS));
    }
    return cards;
}

static bool is_feedback_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(feedback_names); i++) {
        if (strcmp(name, feedback_names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_feedback_shape(const json_t *given, problem *problem) {
    const char *name;
    json_t *unused;
    json_object_foreach((json_t *)given, name, unused) {
        if (!is_feedback_name(name)) {
            spelling search = {.typed = name, .length = strlen(name)};
            for (size_t i = 0; i < COUNT_OF(feedback_names); i++) {
                spelling_offer(&search, feedback_names[i]);
            }
            return refuse(problem, 422, "impossible_feedback",
                          "Feedback has no field `%.40s`. The nearest is `%s`.", name,
                          search.nearest);
        }
    }
    return json_is_object(given) || json_array_size(given) == COUNT_OF(feedback_names) ||
           refuse(problem, 422, "impossible_feedback",
                  "Feedback is five numbers: correct_cards, lower_ranks, correct_ranks, "
                  "higher_ranks and correct_suits. Give them by name, or as a list in that order "
                  "such as [0, 1, 1, 0, 1].");
}

bool feedback_read(const json_t *given, int size, const char *pointer, parlor_feedback *feedback,
                   problem *problem) {
    if (json_is_string(given)) {
        parlor_error error;
        return parlor_feedback_parse(json_string_value(given), size, feedback, &error) ==
                   PARLOR_OK ||
               refuse_engine(problem, &error, pointer);
    }
    if (!check_feedback_shape(given, problem)) {
        problem_point(problem, "%s", pointer);
        return false;
    }
    bool listed = json_is_array(given);
    int counts[COUNT_OF(feedback_names)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const char *name = feedback_names[i];
        const json_t *member = listed ? json_array_get(given, i) : json_object_get(given, name);
        double count = json_number_value(member);
        if (!json_is_whole(member) || count < 0 || count > size) {
            problem_set(problem, 422, "impossible_feedback",
                        "`%s` %s be a whole number from 0 to %d.", name,
                        member ? "counts cards, so it must" : "is missing. It must", size);
            problem_point(problem, "%s/%s", pointer, listed ? (char[]){(char)('0' + i), 0} : name);
            return false;
        }
        counts[i] = (int)count;
    }
    *feedback = (parlor_feedback){counts[0], counts[1], counts[2], counts[3], counts[4]};
    return true;
}

json_t *feedback_to_json(parlor_feedback feedback) {
    const int counts[] = {feedback.correct_cards, feedback.lower_ranks, feedback.correct_ranks,
                          feedback.higher_ranks, feedback.correct_suits};
    json_t *named = json_object();
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        json_object_set_new_nocheck(named, feedback_names[i], json_integer(counts[i]));
    }
    return named;
}

json_t *clue_to_json(parlor_clue clue) {
    return json_pack("{so so}", "guess", hand_to_json(clue.guess), "feedback",
                     feedback_to_json(clue.feedback));
}

json_t *history_to_json(const parlor_clue *history, size_t length) {
    json_t *steps = json_array();
    for (size_t i = 0; i < length; i++) {
        json_array_append_new(steps, clue_to_json(history[i]));
    }
    return steps;
}

json_t *advice_to_json(parlor_advice advice) {
    return json_pack("{so sI}", "guess", hand_to_json(advice.guess), "candidates",
                     (json_int_t)advice.candidates);
}

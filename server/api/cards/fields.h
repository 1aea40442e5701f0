/* Hands, feedback and histories between JSON and the engine.
 *
 * A reader takes any JSON, or NULL, and `pointer` says where in the request that was. */
#pragma once

#include <parlor/cards.h>

#include "base/problem.h"

enum { DEFAULT_HAND_SIZE = 2 };

/* The `cards` of some options, or the default. */
bool hand_size_read(const json_t *options, int *size, problem *problem);

/* The `strategy` of some options, or the default. */
bool strategy_read(const json_t *options, parlor_strategy *strategy, problem *problem);

/* A list of cards or one text, of `size` cards or of any if that is 0. Refuses as `bad_hand`. */
bool hand_read(const json_t *given, int size, const char *pointer, parlor_hand *hand,
               problem *problem);

/* ["4C", "TS"] */
json_t *hand_to_json(parlor_hand hand);

/* The five numbers by name, as a list or as one text. Refuses as `impossible_feedback`. */
bool feedback_read(const json_t *given, int size, const char *pointer, parlor_feedback *feedback,
                   problem *problem);

json_t *feedback_to_json(parlor_feedback feedback);

/* {"guess", "feedback"} */
json_t *clue_to_json(parlor_clue clue);
json_t *history_to_json(const parlor_clue *history, size_t length);

/* {"guess", "candidates"} */
json_t *advice_to_json(parlor_advice advice);

/* The Master's part in a session, which is the same in a game for one and at a party: her secret,
 * her opening, and her answer to a guess. */
#pragma once

#include <parlor/garden.h>

#include "base/problem.h"

/* A kind's `open`, `audit` and `reveal`. */
json_t *master_open(const json_t *options, const char *seed, problem *problem);
bool master_audit_opening(const json_t *header, problem *problem);
void master_reveal(const void *state, json_t *reveal);

/* Reads a header back. Gives the secret for the caller to free, or NULL if it makes no sense. */
parlor_rule *master_read_opening(const json_t *header, parlor_garden_opening *opening);

/* {"index", "garden", "flag"}: the garden of a move. Reading sets only those. */
json_t *shown_to_json(const parlor_garden_move *move);
bool shown_from_json(const json_t *shown, parlor_garden_move *move);

/* {"correct", "counterexample"}, which a reply to a guess has. */
json_t *answer_to_json(const parlor_garden_move *answer);
bool answer_from_json(const json_t *reply, parlor_garden_move *answer, problem *problem);

/* Checks that a recorded reply has every field of `expected`, and takes the reference to that; NULL
 * passes a refusal on. Any move may end the game, so it also checks the `rule` that is revealed. */
bool reply_agrees(const json_t *reply, json_t *expected, problem *problem);

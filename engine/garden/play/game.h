/* What a game holds. No garden is on the table twice. */
#pragma once

#include "garden/rule/rule.h"

struct parlor_garden_game {
    parlor_rule secret;
    parlor_garden_level level;
    parlor_garden_entry *table;
    size_t table_count;
    unsigned moves[PARLOR_GARDEN_HINT + 1]; /* of each action */
    unsigned correct_predictions;
    bool won;
};

/* The garden's place on a table, or the next place if it is new. */
size_t table_place(const parlor_garden_entry *table, size_t count, const parlor_garden *garden);

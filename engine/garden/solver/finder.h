/* Finding gardens that meet a goal, or proving that there are no more. */
#pragma once

#include "garden/solver/goal.h"

typedef struct garden_search {
    goal aim;
    uint32_t conflicts;
    parlor_random *random;
    const parlor_garden *avoid;
    size_t avoid_count;
    const parlor_garden_entry *table; /* avoided too, and taught from; `aim.rule` flagged it */
    size_t table_count;
} garden_search;

/* Finds `count` different pretty gardens, or all that there are. */
parlor_status find_pretty_gardens(const garden_search *search, size_t count, parlor_garden *gardens,
                                  size_t *found, parlor_error *error);

/* Finds one garden, however it looks, as quickly as can be. Nothing is avoided. */
parlor_status find_any_garden(const goal *aim, uint32_t conflicts, parlor_garden *garden,
                              bool *found, parlor_error *error);

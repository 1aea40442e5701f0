/* A list of noun phrases, with the words that each leaves out filled in from its neighbours:
 *
 *     no large stones or plants in a corner
 *
 * has "no" twice, and perhaps "large" and "in a corner" too. */
#pragma once

#include "garden/phrases/list.h"
#include "garden/phrases/noun.h"

typedef enum role { AS_SUBJECT, AS_OBJECT, AS_CONTENTS, AS_FRAGMENT, AS_COMPARED } role;

typedef struct nouns {
    list items;
    noun each[MOST_ITEMS];
} nouns;

/* Fills in `each` from `items`, whose joiners it may change: "no A or B" is "no A and no B".
 * `is_sole` is for an "only" that came before the verb. */
void resolve_nouns(reading *read, nouns *group, role as, bool is_sole);

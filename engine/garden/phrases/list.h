/* Lists, whether of clauses, nouns or places, and the ways in which their joiners can be grouped.
 */
#pragma once

#include "garden/phrases/reading.h"

typedef struct item {
    phrase *said;
    const claim *meaning;
    const phrase *link;   /* the token that joins it to the item before; NULL for the first */
    unsigned joiner;      /* what that stands for */
    int looseness;        /* a looser joiner joins larger parts */
    const phrase *opener; /* "either" or the like, before it */
    const phrase *closer; /* "but not both" or the like, after it */
    bool is_allowed;      /* "it may have" */
    bool is_absence;      /* "no water" */
} item;

enum { MOST_ITEMS = PARLOR_RULE_MAX_ATOMS };

typedef struct list {
    unsigned count;
    item items[MOST_ITEMS];
} list;

/* Whether an item may follow another. It lets a parse be dropped before the rest is looked at. */
typedef bool item_check(reading *read, const item *before, const item *next);

/* Lists the items of a phrase, of which there is at least one. `may_follow` may be NULL. */
void list_gather(reading *read, phrase *said, item_check *may_follow, list *items);

/* Adds an item, unless the list is full, which is nonsense. */
void list_add(reading *read, list *items, item next);

/* Chooses whether "either ... or", or an "or" between two sentences, shuts out both, and
 * the like. It is for a list that no other words govern. */
void list_weigh_either(reading *read, list *items);

/* Joins the items' meanings. */
const claim *list_join(reading *read, list *items);

/* The same after a "not". With `may_be_narrow`, that may also be meant for the first item alone. */
const claim *list_deny(reading *read, list *items, bool may_be_narrow);

static inline void give_one(list *parts, phrase *said, const claim *meaning) {
    *parts = (list){1, {{said, meaning}}};
}

static inline bool is_or(unsigned joiner) {
    return joiner == OR || joiner == NOR;
}

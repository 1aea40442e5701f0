/* The simplest rules that fit a table, for a Student who has no level to go by.
 *
 * A rule's length is about the bits that it takes to say which one a person made up, so a rule that
 * is one bit longer is half as likely. Every condition of the language is tried alone, the shorter
 * ones in pairs, and those in threes too if one operator joins them. Work is bounded by counting.
 */
#pragma once

#include <string.h>

#include "garden/rule/rule.h"

typedef struct studied_garden {
    board squares;
    bool follows;
    bool has_bit; /* see student.h */
} studied_garden;

static inline studied_garden studied_garden_of(const parlor_garden_entry *entry) {
    return (studied_garden){board_of(&entry->garden), entry->follows};
}

enum {
    SHORTLIST_RULES = 256,
    SHORTLIST_SPREAD = 6, /* no rule is longer than the first by more than this */
    SHORTLIST_CONDITIONS = 3,
};

typedef struct short_rule {
    unsigned length;
    rule_node nodes[1 + SHORTLIST_CONDITIONS];
} short_rule;

typedef struct shortlist {
    size_t count;
    short_rule rules[SHORTLIST_RULES]; /* the shortest first */
} shortlist;

/* The list may be empty. False if there is no memory. */
bool list_simplest(const studied_garden *table, size_t count, shortlist *found);

static inline void shortlist_rule(const shortlist *list, size_t index, parlor_rule *rule) {
    memcpy(rule->nodes, list->rules[index].nodes, sizeof list->rules[index].nodes);
}

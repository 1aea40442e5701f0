/* Which of several gardens that meet a goal teaches best. The better garden
 *
 *   - has a decoy: a piece that could be taken away, best of all one that the rule is not about;
 *   - is sparse, and unlike the gardens already shown;
 *   - has no striking pattern by accident, such as features all of one colour;
 *   - leaves fewer false leads: rules of one atom that fit the whole table, though they are wrong.
 *
 * All of it is in whole numbers, so the choice is the same on every machine. */
#pragma once

#include "garden/goal.h"

typedef struct false_lead {
    rule_node rule;
    uint8_t weight;
} false_lead;

enum { TASTE_MEMORY = 16 };

typedef struct taste {
    const goal *aim;
    property_set named;
    board shown[TASTE_MEMORY]; /* the latest, in a ring */
    size_t shown_count;
    false_lead leads[ATOMS];
    size_t lead_count;
} taste;

/* With a table, the goal's `rule` is the secret that flagged it. The goal must outlast the taste.
 */
void taste_init(taste *critic, const goal *aim, const parlor_garden_entry *table, size_t count);

/* Later gardens should be unlike this one. */
void taste_remember(taste *critic, const parlor_garden *garden);

/* The best so far of the gardens offered for one place. Start from {.pieces = the ideal number}. */
typedef struct shortlist {
    unsigned pieces;
    unsigned offers;
    unsigned faults;
    parlor_garden best;
} shortlist;

void taste_offer(const taste *critic, const parlor_garden *garden, shortlist *choice);

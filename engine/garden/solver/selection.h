/* Which of several gardens that meet a goal teaches best. The better garden
 *
 *   - has a decoy: a piece that could be taken away, best of all one that the rule is not about;
 *   - is sparse, and unlike the gardens already shown;
 *   - has no striking pattern by accident, such as features all of one colour;
 *   - leaves fewer false leads: classic conditions that fit the whole table, though they are wrong.
 *
 * All of it is in whole numbers, so the choice is the same on every machine. */
#pragma once

#include "garden/rule/atom.h"
#include "garden/solver/goal.h"

typedef struct false_lead {
    rule_node rule;
    uint8_t weight;
} false_lead;

enum { SELECTOR_MEMORY = 16 };

typedef struct selector {
    const goal *aim;
    property_set named;
    board shown[SELECTOR_MEMORY]; /* the latest, in a ring */
    size_t shown_count;
    false_lead leads[ATOMS];
    size_t lead_count;
} selector;

/* With a table, the goal's `rule` is the secret that flagged it. The goal is borrowed. */
void selector_init(selector *chooser, const goal *aim, const parlor_garden_entry *table,
                   size_t count);

/* Later gardens should be unlike this one. */
void selector_remember(selector *chooser, const parlor_garden *garden);

/* The best so far of the gardens offered for one place. Start from {.pieces = the ideal number}. */
typedef struct selection {
    unsigned pieces;
    unsigned offers;
    unsigned faults;
    parlor_garden best;
} selection;

void selector_offer(const selector *chooser, const parlor_garden *garden, selection *choice);

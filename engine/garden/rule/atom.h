/* The four kinds of question that every classic rule comes down to, numbered so that arrays can
 * hold them: are there at least so many of a property, and is one left of, above or adjacent to
 * another? */
#pragma once

#include "garden/rule/rule.h"

typedef unsigned atom;

enum {
    COUNT_ATOMS = PROPERTIES * PARLOR_GARDEN_SQUARES,
    PROPERTY_PAIRS = PROPERTIES * PROPERTIES,
    ATOMS = COUNT_ATOMS + 3 * PROPERTY_PAIRS,
};

/* The atom as a rule of one node, whose keyword is AT_LEAST, LEFT_OF, ABOVE or ADJACENT. */
static inline rule_node atom_node(atom which) {
    if (which < COUNT_ATOMS) {
        return (rule_node){.keyword = AT_LEAST,
                           .extent = 1,
                           .number = (uint8_t)(which % PARLOR_GARDEN_SQUARES + 1),
                           .subject = thing_with(which / PARLOR_GARDEN_SQUARES)};
    }
    unsigned pair = (which - COUNT_ATOMS) % PROPERTY_PAIRS;
    return (rule_node){.keyword = (uint8_t)(LEFT_OF + (which - COUNT_ATOMS) / PROPERTY_PAIRS * 2),
                       .extent = 1,
                       .subject = thing_with(pair / PROPERTIES),
                       .object = thing_with(pair % PROPERTIES)};
}

/* The other way round, but for any negations. ATOMS for a condition that is no atom's node. */
static inline atom atom_of(const rule_node *node) {
    if (!is_classic(node)) {
        return ATOMS;
    }
    if (is_count(node)) {
        bool listed = node->keyword == AT_LEAST && node->number - 1U < PARLOR_GARDEN_SQUARES;
        return listed ? first_word(node->subject) * PARLOR_GARDEN_SQUARES + node->number - 1
                      : ATOMS;
    }
    unsigned relation = node->keyword - LEFT_OF;
    unsigned pair = first_word(node->subject) * PROPERTIES + first_word(node->object);
    return relation % 2 ? ATOMS : COUNT_ATOMS + relation / 2 * PROPERTY_PAIRS + pair;
}

/* False for the mirror images of adjacent pairs, which say nothing new. */
static inline bool atom_is_used(atom which) {
    rule_node node = atom_node(which);
    return node.keyword != ADJACENT || node.subject <= node.object;
}

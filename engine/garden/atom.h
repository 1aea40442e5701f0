/* The four kinds of question that every rule comes down to, numbered so that tables can hold them:
 * are there at least so many of a property, and is one left of, above or adjacent to another? */
#pragma once

#include "garden/rule.h"

typedef unsigned atom;

enum {
    COUNT_ATOMS = PROPERTIES * PARLOR_GARDEN_SQUARES,
    PROPERTY_PAIRS = PROPERTIES * PROPERTIES,
    ATOMS = COUNT_ATOMS + 3 * PROPERTY_PAIRS,
};

/* `number` is from 1 to 16. */
static inline atom atom_at_least(unsigned number, property counted) {
    return counted * PARLOR_GARDEN_SQUARES + number - 1;
}

/* Takes any of the five relations. A relation and its mirror image are the same atom. */
static inline atom atom_relating(property a, keyword relation, property b) {
    bool mirrored = relation == RIGHT_OF || relation == BELOW || (relation == ADJACENT && a > b);
    unsigned pair = mirrored ? b * PROPERTIES + a : a * PROPERTIES + b;
    return COUNT_ATOMS + (relation - LEFT_OF) / 2 * PROPERTY_PAIRS + pair;
}

/* The atom as a rule of one node, whose keyword is AT_LEAST, LEFT_OF, ABOVE or ADJACENT. */
static inline rule_node atom_node(atom which) {
    if (which < COUNT_ATOMS) {
        return (rule_node){.keyword = AT_LEAST,
                           .extent = 1,
                           .number = (uint8_t)(which % PARLOR_GARDEN_SQUARES + 1),
                           .property = (uint8_t)(which / PARLOR_GARDEN_SQUARES)};
    }
    unsigned pair = (which - COUNT_ATOMS) % PROPERTY_PAIRS;
    return (rule_node){.keyword = (uint8_t)(LEFT_OF + (which - COUNT_ATOMS) / PROPERTY_PAIRS * 2),
                       .extent = 1,
                       .property = (uint8_t)(pair / PROPERTIES),
                       .other = (uint8_t)(pair % PROPERTIES)};
}

/* False for the numbers that no rule uses, which are the mirror images of adjacent pairs. */
static inline bool atom_is_used(atom which) {
    rule_node node = atom_node(which);
    return node.keyword != ADJACENT || node.property <= node.other;
}

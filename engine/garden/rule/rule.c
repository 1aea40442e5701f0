/* Copying, comparing and judging rules. */
#include "garden/rule/rule.h"

#include <stdlib.h>

#include "base/fail.h"

parlor_status rule_copy(const parlor_rule *rule, parlor_rule **copy, parlor_error *error) {
    *copy = malloc(sizeof **copy);
    if (!*copy) {
        return fail_no_memory(error);
    }
    **copy = *rule;
    return PARLOR_OK;
}

void parlor_rule_free(parlor_rule *rule) {
    free(rule);
}

unsigned rule_operand_count(const rule_node *node) {
    unsigned count = 0;
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        count++;
    }
    return count;
}

bool rules_are_alike(const rule_node *a, const rule_node *b) {
    bool alike = true;
    for (unsigned i = 0; alike && i < a->extent; i++) {
        alike = condition_key(&a[i]) == condition_key(&b[i]) && a[i].extent == b[i].extent &&
                a[i].negations == b[i].negations;
    }
    return alike;
}

property_set rule_words(const parlor_rule *rule) {
    property_set named = 0;
    for (const rule_node *node = rule->nodes; node < after(rule->nodes); node++) {
        named |= thing_words(node->subject | node->object);
    }
    return named;
}

unsigned relation_cases(const rule_node *node, relation_case cases[PARLOR_GARDEN_SQUARES]) {
    unsigned count = 0;
    for (unsigned rest = place_squares(thing_place(node->subject)); rest; rest &= rest - 1) {
        unsigned from = rest & -rest;
        unsigned to = squares_related(converse_of(node->keyword), from) &
                      place_squares(thing_place(node->object));
        unsigned same = 0;
        while (same < count && cases[same].to != to) {
            same++;
        }
        if (same == count) {
            cases[count++] = (relation_case){0, to};
        }
        cases[same].from |= from;
    }
    return count;
}

static bool condition_holds(const rule_node *node, const board *garden) {
    unsigned subjects = board_squares(garden, node->subject);
    if (is_relation(node)) {
        unsigned related = squares_related(node->keyword, board_squares(garden, node->object));
        return node->every ? !(subjects & ~related) : (subjects & related) != 0;
    }
    unsigned count = bits_in(subjects);
    switch (node->keyword) {
    case AT_LEAST:
        return count >= node->number;
    case AT_MOST:
        return count <= node->number;
    case EXACTLY:
        return count == node->number;
    case MORE:
        return count > bits_in(board_squares(garden, node->object));
    case AS_MANY:
        return count == bits_in(board_squares(garden, node->object));
    default:
        return count % 2 == (node->keyword == ODD);
    }
}

static bool operator_holds(const rule_node *node, const board *garden) {
    bool odd = false;
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        bool holds = rule_holds(operand, garden);
        if (node->keyword == (holds ? OR : AND)) {
            return holds;
        }
        odd ^= holds;
    }
    return node->keyword == AND || odd;
}

bool rule_holds(const rule_node *node, const board *garden) {
    bool holds = is_operator(node) ? operator_holds(node, garden) : condition_holds(node, garden);
    return holds != (node->negations & 1);
}

bool parlor_rule_judge(const parlor_rule *rule, const parlor_garden *garden) {
    board squares = board_of(garden);
    return rule_holds(rule->nodes, &squares);
}

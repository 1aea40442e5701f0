/* Judging, printing and walking a rule. */
#include "garden/rule.h"

#include <stdlib.h>

#include "base/fail.h"
#include "common/buffer.h"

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

const char *rule_keyword_name(keyword word) {
    static const char *const names[] = {"atleast", "atmost", "exactly", "leftof",
                                        "rightof", "above",  "below",   "adjacent",
                                        "and",     "xor",    "or"};
    return names[word];
}

unsigned rule_operand_count(const rule_node *node) {
    unsigned count = 0;
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        count++;
    }
    return count;
}

property_set rule_properties(const parlor_rule *rule) {
    property_set named = 0;
    for (const rule_node *node = rule->nodes; node < after(rule->nodes); node++) {
        named |= is_operator(node) ? 0 : 1U << node->property;
        named |= is_relation(node) ? 1U << node->other : 0;
    }
    return named;
}

static bool atom_holds(const rule_node *node, const board *garden) {
    unsigned squares = garden->with[node->property];
    unsigned others = garden->with[node->other];
    switch (node->keyword) {
    case AT_LEAST:
        return bits_in(squares) >= node->number;
    case AT_MOST:
        return bits_in(squares) <= node->number;
    case EXACTLY:
        return bits_in(squares) == node->number;
    case LEFT_OF:
        return any_left_of(squares, others);
    case RIGHT_OF:
        return any_left_of(others, squares);
    case ABOVE:
        return any_above(squares, others);
    case BELOW:
        return any_above(others, squares);
    default:
        return any_adjacent(squares, others);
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
    bool holds = is_operator(node) ? operator_holds(node, garden) : atom_holds(node, garden);
    return holds != (node->negations & 1);
}

bool parlor_rule_judge(const parlor_rule *rule, const parlor_garden *garden) {
    board squares = board_of(garden);
    return rule_holds(rule->nodes, &squares);
}

static void print_node(const rule_node *node, bool is_operand, buffer *out) {
    const char *word = rule_keyword_name(node->keyword);
    for (unsigned i = 0; i < node->negations; i++) {
        buffer_add(out, "not ");
    }
    if (is_count(node)) {
        buffer_printf(out, "%s %u %s", word, node->number, property_name(node->property));
        return;
    }
    if (is_relation(node)) {
        buffer_printf(out, "%s %s %s", property_name(node->property), word,
                      property_name(node->other));
        return;
    }
    bool bracketed = is_operand || node->negations > 0;
    buffer_add(out, bracketed ? "(" : "");
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        if (operand > node + 1) {
            buffer_printf(out, " %s ", word);
        }
        print_node(operand, true, out);
    }
    buffer_add(out, bracketed ? ")" : "");
}

char *parlor_rule_print(const parlor_rule *rule) {
    buffer out = {0};
    print_node(rule->nodes, false, &out);
    return buffer_take(&out);
}

bool parlor_rule_node_at(const parlor_rule *rule, size_t index, parlor_rule_node *node) {
    if (index >= rule->nodes[0].extent) {
        return false;
    }
    const rule_node *stored = &rule->nodes[index];
    *node = (parlor_rule_node){
        .negations = stored->negations,
        .keyword = rule_keyword_name(stored->keyword),
    };
    if (is_operator(stored)) {
        node->type = PARLOR_RULE_OPERATOR;
        node->number = rule_operand_count(stored);
    } else if (is_count(stored)) {
        node->type = PARLOR_RULE_COUNT;
        node->number = stored->number;
        node->property = property_name(stored->property);
    } else {
        node->type = PARLOR_RULE_RELATION;
        node->property = property_name(stored->property);
        node->other = property_name(stored->other);
    }
    return true;
}

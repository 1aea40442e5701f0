/* A rule in its canonical words: as text, and node by node. */
#include "common/buffer.h"
#include "garden/rule/rule.h"

const char *rule_keyword_name(keyword word) {
    static const char *const names[] = {"atleast", "atmost",   "exactly", "odd",        "even",
                                        "more",    "asmany",   "leftof",  "rightof",    "above",
                                        "below",   "adjacent", "samerow", "samecolumn", "is",
                                        "and",     "xor",      "or"};
    return names[word];
}

static void print_thing(thing printed, buffer *out) {
    for (property_set words = thing_words(printed); words; words &= words - 1) {
        buffer_add(out, property_name(first_word(words)));
        buffer_add(out, words & (words - 1) || thing_place(printed) ? " " : "");
    }
    if (thing_place(printed)) {
        buffer_printf(out, "in %s", place_name(thing_place(printed)));
    }
}

static void print_between(const char *word, buffer *out) {
    buffer_add_char(out, ' ');
    buffer_add(out, word);
    buffer_add_char(out, ' ');
}

static void print_condition(const rule_node *node, buffer *out) {
    const char *word = rule_keyword_name(node->keyword);
    if (!is_relation(node) || node->every) {
        buffer_add(out, node->every ? "every" : word);
        buffer_add_char(out, ' ');
    }
    if (is_count(node)) {
        buffer_add_integer(out, node->number);
        buffer_add_char(out, ' ');
    }
    print_thing(node->subject, out);
    if (has_object(node)) {
        print_between(is_relation(node) ? word : node->keyword == MORE ? "than" : "as", out);
        print_thing(node->object, out);
    }
}

static void print_node(const rule_node *node, bool is_operand, buffer *out) {
    for (unsigned i = 0; i < node->negations; i++) {
        buffer_add(out, "not ");
    }
    if (!is_operator(node)) {
        print_condition(node, out);
        return;
    }
    bool bracketed = is_operand || node->negations > 0;
    buffer_add(out, bracketed ? "(" : "");
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        if (operand > node + 1) {
            print_between(rule_keyword_name(node->keyword), out);
        }
        print_node(operand, true, out);
    }
    buffer_add(out, bracketed ? ")" : "");
}

void rule_print(const rule_node *node, buffer *out) {
    print_node(node, false, out);
}

char *parlor_rule_print(const parlor_rule *rule) {
    buffer out = {0};
    rule_print(rule->nodes, &out);
    return buffer_take(&out);
}

static parlor_rule_type type_of(const rule_node *node) {
    return is_count(node)        ? PARLOR_RULE_COUNT
           : is_operator(node)   ? PARLOR_RULE_OPERATOR
           : is_parity(node)     ? PARLOR_RULE_PARITY
           : is_comparison(node) ? PARLOR_RULE_COMPARISON
           : node->every         ? PARLOR_RULE_EVERY
                                 : PARLOR_RULE_RELATION;
}

static parlor_rule_thing describe(thing stored) {
    parlor_rule_thing described = {.place = place_name(thing_place(stored))};
    for (property_set words = thing_words(stored); words; words &= words - 1) {
        described.words[described.word_count++] = property_name(first_word(words));
    }
    return described;
}

bool parlor_rule_node_at(const parlor_rule *rule, size_t index, parlor_rule_node *node) {
    if (index >= rule->nodes[0].extent) {
        return false;
    }
    const rule_node *stored = &rule->nodes[index];
    *node = (parlor_rule_node){
        .type = type_of(stored),
        .negations = stored->negations,
        .keyword = rule_keyword_name(stored->keyword),
        .number = is_operator(stored) ? rule_operand_count(stored) : stored->number,
        .left = describe(stored->subject),
        .right = describe(stored->object),
    };
    return true;
}

/* A rule in English that can be read in only one way.
 *
 * English has no brackets and its "not" has no clear reach. So every negation is pushed down into
 * an atom's own wording, two atoms are joined by a phrase that says which "or" is meant, and
 * anything larger becomes a numbered list: (1), (2), and within the second (2.1), (2.2). */
#include "common/buffer.h"
#include "garden/rule.h"

static const char *const nouns[PROPERTIES] = {
    "small feature", "large feature", "white feature", "black feature", "grey feature",
    "Buddha",        "plant",         "stone",         "water square",  "empty square",
};

/* The numbers of the lists that a clause stands in, the innermost first. */
typedef struct list_item {
    const struct list_item *outer;
    unsigned number;
} list_item;

static void say_amount(const char *comparison, unsigned number, const char *noun, buffer *out) {
    buffer_printf(out, "there %s %s %u %s%s", number == 1 ? "is" : "are", comparison, number, noun,
                  number == 1 ? "" : "s");
}

static void say_count(const rule_node *node, bool negated, buffer *out) {
    const char *noun = nouns[node->property];
    unsigned number = node->number;
    keyword comparison = node->keyword == EXACTLY && number == 0 ? AT_MOST : node->keyword;
    if (comparison == AT_LEAST && number == 0) {
        buffer_printf(out, "there are %s 0 %ss (which is %s so)",
                      negated ? "fewer than" : "at least", noun, negated ? "never" : "always");
        return;
    }
    if (negated && comparison != EXACTLY) {
        number = comparison == AT_LEAST ? number - 1 : number + 1;
        comparison = comparison == AT_LEAST ? AT_MOST : AT_LEAST;
    }
    if (comparison == AT_LEAST) {
        say_amount("at least", number, noun, out);
    } else if (comparison == AT_MOST && number == 0) {
        buffer_printf(out, "there are no %ss", noun);
    } else if (comparison == AT_MOST) {
        say_amount("at most", number, noun, out);
        buffer_add(out, " (possibly none)");
    } else if (negated) {
        buffer_printf(out, "the number of %ss is anything but %u", noun, number);
    } else {
        say_amount("exactly", number, noun, out);
    }
}

static void say_relation(const rule_node *node, bool negated, buffer *out) {
    static const struct {
        const char *verb;
        const char *reminder;
    } wordings[] = {
        [LEFT_OF] = {"is in a column to the left of", "their rows do not matter"},
        [RIGHT_OF] = {"is in a column to the right of", "their rows do not matter"},
        [ABOVE] = {"is in a higher row than", "their columns do not matter"},
        [BELOW] = {"is in a lower row than", "their columns do not matter"},
        [ADJACENT] = {"touches", "diagonals count"},
    };
    const char *article = node->other == node->property ? "another"
                          : node->other == EMPTY        ? "an"
                                                        : "a";
    buffer_printf(out, "%s %s %s %s %s (%s)", negated ? "no" : "at least one",
                  nouns[node->property], wordings[node->keyword].verb, article, nouns[node->other],
                  wordings[node->keyword].reminder);
}

static void say(const rule_node *node, bool negated, const list_item *item, buffer *out);

static void say_pair(const rule_node *node, keyword joiner, bool negated, buffer *out) {
    buffer_add(out, joiner == AND ? "" : "either ");
    say(node + 1, negated, NULL, out);
    buffer_add(out, joiner == AND ? ", and " : ", or ");
    say(node + 2, negated, NULL, out);
    buffer_add(out, joiner == AND ? "" : joiner == OR ? ", or both" : ", but not both");
}

static const char *list_heading(keyword joiner, bool negated, unsigned operands) {
    if (joiner == AND) {
        return operands == 2 ? "both of these are true" : "all of these are true";
    }
    if (joiner == OR) {
        return "at least one of these is true";
    }
    if (operands == 2) {
        return negated ? "these two are either both true or both false"
                       : "exactly one of these two is true";
    }
    return negated ? "an even number of these (possibly none) are true"
                   : "an odd number of these are true";
}

static void say_number(const list_item *item, buffer *out) {
    if (item->outer) {
        say_number(item->outer, out);
        buffer_add_char(out, '.');
    }
    buffer_printf(out, "%u", item->number);
}

static void say_operator(const rule_node *node, bool negated, const list_item *outer, buffer *out) {
    bool negates_operands = negated && node->keyword != XOR;
    keyword joiner = !negates_operands ? node->keyword : node->keyword == AND ? OR : AND;
    if (node->extent == 3 && !(negated && joiner == XOR)) {
        say_pair(node, joiner, negates_operands, out);
        return;
    }
    buffer_add(out, list_heading(joiner, negated, rule_operand_count(node)));
    list_item item = {.outer = outer};
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        buffer_add(out, ++item.number == 1 ? ": (" : "; (");
        say_number(&item, out);
        buffer_add(out, ") ");
        say(operand, negates_operands, &item, out);
    }
}

static void say(const rule_node *node, bool negated, const list_item *item, buffer *out) {
    negated ^= node->negations & 1;
    if (is_count(node)) {
        say_count(node, negated, out);
    } else if (is_relation(node)) {
        say_relation(node, negated, out);
    } else {
        say_operator(node, negated, item, out);
    }
}

char *parlor_rule_explain(const parlor_rule *rule) {
    buffer out = {0};
    buffer_add(&out, "A garden follows the rule when ");
    say(rule->nodes, false, NULL, &out);
    buffer_add_char(&out, '.');
    return buffer_take(&out);
}

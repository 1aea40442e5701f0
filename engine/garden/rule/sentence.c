/* A rule in English that can be read in only one way.
 *
 * English has no brackets and its "not" has no clear reach. So every negation is pushed down into
 * a condition's own wording, two conditions are joined by a phrase that says which "or" is meant,
 * and anything larger becomes a numbered list: (1), (2), and within the second (2.1), (2.2).
 *
 * She reads every sentence back, so a new wording here needs its words in reader/lexicon.c. */
#include "common/buffer.h"
#include "garden/rule/rule.h"

/* The numbers of the lists that a clause stands in, the innermost first. */
typedef struct list_item {
    const struct list_item *outer;
    unsigned number;
} list_item;

static const char *place_phrase(place where) {
    static const char *const phrases[PLACES] = {
        "anywhere",       "in a corner",       "on the edge",        "in the centre",
        "in the top row", "in the bottom row", "in the left column", "in the right column",
    };
    return phrases[where];
}

static void say_thing(thing said, bool plural, buffer *out) {
    static const char *const names[RULE_WORDS] = {
        "small", "large", "white",        "black",        "grey",    "Buddha",
        "plant", "stone", "water square", "empty square", "feature", "piece",
    };
    property_set words = thing_words(said);
    for (words |= words < 1U << BUDDHA ? 1U << FEATURE : 0; words; words &= words - 1) {
        buffer_add(out, names[first_word(words)]);
        buffer_add(out, words & (words - 1) ? " " : plural ? "s" : "");
    }
    if (thing_place(said)) {
        buffer_printf(out, " %s", place_phrase(thing_place(said)));
    }
}

static void say_amount(const char *comparison, unsigned number, thing counted, buffer *out) {
    buffer_printf(out, "there %s %s %u ", number == 1 ? "is" : "are", comparison, number);
    say_thing(counted, number != 1, out);
}

static void say_count(const rule_node *node, bool negated, buffer *out) {
    thing counted = node->subject;
    unsigned number = node->number;
    keyword comparison = node->keyword == EXACTLY && number == 0 ? AT_MOST : node->keyword;
    if (comparison == AT_LEAST && number == 0) {
        say_amount(negated ? "fewer than" : "at least", 0, counted, out);
        buffer_printf(out, " (which is %s so)", negated ? "never" : "always");
        return;
    }
    if (negated && comparison == AT_MOST && number == RULE_LARGEST_NUMBER) {
        say_amount("more than", number, counted, out);
        return;
    }
    if (negated && comparison != EXACTLY) {
        number = comparison == AT_LEAST ? number - 1 : number + 1;
        comparison = comparison == AT_LEAST ? AT_MOST : AT_LEAST;
    }
    if (comparison == AT_LEAST) {
        say_amount("at least", number, counted, out);
    } else if (comparison == AT_MOST && number == 0) {
        buffer_add(out, "there are no ");
        say_thing(counted, true, out);
    } else if (comparison == AT_MOST) {
        say_amount("at most", number, counted, out);
        buffer_add(out, " (possibly none)");
    } else if (negated) {
        buffer_add(out, "the number of ");
        say_thing(counted, true, out);
        buffer_printf(out, " is anything but %u", number);
    } else {
        say_amount("exactly", number, counted, out);
    }
}

static void say_parity(const rule_node *node, bool negated, buffer *out) {
    bool odd = (node->keyword == ODD) != negated;
    buffer_printf(out, "there is an %s number of ", odd ? "odd" : "even");
    say_thing(node->subject, true, out);
    buffer_add(out, odd ? "" : " (possibly none)");
}

/* Were only one side given a place, a reader would take it for both. */
static void say_side(thing side, thing other, buffer *out) {
    say_thing(side, true, out);
    buffer_add(out, !thing_place(side) && thing_place(other) ? " anywhere" : "");
}

static void say_comparison(const rule_node *node, bool negated, buffer *out) {
    static const char *const wordings[2][2][2] = {
        {{"there are more ", " than "}, {"there are no more ", " than "}},
        {{"there are exactly as many ", " as "}, {"there is a different number of ", " and "}},
    };
    const char *const *wording = wordings[node->keyword == AS_MANY][negated];
    buffer_add(out, wording[0]);
    say_side(node->subject, node->object, out);
    buffer_add(out, wording[1]);
    say_side(node->object, node->subject, out);
}

static void say_relation(const rule_node *node, bool negated, buffer *out) {
    static const struct {
        const char *verb;
        const char *reminder;
    } wordings[] = {
        [LEFT_OF] = {"is in a column to the left of", " (their rows do not matter)"},
        [RIGHT_OF] = {"is in a column to the right of", " (their rows do not matter)"},
        [ABOVE] = {"is in a higher row than", " (their columns do not matter)"},
        [BELOW] = {"is in a lower row than", " (their columns do not matter)"},
        [ADJACENT] = {"touches", " (diagonals count)"},
        [SAME_ROW] = {"is in the same row as"},
        [SAME_COLUMN] = {"is in the same column as"},
        [IS] = {"is"},
    };
    static const char *const openers[2][2] = {{"at least one ", "no "}, {"every ", "not every "}};
    buffer_add(out, openers[node->every][negated]);
    say_thing(node->subject, false, out);
    buffer_printf(out, "%s %s ", node->every && !negated ? " (if any)" : "",
                  wordings[node->keyword].verb);
    property_set words = thing_words(node->object);
    if (!words) {
        buffer_add(out, place_phrase(thing_place(node->object)));
        return;
    }
    bool is_another = words == thing_words(node->subject) && node->keyword != IS;
    buffer_add(out, is_another ? "another " : words == 1U << EMPTY ? "an " : "a ");
    say_thing(node->object, false, out);
    const char *reminder = wordings[node->keyword].reminder;
    buffer_add(out, reminder ? reminder : "");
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
    } else if (is_parity(node)) {
        say_parity(node, negated, out);
    } else if (is_comparison(node)) {
        say_comparison(node, negated, out);
    } else if (is_relation(node)) {
        say_relation(node, negated, out);
    } else {
        say_operator(node, negated, item, out);
    }
}

void rule_say(const rule_node *node, buffer *out) {
    say(node, false, NULL, out);
}

char *parlor_rule_explain(const parlor_rule *rule) {
    buffer out = {0};
    buffer_add(&out, "A garden follows the rule when ");
    rule_say(rule->nodes, &out);
    buffer_add_char(&out, '.');
    return buffer_take(&out);
}

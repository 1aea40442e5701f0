#include "garden/hint.h"

#include <stdio.h>

#include "base/fail.h"
#include "common/array.h"
#include "common/buffer.h"

/* Adds the words whose bits are set, as "a", "a and b" or "a, b and c". */
static void add_list(const char *const *words, unsigned chosen, buffer *out) {
    while (chosen) {
        buffer_add(out, words[__builtin_ctz(chosen)]);
        chosen &= chosen - 1;
        buffer_add(out, !chosen ? "" : bits_in(chosen) == 1 ? " and " : ", ");
    }
}

static unsigned count_nodes(const parlor_rule *secret, bool (*test)(const rule_node *node)) {
    unsigned count = 0;
    for (const rule_node *node = secret->nodes; node < after(secret->nodes); node++) {
        count += test(node);
    }
    return count;
}

static bool is_negated(const rule_node *node) {
    return node->negations & 1;
}

static void tell_shape(const parlor_rule *secret, buffer *out) {
    static const char *const operators[] = {"\"and\"", "\"xor\"", "\"or\""};
    unsigned used = 0;
    for (const rule_node *node = secret->nodes; node < after(secret->nodes); node++) {
        used |= is_operator(node) ? 1U << (node->keyword - AND) : 0;
    }
    if (used) {
        buffer_printf(out, "The rule has %u conditions, joined by ",
                      secret->nodes[0].extent - count_nodes(secret, is_operator));
        add_list(operators, used, out);
    } else {
        buffer_add(out, "The rule is a single condition");
    }
    buffer_printf(out, ". It %s \"not\".",
                  count_nodes(secret, is_negated) ? "uses" : "does not use");
}

static bool is_adjacency(const rule_node *node) {
    return node->keyword == ADJACENT;
}

/* The last hint names the properties. With them, "what touches what" would spell out a rule of one
 * condition, and so would "how many" for the absence at a level that has no other count. */
static const char *kind_of_single(const rule_node *node) {
    return is_count(node) && node->number > 0
               ? "The rule counts something, and where things stand does not matter."
               : "The rule needs no counting: it asks whether something is there at all, or "
                 "whether two things stand in a certain way.";
}

static void tell_kinds(const parlor_rule *secret, buffer *out) {
    if (!is_operator(secret->nodes)) {
        buffer_add(out, kind_of_single(secret->nodes));
        return;
    }
    static const char *const kinds[] = {
        "how many there are of something",
        "which column or row things are in",
        "what touches what",
    };
    unsigned adjacencies = count_nodes(secret, is_adjacency);
    bool counts = count_nodes(secret, is_count) > 0;
    bool orders = count_nodes(secret, is_relation) > adjacencies;
    buffer_add(out, "The rule looks only at ");
    add_list(kinds, (counts ? 1U : 0) | (orders ? 2U : 0) | (adjacencies ? 4U : 0), out);
    buffer_add_char(out, '.');
}

static void tell_aspects(const parlor_rule *secret, buffer *out) {
    static const char *const aspects[] = {"size", "colour", "type (Buddha, Plant or Stone)",
                                          "squares without a feature (Water or Empty)"};
    unsigned used = 0;
    for (property_set named = rule_properties(secret); named; named &= named - 1) {
        used |= 1U << property_aspect((property)__builtin_ctz(named));
    }
    buffer_add(out, "The rule speaks only of ");
    add_list(aspects, used, out);
    buffer_add_char(out, '.');
}

static void tell_properties(const parlor_rule *secret, buffer *out) {
    const char *names[PROPERTIES];
    for (property each = 0; each < PROPERTIES; each++) {
        names[each] = property_name(each);
    }
    buffer_add(out, "The rule names ");
    add_list(names, rule_properties(secret), out);
    buffer_add(out, ", and no other property.");
}

parlor_status rule_hint(const parlor_rule *secret, unsigned number,
                        char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error) {
    static void (*const tell[])(const parlor_rule *, buffer *) = {tell_shape, tell_kinds,
                                                                  tell_aspects, tell_properties};
    _Static_assert(COUNT_OF(tell) == PARLOR_GARDEN_HINTS, "one function for each hint");
    buffer out = {0};
    tell[number](secret, &out);
    bool failed = out.failed;
    snprintf(text, PARLOR_HINT_TEXT_SIZE, "%s", failed ? "" : out.text);
    buffer_free(&out);
    return failed ? fail_no_memory(error) : PARLOR_OK;
}

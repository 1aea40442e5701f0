/* Drawing a fair secret. The shape is chosen once, and then conditions are drawn until it is fair,
 * so that shapes which are often fair do not crowd out the rest. */
#include <string.h>

#include "base/fail.h"
#include "garden/rule/atom.h"
#include "garden/secrets/candidate.h"

/* The classic rulebook has a dealer of its own, since its seeds must deal as they did. */

enum { LARGEST_COUNT = 3 };

/* In prefix order. & | ^ join the next two parts and ! negates one. c is a count, r a relation,
 * s a relation or an absence, and a any of the three. */
static const char *const shapes[PARLOR_RULE_LEVELS][4] = {
    {"c", "c", "c", "c"},
    {"s", "s", "s", "s"},
    {"!r", "!r", "&aa", "&aa"},
    {"|aa", "|aa", "&a!r", "&a!r"},
    {"^aa", "^aa", "|&aaa", "&a|aa"},
};

typedef struct dealer {
    parlor_random *random;
    bool for_experts;
    const char *shape;
    rule_node *next;
} dealer;

static uint8_t below(dealer *deal, unsigned bound) {
    return (uint8_t)parlor_random_below(deal->random, bound);
}

static rule_node draw_count(dealer *deal, bool may_be_absence) {
    rule_node node = {.extent = 1, .subject = thing_with(below(deal, EMPTY))};
    unsigned drawn = below(deal, 3 * LARGEST_COUNT + may_be_absence);
    bool is_absence = drawn == 3 * LARGEST_COUNT;
    node.keyword = (uint8_t)(is_absence ? AT_MOST : AT_LEAST + drawn % 3);
    node.number = (uint8_t)(is_absence ? 0 : 1 + drawn / 3);
    return node;
}

/* Nearly every piece touches an empty square, so to no garden that a player builds would
 * `Black adjacent Empty` be more than `atleast 1 Black`. Empty's other relations are for experts.
 */
static bool may_relate(const dealer *deal, const rule_node *node) {
    bool names_empty = (node->subject | node->object) >> EMPTY;
    return !names_empty || (deal->for_experts && node->keyword != ADJACENT);
}

/* Evenly among meanings, and then among the two ways to write each. */
static rule_node draw_relation(dealer *deal, bool may_be_absence) {
    for (;;) {
        unsigned drawn = below(deal, 4);
        drawn = drawn * PROPERTY_PAIRS + below(deal, PROPERTY_PAIRS);
        if (drawn >= 3 * PROPERTY_PAIRS) {
            unsigned absent = drawn - 3 * PROPERTY_PAIRS;
            if (may_be_absence && absent < EMPTY) {
                return counting(AT_MOST, 0, thing_with(absent));
            }
            continue;
        }
        rule_node node = atom_node(COUNT_ATOMS + drawn);
        if (!atom_is_used(COUNT_ATOMS + drawn) || !may_relate(deal, &node)) {
            continue;
        }
        return below(deal, 2) ? relating(node.object, converse_of(node.keyword), node.subject)
                              : node;
    }
}

static void draw_part(dealer *deal) {
    char symbol = *deal->shape++;
    rule_node *node = deal->next;
    if (symbol == '!') {
        draw_part(deal);
        node->negations++;
        return;
    }
    deal->next++;
    if (strchr("&|^", symbol)) {
        draw_part(deal);
        draw_part(deal);
        *node = (rule_node){.keyword = symbol == '&'   ? AND
                                       : symbol == '|' ? OR
                                                       : XOR,
                            .extent = (uint8_t)(deal->next - node)};
    } else if (symbol == 'c' || (symbol == 'a' && below(deal, 2))) {
        *node = draw_count(deal, symbol == 'a');
    } else {
        *node = draw_relation(deal, symbol == 's');
    }
}

static void draw_classic(unsigned level, parlor_random *random, parlor_rule *drawn) {
    const char *symbols = shapes[level - 1][parlor_random_below(random, 4)];
    do {
        dealer deal = {random, level == PARLOR_RULE_LEVELS, symbols, drawn->nodes};
        draw_part(&deal);
    } while (!is_fair(
        (fairness_question){PARLOR_RULEBOOK_CLASSIC, drawn, .sheaves = SURVEY_TYPICAL_SHEAVES}));
}

static void draw_full(parlor_garden_level level, parlor_random *random, parlor_rule *drawn) {
    const level_plan *plan = plan_of(level);
    const catalogue *known = catalogue_through(plan->used.last);
    const shape *filled = &plan->shapes[parlor_random_below(random, (uint32_t)plan->shape_count)];
    candidate chosen = {(uint8_t)filled->form};
    do {
        for (unsigned i = 0; i < parts_of_form(filled->form); i++) {
            condition_range range = range_of(known, filled->parts[i]);
            chosen.parts[i] =
                (uint16_t)(range.first + parlor_random_below(random, range.end - range.first));
        }
    } while (!candidate_is_secret(level, chosen, SURVEY_TYPICAL_SHEAVES));
    candidate_to_rule(known, chosen, drawn);
}

parlor_status parlor_rule_draw(parlor_garden_level level, parlor_random *random, parlor_rule **rule,
                               parlor_error *error) {
    *rule = NULL;
    if (!plan_of(level)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "There is no level %u; choose from 1 to %d.",
                    level.number, PARLOR_RULE_LEVELS);
    }
    parlor_rule drawn = {0};
    if (level.rulebook == PARLOR_RULEBOOK_CLASSIC) {
        draw_classic(level.number, random, &drawn);
    } else {
        draw_full(level, random, &drawn);
    }
    return rule_copy(&drawn, rule, error);
}

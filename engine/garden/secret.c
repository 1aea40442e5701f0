/* Drawing a fair secret. The shape is chosen once, and then atoms are drawn until it is fair, so
 * that shapes which are often fair do not crowd out the rest. Fairness is measured on the survey's
 * typical gardens, 64 at a time. */
#include <string.h>

#include "base/fail.h"
#include "garden/survey.h"

enum {
    SAMPLE = SURVEY_TYPICAL_PAGES * SURVEY_PAGE_GARDENS,
    LEAST_WHITE = SAMPLE * 20 / 100,
    MOST_WHITE = SAMPLE * 80 / 100,
    /* The promises are 10% and 5%; a point more allows for the error of the sample. */
    LEAST_EFFECT_OF_AN_ATOM = SAMPLE * 11 / 100,
    LEAST_GAP_TO_ONE_ATOM = SAMPLE * 6 / 100,
    LARGEST_COUNT = 3,
};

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
    rule_node node = {.extent = 1};
    node.property = below(deal, EMPTY);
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
    bool names_empty = node->property == EMPTY || node->other == EMPTY;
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
                return (rule_node){.keyword = AT_MOST, .extent = 1, .property = (uint8_t)absent};
            }
            continue;
        }
        rule_node node = atom_node(COUNT_ATOMS + drawn);
        if (!atom_is_used(COUNT_ATOMS + drawn) || !may_relate(deal, &node)) {
            continue;
        }
        rule_node mirrored = {.extent = 1, .property = node.other, .other = node.property};
        mirrored.keyword = node.keyword == LEFT_OF ? RIGHT_OF
                           : node.keyword == ABOVE ? BELOW
                                                   : ADJACENT;
        return below(deal, 2) ? mirrored : node;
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

typedef struct sample_verdicts {
    verdicts pages[SURVEY_TYPICAL_PAGES];
} sample_verdicts;

static sample_verdicts judge_sample(const parlor_rule *rule) {
    formula graph;
    formula_init(&graph);
    term whole = formula_add_rule(&graph, rule);
    sample_verdicts sample;
    for (unsigned page = 0; page < SURVEY_TYPICAL_PAGES; page++) {
        sample.pages[page] = survey_judge(page, &graph, whole);
    }
    return sample;
}

static unsigned disagreements(const sample_verdicts *sample, const parlor_rule *other) {
    sample_verdicts others = judge_sample(other);
    unsigned count = 0;
    for (unsigned page = 0; page < SURVEY_TYPICAL_PAGES; page++) {
        for (unsigned i = 0; i < SURVEY_WORDS; i++) {
            count += bits_in(sample->pages[page].words[i] ^ others.pages[page].words[i]);
        }
    }
    return count;
}

static rule_node constant(bool holds) {
    return (rule_node){.keyword = AT_LEAST, .extent = 1, .number = holds ? 0 : UINT8_MAX};
}

/* An atom is removed by putting in its place the constant that its operator ignores. */
static bool every_atom_matters(const parlor_rule *rule, const sample_verdicts *sample) {
    for (const rule_node *node = rule->nodes; node < after(rule->nodes); node++) {
        for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
            if (is_operator(operand)) {
                continue;
            }
            parlor_rule without = *rule;
            without.nodes[operand - rule->nodes] = constant(node->keyword == AND);
            if (disagreements(sample, &without) < LEAST_EFFECT_OF_AN_ATOM) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the rule nearly always agrees with `holds` and not `fails`, which are atoms; `fails` may
 * be ATOMS for none. Most atoms are plainly far from it after the first page. */
static bool is_close(const sample_verdicts *sample, atom holds, atom fails, bool or_its_negation) {
    unsigned differ = 0;
    unsigned agree = or_its_negation ? 0 : SAMPLE;
    for (unsigned page = 0; page < SURVEY_TYPICAL_PAGES; page++) {
        verdicts gaps = *survey_atom(page, holds);
        const verdicts *excepted = fails < ATOMS ? survey_atom(page, fails) : &(verdicts){0};
        for (unsigned i = 0; i < SURVEY_WORDS; i++) {
            gaps.words[i] = (gaps.words[i] & ~excepted->words[i]) ^ sample->pages[page].words[i];
        }
        unsigned count = survey_count(&gaps);
        differ += count;
        agree += SURVEY_PAGE_GARDENS - count;
        if (differ >= LEAST_GAP_TO_ONE_ATOM && agree >= LEAST_GAP_TO_ONE_ATOM) {
            return false;
        }
    }
    return true;
}

static bool passes_for_one_atom(const parlor_rule *rule, const sample_verdicts *sample) {
    for (atom each = 0; each < ATOMS; each++) {
        rule_node simple = atom_node(each);
        /* A negated count is another count, but a negated relation is level 3's own shape. */
        if (is_close(sample, each, ATOMS, is_count(&simple) || is_operator(rule->nodes))) {
            return true;
        }
        bool has_exactly = is_count(&simple) && simple.number < PARLOR_GARDEN_SQUARES;
        if (has_exactly && is_close(sample, each, each + 1, true)) {
            return true;
        }
    }
    return false;
}

static bool is_fair(const parlor_rule *rule) {
    sample_verdicts sample = judge_sample(rule);
    unsigned white = disagreements(&sample, &(parlor_rule){{constant(false)}});
    if (white < LEAST_WHITE || white > MOST_WHITE) {
        return false;
    }
    bool is_one_atom = !is_operator(rule->nodes) && rule->nodes[0].negations == 0;
    return is_one_atom ||
           (every_atom_matters(rule, &sample) && !passes_for_one_atom(rule, &sample));
}

parlor_status parlor_rule_draw(unsigned level, parlor_random *random, parlor_rule **rule,
                               parlor_error *error) {
    *rule = NULL;
    if (level < 1 || level > PARLOR_RULE_LEVELS) {
        return fail(error, PARLOR_BAD_ARGUMENT, "There is no level %u; choose from 1 to %d.", level,
                    PARLOR_RULE_LEVELS);
    }
    const char *shape = shapes[level - 1][parlor_random_below(random, 4)];
    parlor_rule drawn = {0};
    do {
        dealer deal = {random, level == PARLOR_RULE_LEVELS, shape, drawn.nodes};
        draw_part(&deal);
    } while (!is_fair(&drawn));
    return rule_copy(&drawn, rule, error);
}

unsigned parlor_garden_par(parlor_garden_level level) {
    static const unsigned par[PARLOR_RULE_LEVELS + 1] = {0, 7, 7, 12, 14, 22};
    return level.rulebook == PARLOR_RULEBOOK_CLASSIC && level.number <= PARLOR_RULE_LEVELS
               ? par[level.number]
               : 0;
}

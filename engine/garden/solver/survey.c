#include "garden/solver/survey.h"

#include <pthread.h>

#include "garden/rule/atom.h"
#include "garden/solver/scatter.h"

typedef struct survey_page {
    garden_page sample;
    verdicts atoms[ATOMS]; /* most conditions that are asked about are classic */
} survey_page;

static survey_page pages[SURVEY_PAGES];

static void fill_page(survey_page *page, bool typical, parlor_random *random) {
    for (unsigned i = 0; i < PAGE_GARDENS; i++) {
        page->sample.gardens[i] = typical ? scatter_typical(random) : scatter_wild(random);
    }
    page_transpose(&page->sample);
    for (atom each = 0; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        page->atoms[each] = page_judge(&page->sample, &node);
    }
}

static void fill_pages(void) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "survey", 0);
    for (unsigned i = 0; i < SURVEY_PAGES; i++) {
        fill_page(&pages[i], i < SURVEY_TYPICAL_PAGES, &random);
    }
}

static const survey_page *page_at(unsigned page) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_pages);
    return &pages[page];
}

const parlor_garden *survey_gardens(unsigned page) {
    return page_at(page)->sample.gardens;
}

static verdicts judge_condition(const survey_page *page, const rule_node *condition) {
    atom known = condition->negations ? ATOMS : atom_of(condition);
    return known < ATOMS ? page->atoms[known] : page_judge(&page->sample, condition);
}

verdicts survey_condition(unsigned page, const rule_node *condition) {
    return judge_condition(page_at(page), condition);
}

static verdicts judge_gate(const gate *judged, const verdicts *earlier) {
    term operands[FORMULA_MOST_GATES];
    unsigned count = formula_operands(judged, operands);
    verdicts all = verdicts_negated_if((verdicts){0}, judged->kind == GATE_AND);
    for (unsigned i = 0; i < count; i++) {
        verdicts one =
            verdicts_negated_if(earlier[term_gate(operands[i])], term_is_negated(operands[i]));
        verdicts_join(&all, judged->kind == GATE_AND ? AND : XOR, &one);
    }
    return all;
}

verdicts survey_judge(unsigned page, const formula *graph, term wanted) {
    const survey_page *sample = page_at(page);
    verdicts values[FORMULA_MOST_GATES];
    for (unsigned i = 0; i <= term_gate(wanted); i++) {
        const gate *each = &graph->gates[i];
        values[i] = each->kind == GATE_CONDITION ? judge_condition(sample, &each->condition)
                                                 : judge_gate(each, values);
    }
    return verdicts_negated_if(values[term_gate(wanted)], term_is_negated(wanted));
}

bool survey_find(const formula *graph, term wanted, parlor_garden *found) {
    for (unsigned page = SURVEY_TYPICAL_PAGES - 1; page < SURVEY_PAGES; page++) {
        verdicts holds = survey_judge(page, graph, wanted);
        for (unsigned i = 0; i < PAGE_WORDS; i++) {
            if (holds.words[i]) {
                *found = survey_gardens(page)[64 * i + (unsigned)__builtin_ctzll(holds.words[i])];
                return true;
            }
        }
    }
    return false;
}

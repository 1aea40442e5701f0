#include "garden/solver/survey.h"

#include <pthread.h>

#include "garden/rule/atom.h"
#include "garden/solver/scatter.h"

typedef struct survey_sheaf {
    garden_sheaf sample;
    verdicts atoms[ATOMS]; /* most conditions that are asked about are classic */
} survey_sheaf;

static survey_sheaf sheaves[SURVEY_SHEAVES];

static void fill_sheaf(survey_sheaf *sheaf, bool typical, parlor_random *random) {
    for (unsigned i = 0; i < SHEAF_GARDENS; i++) {
        sheaf->sample.gardens[i] = typical ? scatter_typical(random) : scatter_wild(random);
    }
    sheaf_transpose(&sheaf->sample);
    for (atom each = 0; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        sheaf->atoms[each] = sheaf_judge(&sheaf->sample, &node);
    }
}

static void fill_sheaves(void) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "survey", 0);
    for (unsigned i = 0; i < SURVEY_SHEAVES; i++) {
        fill_sheaf(&sheaves[i], i < SURVEY_TYPICAL_SHEAVES, &random);
    }
}

static const survey_sheaf *sheaf_at(unsigned sheaf) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_sheaves);
    return &sheaves[sheaf];
}

const parlor_garden *survey_gardens(unsigned sheaf) {
    return sheaf_at(sheaf)->sample.gardens;
}

static verdicts judge_condition(const survey_sheaf *sheaf, const rule_node *condition) {
    atom known = condition->negations ? ATOMS : atom_of(condition);
    return known < ATOMS ? sheaf->atoms[known] : sheaf_judge(&sheaf->sample, condition);
}

verdicts survey_condition(unsigned sheaf, const rule_node *condition) {
    return judge_condition(sheaf_at(sheaf), condition);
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

verdicts survey_judge(unsigned sheaf, const formula *graph, term wanted) {
    const survey_sheaf *sample = sheaf_at(sheaf);
    verdicts values[FORMULA_MOST_GATES];
    for (unsigned i = 0; i <= term_gate(wanted); i++) {
        const gate *each = &graph->gates[i];
        values[i] = each->kind == GATE_CONDITION ? judge_condition(sample, &each->condition)
                                                 : judge_gate(each, values);
    }
    return verdicts_negated_if(values[term_gate(wanted)], term_is_negated(wanted));
}

verdicts survey_rule(unsigned sheaf, const parlor_rule *rule) {
    formula graph;
    formula_init(&graph);
    return survey_judge(sheaf, &graph, formula_add_rule(&graph, rule));
}

bool survey_find(const formula *graph, term wanted, parlor_garden *found) {
    for (unsigned sheaf = SURVEY_TYPICAL_SHEAVES - 1; sheaf < SURVEY_SHEAVES; sheaf++) {
        verdicts holds = survey_judge(sheaf, graph, wanted);
        for (unsigned i = 0; i < SHEAF_WORDS; i++) {
            if (holds.words[i]) {
                *found = survey_gardens(sheaf)[64 * i + (unsigned)__builtin_ctzll(holds.words[i])];
                return true;
            }
        }
    }
    return false;
}

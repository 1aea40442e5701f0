/* Whether a rule makes a fair secret, as measured on the survey's typical gardens. */
#pragma once

#include "garden/solver/survey.h"

/* A secret has at most three conditions. */
enum { SECRET_MOST_NODES = 5 };

/* Which of those gardens follow a rule. */
typedef struct sample {
    verdicts sheaves[SURVEY_TYPICAL_SHEAVES];
} sample;

void sample_condition(const rule_node *condition, sample *judged);

typedef struct fairness_question {
    parlor_rulebook rulebook;
    const parlor_rule *rule;
    const sample *known[SECRET_MOST_NODES]; /* for each node that is a condition, or NULL */
    unsigned sheaves;                       /* SURVEY_TYPICAL_SHEAVES, or fewer for a quick guess */
} fairness_question;

bool is_fair(fairness_question asked);

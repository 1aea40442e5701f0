/* A fixed sample of gardens, in sheaves. It finds most counterexamples and calibrates the secrets.
 * It is a constant: 1.2 MiB, computed on first use in a few milliseconds. */
#pragma once

#include "garden/solver/formula.h"
#include "garden/solver/sheaf.h"

enum {
    SURVEY_TYPICAL_SHEAVES = 8, /* these come first; the rest are wild */
    SURVEY_SHEAVES = 12,
};

const parlor_garden *survey_gardens(unsigned sheaf);
verdicts survey_condition(unsigned sheaf, const rule_node *condition);
verdicts survey_rule(unsigned sheaf, const parlor_rule *rule);
verdicts survey_judge(unsigned sheaf, const formula *graph, term wanted);

/* Looks for a garden on which the term holds, on one typical sheaf and all the wild ones. */
bool survey_find(const formula *graph, term wanted, parlor_garden *found);

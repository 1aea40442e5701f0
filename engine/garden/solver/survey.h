/* A fixed sample of gardens, in pages. It finds most counterexamples and calibrates the secrets.
 * It is a constant: 1.2 MiB, computed on first use in a few milliseconds. */
#pragma once

#include "garden/solver/formula.h"
#include "garden/solver/page.h"

enum {
    SURVEY_TYPICAL_PAGES = 8, /* these come first; the rest are wild */
    SURVEY_PAGES = 12,
};

const parlor_garden *survey_gardens(unsigned page);
verdicts survey_condition(unsigned page, const rule_node *condition);
verdicts survey_judge(unsigned page, const formula *graph, term wanted);

/* Looks for a garden on which the term holds, on one typical page and all the wild ones. */
bool survey_find(const formula *graph, term wanted, parlor_garden *found);

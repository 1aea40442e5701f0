/* A fixed sample of gardens on which every atom has been judged, a bit to a garden, so that one
 * machine word judges a formula on 64 gardens. It finds most counterexamples and calibrates the
 * secrets. It is a constant: 900 KiB, computed on first use in about 20 ms. */
#pragma once

#include "garden/formula.h"

enum {
    SURVEY_WORDS = 16,
    SURVEY_PAGE_GARDENS = 64 * SURVEY_WORDS,
    SURVEY_TYPICAL_PAGES = 8, /* these come first; the rest are wild */
    SURVEY_PAGES = 12,
};

/* A bit for each garden of a page. */
typedef struct verdicts {
    uint64_t words[SURVEY_WORDS];
} verdicts;

const verdicts *survey_atom(unsigned page, atom which);
verdicts survey_judge(unsigned page, const formula *graph, term wanted);
unsigned survey_count(const verdicts *page);

/* Looks for a garden on which the term holds, on one typical page and all the wild ones. */
bool survey_find(const formula *graph, term wanted, parlor_garden *found);

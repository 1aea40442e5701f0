/* A candidate is a shape filled in from the catalogue. A level's fair ones are its secrets. */
#pragma once

#include "garden/secrets/catalogue.h"

typedef struct candidate {
    uint8_t form;
    uint16_t parts[MOST_PARTS]; /* those that the form has no use for are 0 */
} candidate;

/* Judges it on 64 gardens, given each condition's verdicts on them. */
static inline uint64_t candidate_verdicts(candidate judged, const uint64_t *conditions) {
    uint64_t a = conditions[judged.parts[0]];
    uint64_t b = conditions[judged.parts[1]];
    uint64_t c = conditions[judged.parts[2]];
    const uint64_t by_form[] = {a, a & b, a | b, a ^ b, (a & b) | c, (a | b) & c};
    return by_form[judged.form];
}

static inline void candidate_on_repertoire(const catalogue *known, candidate judged,
                                           uint64_t whites[REPERTOIRE_WORDS]) {
    for (unsigned i = 0; i < REPERTOIRE_WORDS; i++) {
        whites[i] = candidate_verdicts(judged, known->on_repertoire[i]);
    }
}

/* Whether it has these verdicts on the repertoire. */
static inline bool candidate_looks_like(const catalogue *known, candidate judged,
                                        const uint64_t whites[REPERTOIRE_WORDS]) {
    unsigned i = 0;
    while (i < REPERTOIRE_WORDS &&
           candidate_verdicts(judged, known->on_repertoire[i]) == whites[i]) {
        i++;
    }
    return i == REPERTOIRE_WORDS;
}

void candidate_to_rule(const catalogue *known, candidate chosen, parlor_rule *rule);

/* `sheaves` is as for is_fair(). */
bool candidate_is_secret(parlor_garden_level level, candidate chosen, unsigned sheaves);

/* The conditions that a part of a shape may be: from `first`, and before `end`. */
typedef struct condition_range {
    unsigned first;
    unsigned end;
} condition_range;

static inline condition_range range_of(const catalogue *known, families wanted) {
    return (condition_range){known->starts[wanted.first], known->starts[wanted.last + 1]};
}

/* A search among a level's candidates for those that give up to 64 gardens their flags. */
typedef struct candidate_search {
    const uint64_t *conditions; /* each one's verdicts on the gardens */
    uint64_t gardens;           /* the bits that stand for any */
    uint64_t white;

    size_t stride; /* it tries one candidate in this many, */
    size_t skip;   /* having passed over this many */

    bool (*visit)(void *context, candidate found); /* false stops the search */
    void *context;
} candidate_search;

/* False if it was stopped. */
bool search_candidates(const level_plan *plan, candidate_search search);

/* The conditions from which secrets are made, in families, and the shapes of each level.
 *
 * Conditions are numbered in order of their families, which is roughly that of their simplicity.
 * The catalogue is a constant. Each part of it is worked out when a level first needs it. */
#pragma once

#include "garden/secrets/fairness.h"

typedef enum family {
    /* The classic rulebook's have every condition that its dealer can draw, fair or not. */
    CLASSIC_COUNTS,
    CLASSIC_ABSENCES,
    CLASSIC_RELATIONS,
    CLASSIC_RELATIONS_TO_EMPTY,
    CLASSIC_DENIALS,

    /* The full rulebook's have only fair ones, and no two that mean the same. */
    PLAIN_COUNTS,
    DESCRIBED_COUNTS, /* at least 1 Large Stone */
    PLACED_COUNTS,    /* at least 1 Stone in Corner */
    COMPARISONS,
    RELATIONS,
    UNIVERSALS, /* every Stone adjacent Water */
    DENIALS,    /* not Stone adjacent Water */
    PARITIES,

    /* The same with three words and places in all. */
    LONG_COUNTS,
    LONG_COMPARISONS,
    LONG_RELATIONS,
    LONG_UNIVERSALS,
    FAMILIES,
} family;

/* The first typical gardens of the survey are those that the Student can think of. */
enum { REPERTOIRE_WORDS = 8, REPERTOIRE = 64 * REPERTOIRE_WORDS };

enum { MOST_CONDITIONS = 12288, MOST_SHORT_CONDITIONS = 3072 };

typedef struct catalogue {
    uint16_t starts[FAMILIES + 1];
    rule_node nodes[MOST_CONDITIONS];
    bool is_fair_alone[MOST_CONDITIONS];
    uint64_t on_repertoire[REPERTOIRE_WORDS][MOST_CONDITIONS];
    sample samples[MOST_SHORT_CONDITIONS]; /* of all but the long families */
} catalogue;

/* Has at least the families up to that one. */
const catalogue *catalogue_through(family last);

/* Whether some condition of the full rulebook has these verdicts on the repertoire. */
bool catalogue_has_meaning(const uint64_t whites[REPERTOIRE_WORDS]);

/* How a secret's conditions A, B and C are joined. */
typedef enum form { JUST_A, A_AND_B, A_OR_B, A_XOR_B, A_AND_B_OR_C, A_OR_B_AND_C } form;

enum { MOST_PARTS = 3 };

static inline unsigned parts_of_form(form joined) {
    return joined == JUST_A ? 1 : joined <= A_XOR_B ? 2 : 3;
}

typedef struct families {
    family first;
    family last;
} families;

/* If A and B are of the same families, B is the later condition. */
typedef struct shape {
    form form;
    families parts[MOST_PARTS];
} shape;

enum { MOST_SHAPES = 5 };

typedef struct level_plan {
    unsigned par;
    families used; /* by it, or by the rulebook's simpler conditions */
    size_t shape_count;
    shape shapes[MOST_SHAPES];
} level_plan;

/* NULL if there is no such level. */
const level_plan *plan_of(parlor_garden_level level);

/* Whether each of its secrets is one condition, so that they can all be listed. */
static inline bool is_listed(const level_plan *plan) {
    return plan->shapes[plan->shape_count - 1].form == JUST_A;
}

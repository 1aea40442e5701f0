/* What a garden is wanted for: to follow a rule, to break it, or to tell it from another. */
#pragma once

#include "garden/solver/formula.h"

typedef struct goal {
    const parlor_rule *rule;
    const parlor_rule *other; /* if not NULL, exactly one of the two must hold */
    bool follows;             /* otherwise, whether `rule` must */
} goal;

static inline bool goal_is_met(const goal *aim, const board *garden) {
    bool follows = rule_holds(aim->rule->nodes, garden);
    return aim->other ? follows != rule_holds(aim->other->nodes, garden) : follows == aim->follows;
}

static inline bool goal_is_met_by(const goal *aim, const parlor_garden *garden) {
    board squares = board_of(garden);
    return goal_is_met(aim, &squares);
}

/* Starts a formula, and gives the term that holds where the goal is met. */
static inline term goal_formula(const goal *aim, formula *graph) {
    formula_init(graph);
    return aim->other ? formula_add_difference(graph, aim->rule, aim->other)
                      : term_negated_if(formula_add_rule(graph, aim->rule), !aim->follows);
}

/* random_walk.c: a random walk among the gardens that meet a goal. It turns the solver's garden,
 * which is the same every time and looks it, into one of many. */

/* Tries `steps` small changes, keeping each that leaves the goal met and the number of pieces from
 * `fewest` to `most`. */
void walk_randomly(parlor_garden *garden, const goal *aim, unsigned fewest, unsigned most,
                   unsigned steps, parlor_random *random);

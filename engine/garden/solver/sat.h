/* CaDiCaL, with gates, unary numbers and a budget of conflicts. The only file that sees it.
 *
 * Writing clauses is charged to the budget too, so that a small one bounds all of the work. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A variable's number, negative if it is negated. */
typedef int literal;

enum { LITERAL_TRUE = 1, LITERAL_FALSE = -1, UNARY_MOST = 16 };

typedef struct sat {
    struct CCaDiCaL *solver;
    literal last_variable;
    int64_t conflicts_left; /* below 0 once clauses have been left out for want of budget */
    unsigned clauses;
} sat;

/* A number from 0 to `most`, as the literals "at least 1" and so on. */
typedef struct unary {
    unsigned most;
    literal at_least[UNARY_MOST];
} unary;

typedef enum sat_answer {
    SAT_FOUND,
    SAT_NONE,
    SAT_GAVE_UP,       /* at the limit of this one call */
    SAT_OUT_OF_BUDGET, /* before that limit */
} sat_answer;

#define SAT_NO_LIMIT INT64_MAX

/* The solver points back at `problem`, which must not move until it is closed. */
void sat_open(sat *problem, uint32_t conflicts);
void sat_close(sat *problem);

literal sat_variable(sat *problem);

/* At least one of the literals holds. */
void sat_require_any(sat *problem, const literal *literals, unsigned count);
void sat_require_either(sat *problem, literal a, literal b);

/* Each gives a literal that is equal to the expression. */
literal sat_odd(sat *problem, const literal *literals, unsigned count);
literal sat_any(sat *problem, const literal *literals, unsigned count);
literal sat_both(sat *problem, literal a, literal b);

unary sat_unary(sat *problem, unsigned most);
literal unary_at_least(const unary *number, unsigned least);
void sat_require_sum(sat *problem, const unary *a, const unary *b, const unary *sum);
literal sat_unary_is_odd(sat *problem, const unary *number);
literal sat_unary_exceeds(sat *problem, const unary *a, const unary *b);

/* Holds for the next call of sat_solve() only. */
void sat_assume(sat *problem, literal assumed);

/* The budget only ever cuts a search short, so it cannot change the other three answers. */
sat_answer sat_solve(sat *problem, int64_t limit);

/* After SAT_FOUND. */
bool sat_holds(const sat *problem, literal asked);

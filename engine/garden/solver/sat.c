#include "garden/solver/sat.h"

#include <ccadical.h>
#include <limits.h>
#include <pthread.h>

enum { CADICAL_SATISFIABLE = 10, CADICAL_UNSATISFIABLE = 20 };

/* These take about as long as each other. */
enum { CLAUSES_PER_CONFLICT = 64 };

/* The C interface does not report conflicts, but nearly every one teaches a clause. */
// NOLINTNEXTLINE(readability-non-const-parameter): CaDiCaL sets the type
static void charge_conflict(void *problem, int *clause) {
    (void)clause;
    ((sat *)problem)->conflicts_left--;
}

void sat_open(sat *problem, uint32_t conflicts) {
    /* Making a solver and setting its options both write to a global list. */
    static pthread_mutex_t options_lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&options_lock);
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    ccadical_set_option(solver, "profile", 0); /* it asks the kernel for the time at every step */
    pthread_mutex_unlock(&options_lock);

    *problem = (sat){solver, LITERAL_TRUE, conflicts};
    ccadical_set_learn(solver, problem, INT_MAX, charge_conflict);
    ccadical_add(solver, LITERAL_TRUE);
    ccadical_add(solver, 0);
}

void sat_close(sat *problem) {
    ccadical_release(problem->solver);
}

literal sat_variable(sat *problem) {
    return ++problem->last_variable;
}

/* The clause of these literals and one more, which may be LITERAL_FALSE. */
static void add_clause(sat *problem, const literal *literals, unsigned count, literal last) {
    for (unsigned i = 0; i < count; i++) {
        if (literals[i] == LITERAL_TRUE) {
            return;
        }
    }
    problem->conflicts_left -= ++problem->clauses % CLAUSES_PER_CONFLICT == 0;
    if (problem->conflicts_left < 0) {
        return;
    }
    for (unsigned i = 0; i <= count; i++) {
        literal next = i < count ? literals[i] : last;
        if (next != LITERAL_FALSE) {
            ccadical_add(problem->solver, next);
        }
    }
    ccadical_add(problem->solver, 0);
}

void sat_require_any(sat *problem, const literal *literals, unsigned count) {
    add_clause(problem, literals, count, LITERAL_FALSE);
}

void sat_require_either(sat *problem, literal a, literal b) {
    sat_require_any(problem, (literal[]){a, b}, 2);
}

static void require_one_of_three(sat *problem, literal a, literal b, literal c) {
    sat_require_any(problem, (literal[]){a, b, c}, 3);
}

literal sat_any(sat *problem, const literal *literals, unsigned count) {
    if (count <= 1) {
        return count == 1 ? literals[0] : LITERAL_FALSE;
    }
    literal any = sat_variable(problem);
    for (unsigned i = 0; i < count; i++) {
        sat_require_either(problem, -literals[i], any);
    }
    add_clause(problem, literals, count, -any);
    return any;
}

literal sat_both(sat *problem, literal a, literal b) {
    return -sat_any(problem, (literal[]){-a, -b}, 2);
}

static literal differing(sat *problem, literal a, literal b) {
    literal differ = sat_variable(problem);
    require_one_of_three(problem, a, b, -differ);
    require_one_of_three(problem, -a, -b, -differ);
    require_one_of_three(problem, a, -b, differ);
    require_one_of_three(problem, -a, b, differ);
    return differ;
}

literal sat_odd(sat *problem, const literal *literals, unsigned count) {
    literal odd = count > 0 ? literals[0] : LITERAL_FALSE;
    for (unsigned i = 1; i < count; i++) {
        odd = differing(problem, odd, literals[i]);
    }
    return odd;
}

unary sat_unary(sat *problem, unsigned most) {
    unary number = {most};
    for (unsigned i = 0; i < most; i++) {
        number.at_least[i] = sat_variable(problem);
        sat_require_either(problem, -number.at_least[i], unary_at_least(&number, i));
    }
    return number;
}

literal unary_at_least(const unary *number, unsigned least) {
    if (least == 0 || least > number->most) {
        return least == 0 ? LITERAL_TRUE : LITERAL_FALSE;
    }
    return number->at_least[least - 1];
}

/* One node of Bailleux and Boufkhad's totalizer, in both directions. */
void sat_require_sum(sat *problem, const unary *a, const unary *b, const unary *sum) {
    for (unsigned i = 0; i <= a->most; i++) {
        for (unsigned j = 0; j <= b->most && i + j <= sum->most + 1; j++) {
            require_one_of_three(problem, -unary_at_least(a, i), -unary_at_least(b, j),
                                 unary_at_least(sum, i + j));
            require_one_of_three(problem, unary_at_least(a, i + 1), unary_at_least(b, j + 1),
                                 -unary_at_least(sum, i + j + 1));
        }
    }
}

literal sat_unary_is_odd(sat *problem, const unary *number) {
    literal odd = sat_variable(problem);
    for (unsigned i = 0; i <= number->most; i++) {
        require_one_of_three(problem, -unary_at_least(number, i), unary_at_least(number, i + 1),
                             i % 2 ? odd : -odd);
    }
    return odd;
}

literal sat_unary_exceeds(sat *problem, const unary *a, const unary *b) {
    literal exceeds = sat_variable(problem);
    for (unsigned i = 0; i <= UNARY_MOST; i++) {
        require_one_of_three(problem, -exceeds, -unary_at_least(b, i), unary_at_least(a, i + 1));
        require_one_of_three(problem, exceeds, -unary_at_least(a, i), unary_at_least(b, i));
    }
    return exceeds;
}

void sat_assume(sat *problem, literal assumed) {
    ccadical_assume(problem->solver, assumed);
}

sat_answer sat_solve(sat *problem, int64_t limit) {
    if (problem->conflicts_left < 0) {
        return SAT_OUT_OF_BUDGET;
    }
    int64_t budget = problem->conflicts_left < INT_MAX ? problem->conflicts_left : INT_MAX;
    bool budget_binds = budget < limit;
    int64_t allowed = budget_binds ? budget : limit;
    ccadical_limit(problem->solver, "conflicts", (int)allowed);
    switch (ccadical_solve(problem->solver)) {
    case CADICAL_SATISFIABLE:
        return SAT_FOUND;
    case CADICAL_UNSATISFIABLE:
        return SAT_NONE;
    default:
        return budget_binds ? SAT_OUT_OF_BUDGET : SAT_GAVE_UP;
    }
}

bool sat_holds(const sat *problem, literal asked) {
    return ccadical_val(problem->solver, asked) > 0;
}

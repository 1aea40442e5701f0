#include "exact/methods/pool.h"

#include "exact/methods/dealing.h"
#include "exact/methods/die.h"
#include "exact/methods/highest.h"
#include "exact/odds/accumulator.h"
#include "language/arithmetic.h"
#include "language/pool.h"

typedef enum method { BY_KEPT, BY_DROPPED, BY_SQUARING, BY_DEALING } method;

typedef struct choice {
    method how;
    cost price;
} choice;

/* Below this many steps, looking for a better method would take longer than it could save. */
static const double cheap_enough = 10000;

static cost squaring_cost(const pool_size *size) {
    double length = size->dice / 2 * (shape_cells(size->die) - 1) + 1;
    double bits = size->dice / 2 * size->die.bits;
    cost last = cost_of_polynomial_product(length, bits, length, bits);
    /* An odd power ends with a product by the die, which is about as large as the last square. */
    return (cost){2.2 * last.steps, 1.5 * last.bytes};
}

/* Adds the turning of a die into a polynomial, and of the sum back. */
static choice on_polynomials(method how, cost price, const pool_size *size) {
    double cells = (size->kept + 1) * shape_cells(size->die);
    price.steps += 12 * cells + size->die.outcomes * steps_to_store(size->die.bits);
    price.bytes += 16 * cells + shape_bytes(size->die);
    return (choice){how, price};
}

static choice better(choice a, choice b, double room) {
    return cost_rank(a.price, room) <= cost_rank(b.price, room) ? a : b;
}

static choice choose_method(const pool_size *size, double room) {
    if (size->dropped_low > 0 && size->dropped_high > 0) {
        return (choice){BY_DEALING, odds_by_dealing_cost(size)};
    }
    choice best = on_polynomials(BY_DROPPED, highest_by_dropped_cost(size), size);
    if (size->dropped_low + size->dropped_high > 0) {
        best = better(best, on_polynomials(BY_KEPT, highest_by_kept_cost(size), size), room);
    } else {
        best = better(best, on_polynomials(BY_SQUARING, squaring_cost(size), size), room);
    }
    if (best.price.steps > cheap_enough) {
        best = better(best, (choice){BY_DEALING, odds_by_dealing_cost(size)}, room);
    }
    return best;
}

cost pool_sum_cost(const pool_size *size) {
    if (size->die.outcomes == 1 || size->dice == 1) {
        return (cost){0};
    }
    cost price = choose_method(size, INFINITY).price;
    double bits = size->dice * size->die.bits;
    price.steps += 500 + steps_to_multiply(bits / 2, bits / 2);
    price.bytes += 12 * bytes_to_store(bits); /* GMP's own scratch space */
    return price;
}

cost pool_count_cost(pool_size *size, dice_op test) {
    double merging = size->die.outcomes * steps_to_multiply(size->die.bits, 0);
    bool selects = size->dropped_low + size->dropped_high > 0;
    double runs = selects && (test == DICE_EQUAL || test == DICE_UNEQUAL) ? 3 : 2;
    size->die = (shape){runs, 1, 1, size->die.bits};
    size->edges = 3;
    cost price = selects ? odds_by_dealing_cost(size) : pool_sum_cost(size);
    price.steps += merging + odds_reduce_steps(size->die);
    price.bytes += 12 * bytes_to_store(size->dice * size->die.bits);
    return price;
}

static odds on_polynomial(method how, const odds *die, const pool_size *size, meter *work) {
    slong dice = (slong)size->dice;
    slong kept = (slong)size->kept;
    bool reversed = size->dropped_high > 0;
    fmpz_poly_t faces;
    fmpz_poly_t sum;
    odds_to_polynomial(die, size->die.stride, reversed, faces);
    slong length = kept * (faces->length - 1) + 1;
    fmpz_poly_init2(sum, length);
    if (how == BY_SQUARING) {
        fmpz_poly_pow_binexp(sum, faces, (ulong)dice);
        meter_spend(work, squaring_cost(size).steps);
    } else {
        (how == BY_KEPT ? highest_by_kept : highest_by_dropped)(sum->coeffs, faces, dice, kept,
                                                                work);
        _fmpz_poly_set_length(sum, length);
    }
    fmpz_poly_clear(faces);
    if (reversed) {
        _fmpz_poly_reverse(sum->coeffs, sum->coeffs, length, length);
    }
    return odds_from_polynomial(sum, kept * odds_lowest(die), size->die.stride);
}

/* A deal ends where the window does, so it starts from the side that is nearer. */
static odds deal_from_nearer_side(odds *faces, uint32_t dice, dice_window window, meter *work) {
    if (dice - window.end < window.start) {
        window = (dice_window){dice - window.end, dice - window.start};
        for (size_t low = 0, high = faces->count - 1; low < high; low++, high--) {
            odds_entry swapped = faces->entries[low];
            faces->entries[low] = faces->entries[high];
            faces->entries[high] = swapped;
        }
    }
    return odds_by_dealing(faces, dice, window, work);
}

/* This and count_survivors() may use up the die. */
static odds add_survivors(odds *die, uint32_t dice, dice_window window, meter *work) {
    int64_t kept = window.end - window.start;
    if (die->count == 1) {
        return odds_constant((int32_t)(kept * odds_lowest(die)));
    }
    if (dice == 1) {
        odds sum = *die;
        *die = (odds){0};
        return sum;
    }
    pool_size size = {
        .die = odds_shape(die),
        .dice = dice,
        .kept = (double)kept,
        .dropped_low = window.start,
        .dropped_high = dice - window.end,
    };
    size.edges = odds_edges(die, size.die.stride);
    method how = choose_method(&size, work->room).how;
    odds sum = how == BY_DEALING ? deal_from_nearer_side(die, dice, window, work)
                                 : on_polynomial(how, die, &size, work);
    if (meter_running(work)) {
        fmpz_pow_ui(&sum.total, &die->total, dice);
    }
    return sum;
}

/* Each run of neighbouring faces that match, as one face worth 1; each that do not, as a 0. */
static odds runs_of(const odds *die, dice_op test, int32_t operand) {
    odds runs = {0};
    fmpz *run = NULL;
    for (size_t i = 0; i < die->count; i++) {
        int32_t worth = dice_matches(test, die->entries[i].value, operand);
        if (!run || worth != runs.entries[runs.count - 1].value) {
            run = odds_append(&runs, worth);
        }
        fmpz_add(run, run, &die->entries[i].weight);
    }
    fmpz_set(&runs.total, &die->total);
    return runs;
}

static odds count_survivors(odds *die, uint32_t dice, dice_window window, dice_op test,
                            int32_t operand, meter *work) {
    odds runs = runs_of(die, test, operand);
    odds_clear(die);
    odds count;
    if (runs.count > 1 && window.end - window.start < dice) {
        odds_reduce(&runs);
        count = deal_from_nearer_side(&runs, dice, window, work);
        fmpz_pow_ui(&count.total, &runs.total, dice);
    } else {
        const fmpz one = 1;
        accumulator worths = {0};
        accumulator_add(&worths, &runs, &one);
        *die = accumulator_close(&worths);
        fmpz_set(&die->total, &runs.total);
        odds_reduce(die);
        count = add_survivors(die, dice, window, work);
    }
    odds_clear(&runs);
    return count;
}

odds odds_of_pool(const dice_tree *tree, const dice_node *node, const int32_t *values,
                  const odds *each, meter *work) {
    const dice_pool *pool = &tree->pools[node->pool];
    if (values[pool->count] <= 0) {
        return odds_constant(0);
    }
    uint32_t dice = (uint32_t)values[pool->count];
    if (!each && !die_always_ends(tree, pool, values, work)) {
        return (odds){0};
    }
    dice_window window = {0, dice};
    const dice_clause *counting = dice_pool_count_clause(tree, pool);
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + i];
        window = dice_window_select(window, clause->kind, values[clause->operand]);
    }
    int64_t kept = window.end - window.start;
    if ((kept == 0 || dice_is_fixed(node)) && !node->may_fault) {
        return odds_constant(kept == 0 ? 0 : node->low);
    }

    odds die = each ? odds_reduced_copy(each) : odds_of_die(tree, pool, values, work);
    if (meter_running(work) && !counting &&
        (dice_overflows(kept * odds_lowest(&die)) || dice_overflows(kept * odds_highest(&die)))) {
        meter_check(work, (dice_fault){PARLOR_OVERFLOW, node->span});
    }
    odds result = {0};
    if (meter_running(work)) {
        result = kept == 0  ? odds_constant(0)
                 : counting ? count_survivors(&die, dice, window, counting->test,
                                              values[counting->operand], work)
                            : add_survivors(&die, dice, window, work);
    }
    odds_clear(&die);
    return result;
}

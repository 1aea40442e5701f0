/* Forecasts for simple pools, ranges and turns, from the bounds of their operands. */
#include "exact/plan/forecast.h"

#include "exact/methods/conditions.h"
#include "exact/methods/pool.h"
#include "exact/plan/die_forecast.h"

static forecast forecast_range(const schedule *compiled, const dice_node *node, cost *price) {
    const dice_node *from = &compiled->tree->nodes[node->left];
    const dice_node *to = &compiled->tree->nodes[node->right];
    double most = fmax((double)to->high - from->low + 1, 1);
    double fewest = fmax((double)to->low - from->high + 1, 1);
    forecast ahead = {.form = {most, most - 1, 1, bits_of(most)},
                      .fewest = fewest,
                      .common_bits = common_multiple_bits(fewest, most),
                      .lowest_terms = true};
    depend_on(&ahead, level_of(compiled, node->left));
    depend_on(&ahead, level_of(compiled, node->right));
    *price = odds_uniform_cost(most);
    return ahead;
}

/* Sets the most of `size->dice` that can be kept and dropped, and gives the fewest that can be
 * kept. */
static double forecast_window(const dice_tree *tree, const dice_pool *pool, pool_size *size) {
    double fewest = fmax(tree->nodes[pool->count].low, 0);
    size->kept = size->dice;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + i];
        if (!dice_clause_selects(clause)) {
            continue;
        }
        double low = fmax(tree->nodes[clause->operand].low, 0);
        double high = fmax(tree->nodes[clause->operand].high, 0);
        bool drops = clause->kind == DICE_DROP_LOWEST || clause->kind == DICE_DROP_HIGHEST;
        bool from_below = clause->kind == DICE_DROP_LOWEST || clause->kind == DICE_KEEP_HIGHEST;
        *(from_below ? &size->dropped_low : &size->dropped_high) +=
            drops ? fmin(high, size->kept) : fmax(size->kept - low, 0);
        size->kept = drops ? fmax(size->kept - low, 0) : fmin(size->kept, high);
        fewest = drops ? fmax(fewest - high, 0) : fmin(fewest, low);
    }
    size->dropped_low = fmin(size->dropped_low, size->dice - 1);
    size->dropped_high = fmin(size->dropped_high, size->dice - 1);
    return fewest;
}

static die_forecast forecast_fresh_value(const dice_node *body, const forecast *each) {
    shape form = each->form;
    return (die_forecast){
        .die = *each,
        .edges = fmin(2 * form.outcomes, shape_cells(form) + 1),
        .lowest = body->low,
        .highest = body->high,
        .price = {form.outcomes * steps_to_store(form.bits) + odds_reduce_steps(form),
                  shape_bytes(form)},
    };
}

/* Over the cases with at most `dice` dice. */
static forecast forecast_pool(const schedule *compiled, const dice_node *node, const forecast *each,
                              double dice, cost *price) {
    const dice_tree *tree = compiled->tree;
    const dice_pool *pool = &tree->pools[node->pool];
    double reading = 10.0 * (pool->face_count + 2) * (pool->clause_count + 1);
    pool_size size = {.dice = fmax(dice, 0)};
    double fewest_kept = forecast_window(tree, pool, &size);
    if ((size.kept == 0 || dice_is_fixed(node)) && (!node->may_fault || size.dice == 0)) {
        *price = (cost){reading, shape_bytes(SHAPE_OF_CONSTANT)};
        return (forecast){.form = SHAPE_OF_CONSTANT, .fewest = 1, .lowest_terms = true};
    }
    die_forecast one =
        each ? forecast_fresh_value(&tree->nodes[pool->body], each) : forecast_die(compiled, pool);
    size.die = one.die.form;
    size.edges = one.edges;
    size.kept = fmax(size.kept, 1);
    const dice_clause *counts = dice_pool_count_clause(tree, pool);

    cost sum = counts ? pool_count_cost(&size, counts->test) : pool_sum_cost(&size);
    *price = (cost){reading + one.price.steps + sum.steps,
                    fmax(one.price.bytes, shape_bytes(one.die.form) + sum.bytes)};
    return (forecast){
        .form = pool_size_result(&size),
        .fewest = counts || node->may_fault ? 1 : fewest_kept * (one.die.fewest - 1) + 1,
        .base_level = one.die.base_level,
        .common_bits = size.dice * one.die.common_bits,
        /* By Gauss's lemma, a product of polynomials in lowest terms is in lowest terms. */
        .lowest_terms = size.dropped_low + size.dropped_high == 0,
    };
}

forecast forecast_roll(const schedule *compiled, const dice_node *node, const forecast *each,
                       const double *cases, cost *price) {
    if (node->op == DICE_RANGE) {
        return forecast_range(compiled, node, price);
    }
    uint32_t operand = compiled->tree->pools[node->pool].count;
    const dice_node *count = &compiled->tree->nodes[operand];
    forecast ahead = forecast_pool(compiled, node, each, count->high, price);

    /* No two cases of the count are alike, so together they cost no more than all counts do. */
    if (!dice_is_fixed(count) &&
        !compiled->shares_cases[schedule_slot_of(compiled->tree, operand)]) {
        enum { PARTS = 4 };
        double part = ((double)count->high - count->low + 1) / PARTS;
        double all_counts = part * price->steps;
        for (int i = 1; i < PARTS; i++) {
            cost fewer;
            forecast_pool(compiled, node, each, ceil(count->low - 1. + i * part), &fewer);
            all_counts += part * fewer.steps;
        }
        price->steps = fmin(price->steps, all_counts / cases[level_of(compiled, operand)]);
    }
    return ahead;
}

forecast forecast_turns(const dice_tree *tree, const dice_node *node, const forecast *each,
                        cost *price) {
    const dice_node *turn = &tree->nodes[node->left];
    double turns = fmax(fmin(dice_most_turns(tree, node), node->high), 0);
    double lowest = node->third == DICE_NONE ? 0 : turns * fmin(turn->low, 0);
    double span = fmax(tree->nodes[node->right].high, 1) - fmax(lowest, INT32_MIN);
    shape totals = {multisets(each->form.outcomes, turns), fmin(span, turns * each->form.width),
                    each->form.stride, turns * each->form.bits};
    totals.outcomes = fmin(totals.outcomes, shape_cells(totals));
    *price = odds_of_turns_cost(each->form, totals, turns);
    return (forecast){.form = {turns + 1, turns + 1, 1, totals.bits},
                      .fewest = 1,
                      .base_level = each->base_level,
                      .common_bits = turns * each->common_bits};
}

#include "exact/plan/die_forecast.h"

#include "exact/odds/accumulator.h"
#include "exact/odds/combine.h"
#include "language/arithmetic.h"

static die_forecast forecast_plain_die(const schedule *compiled, const dice_pool *pool) {
    const dice_tree *tree = compiled->tree;
    const dice_node *size = pool->size == DICE_NONE ? NULL : &tree->nodes[pool->size];
    dice_die largest = dice_pool_die(tree, pool, size ? size->high : 0);
    dice_die smallest = dice_pool_die(tree, pool, size ? size->low : 0);
    shape form = {largest.count, (double)largest.highest - largest.lowest, size ? 1 : 0,
                  bits_of(largest.count)};
    for (uint32_t i = 0; !size && i < largest.count; i++) {
        uint64_t above = (uint64_t)((int64_t)largest.listed[i] - largest.lowest);
        form.stride = dice_gcd(above, form.stride);
    }
    form.outcomes = fmin(form.outcomes, shape_cells(form));
    forecast plain = {.form = form,
                      .fewest = size ? smallest.count : 1,
                      .base_level = size ? level_of(compiled, pool->size) : 0,
                      .common_bits = common_multiple_bits(smallest.count, largest.count)};
    cost price = odds_uniform_cost(largest.count);
    price.steps += size ? 5.0 * largest.count : 150.0 * largest.count;
    return (die_forecast){compiled,        largest,         !size || dice_is_fixed(size),
                          plain,           plain,           size ? 2 : 2 * form.outcomes,
                          smallest.lowest, largest.highest, price};
}

double most_matching(const die_forecast *self, const dice_clause *clause) {
    const dice_node *operand = &self->compiled->tree->nodes[clause->operand];
    const dice_die *die = &self->largest;
    bool by_order = clause->test != DICE_EQUAL && clause->test != DICE_UNEQUAL;
    if (!by_order && !dice_is_fixed(operand)) {
        return clause->test == DICE_EQUAL && !die->listed ? 1 : die->count;
    }
    double most = fmax(dice_die_matching(die, clause->test, operand->low),
                       dice_die_matching(die, clause->test, operand->high));
    return self->fixed ? most : fmax(most, 1);
}

static void forecast_reroll(die_forecast *self, const dice_clause *clause, double matching) {
    const dice_node *nodes = self->compiled->tree->nodes;
    forecast *die = &self->die;
    bool known = self->fixed && dice_is_fixed(&nodes[clause->operand]);
    double faces = self->largest.count;
    double added = known ? bits_of(fmax(faces - matching, 1)) : self->plain.form.bits;
    if (clause->limit == DICE_NONE) {
        die->common_bits += known ? added : common_multiple_bits(1, faces);
        die->fewest = 1;
        depend_on(die, level_of(self->compiled, clause->operand));
    } else {
        double limit = known && matching == faces ? 1 : nodes[clause->limit].high;
        added = limit * self->plain.form.bits;
        die->common_bits += limit * self->plain.common_bits;
    }
    double each_face = 2 * steps_to_multiply(die->form.bits, added);
    die->form.bits += added;
    each_face += steps_to_store(die->form.bits) + 40;
    self->price.steps += 4 * steps_to_multiply(added / 2, added / 2) + 200 +
                         die->form.outcomes * each_face + 25 * faces;
    self->price.bytes = shape_bytes(self->plain.form) + shape_bytes(die->form) +
                        16 * bytes_to_store(die->form.bits);
    self->edges += 2;
}

/* The sums of `rolls` matching rolls. */
static shape chains_of(shape going, double rolls) {
    shape live = {multisets(going.outcomes, rolls), fmin(rolls * going.width, UINT32_MAX),
                  going.stride, rolls * going.bits};
    live.outcomes = fmin(live.outcomes, shape_cells(live));
    return live;
}

static cost sum_cost(shape left, shape right) {
    return odds_combine_cost(DICE_ADD, left, right, odds_combine_shape(DICE_ADD, left, right));
}

/* The edges that come of taking out one matching face: none, if it is sure to be the highest. */
static double splits_a_run(const die_forecast *self, const dice_clause *clause) {
    const dice_node *operand = &self->compiled->tree->nodes[clause->operand];
    bool highest = self->fixed && dice_is_fixed(operand) &&
                   dice_matches(clause->test, self->largest.highest, operand->low);
    return highest ? 0 : 2;
}

static void forecast_explosion(die_forecast *self, const dice_clause *clause, double matching) {
    double limit = dice_clause_most_times(self->compiled->tree, clause);
    shape plain = self->plain.form;
    shape first = self->die.form;
    bool one_run = !self->largest.listed && clause->test != DICE_UNEQUAL;
    shape going = {fmin(matching, plain.outcomes), one_run ? matching - 1 : plain.width,
                   matching > 1 ? plain.stride : 0, bits_of(matching)};

    self->lowest += limit * fmin(self->lowest, 0);
    self->highest += limit * fmax(self->highest, 0);
    self->lowest = fmax(self->lowest, INT32_MIN);
    self->highest = fmin(self->highest, INT32_MAX);
    double chains = multisets(going.outcomes + 1, limit);
    shape die = {chains * plain.outcomes, self->highest - self->lowest,
                 dice_gcd(plain.stride, (uint64_t)fabs((double)self->largest.lowest)),
                 first.bits + limit * plain.bits};
    die.outcomes = fmin(die.outcomes, shape_cells(die));

    cost price = accumulator_cost(die);
    double turn_bytes = 0;
    int samples = (int)fmin(limit, 4);
    for (int i = 1; i <= samples; i++) {
        double rolls = ceil(limit * (i - 0.3) / samples);
        shape live = chains_of(going, i == samples ? limit : rolls);
        live.bits += first.bits - going.bits;
        shape ended = odds_combine_shape(DICE_ADD, live, plain);
        cost ending = sum_cost(live, plain);
        cost going_on = sum_cost(live, going);
        double scaling = steps_to_multiply(ended.bits, (limit - rolls + 1) * plain.bits);
        price.steps += limit / samples *
                       (200 + ending.steps + going_on.steps + steps_to_multiply(die.bits, 0) +
                        ended.outcomes * (scaling + accumulator_steps_to_find(die)));
        turn_bytes = shape_bytes(live) + fmax(ending.bytes, going_on.bytes);
    }
    self->price.steps += price.steps + first.outcomes * (100 + 2 * steps_to_store(first.bits));
    self->price.bytes += price.bytes + turn_bytes + 3 * shape_bytes(plain) + 2 * shape_bytes(first);
    self->edges =
        matching > 1 ? INFINITY : (limit + 1) * (self->edges + splits_a_run(self, clause));
    self->die.form = die;
    self->die.fewest = 1;
    self->die.common_bits += limit * self->plain.common_bits;
}

static void forecast_limit(die_forecast *self, const dice_clause *clause) {
    const dice_node *limit = &self->compiled->tree->nodes[clause->operand];
    double (*move)(double, double) = clause->kind == DICE_MINIMUM ? fmax : fmin;
    self->lowest = move(self->lowest, limit->low);
    self->highest = move(self->highest, limit->high);
    self->die.form.stride = 1;
    self->die.form.width = fmin(self->die.form.width, self->highest - self->lowest);
    self->die.form.outcomes = fmin(self->die.form.outcomes, shape_cells(self->die.form));
    self->die.fewest = 1;
    self->edges += 3;
}

die_forecast forecast_die(const schedule *compiled, const dice_pool *pool) {
    const dice_tree *tree = compiled->tree;
    die_forecast self = forecast_plain_die(compiled, pool);
    bool changed = false;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + i];
        if (clause->kind == DICE_MINIMUM || clause->kind == DICE_MAXIMUM) {
            forecast_limit(&self, clause);
            changed = true;
        }
        if (!dice_clause_repeats(clause) ||
            (clause->limit != DICE_NONE && tree->nodes[clause->limit].high <= 0)) {
            continue;
        }
        double matching = most_matching(&self, clause);
        self.price.steps += 20.0 * self.largest.count;
        self.price.bytes = fmax(self.price.bytes, 2 * shape_bytes(self.plain.form));
        if (matching > 0) {
            (clause->kind == DICE_REROLL ? forecast_reroll : forecast_explosion)(&self, clause,
                                                                                 matching);
            changed = true;
        }
    }
    self.price.steps += changed ? odds_reduce_steps(self.die.form) : 0;
    self.edges = fmin(self.edges, fmin(2 * self.die.form.outcomes, shape_cells(self.die.form) + 1));
    return self;
}

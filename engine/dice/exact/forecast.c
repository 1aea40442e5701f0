/* Forecasts for pools and ranges, from the bounds of their operands. They follow die.c and pool.c
 * step by step, on shapes instead of weights. */
#include "exact/forecast.h"

#include "exact/combine.h"
#include "exact/ledger.h"
#include "exact/pool.h"
#include "language/arithmetic.h"
#include "language/pool.h"

static bool is_fixed(const dice_node *node) {
    return node->low == node->high;
}

static uint32_t level_of(const program *compiled, uint32_t operand) {
    return compiled->slot_depth[program_slot_of(compiled->tree, operand)];
}

static void depend_on(forecast *ahead, uint32_t level) {
    ahead->base_level = level > ahead->base_level ? level : ahead->base_level;
}

/* Of the least common multiple of `smallest` to `largest`. That of 1 to n is below 2^(1.5 n). */
static double common_multiple_bits(double smallest, double largest) {
    return fmin(1.5 * largest, (largest - smallest + 1) * bits_of(largest));
}

static forecast forecast_range(const program *compiled, const dice_node *node, cost *price) {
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

/* A die, clause by clause. */
typedef struct die_forecast {
    const program *compiled;
    dice_die largest; /* of the dice that the pool may roll */
    bool fixed;       /* it rolls no other */
    forecast plain;   /* one roll */
    forecast die;
    double edges;
    double lowest;
    double highest;
    cost price;
} die_forecast;

static die_forecast forecast_plain_die(const program *compiled, const dice_pool *pool) {
    const dice_tree *tree = compiled->tree;
    const dice_node *size = pool->size == DICE_NONE ? NULL : &tree->nodes[pool->size];
    dice_die largest = dice_pool_die(tree, pool, size ? size->high : 0);
    dice_die smallest = dice_pool_die(tree, pool, size ? size->low : 0);
    shape form = {largest.count, (double)largest.highest - largest.lowest, size ? 1 : 0,
                  bits_of(largest.count)};
    for (uint32_t i = 0; !size && i < largest.count; i++) {
        uint64_t above = (uint64_t)((int64_t)largest.listed[i] - largest.lowest);
        form.stride = common_stride(above, form.stride);
    }
    form.outcomes = fmin(form.outcomes, shape_cells(form));
    forecast plain = {.form = form,
                      .fewest = size ? smallest.count : 1,
                      .base_level = size ? level_of(compiled, pool->size) : 0,
                      .common_bits = common_multiple_bits(smallest.count, largest.count)};
    cost price = odds_uniform_cost(largest.count);
    price.steps += size ? 5.0 * largest.count : 150.0 * largest.count;
    return (die_forecast){compiled,        largest,         !size || is_fixed(size),
                          plain,           plain,           size ? 2 : 2 * form.outcomes,
                          smallest.lowest, largest.highest, price};
}

/* The most positions on the die that can match. */
static double most_matching(const die_forecast *self, const dice_clause *clause) {
    const dice_node *operand = &self->compiled->tree->nodes[clause->operand];
    const dice_die *die = &self->largest;
    bool by_order = clause->test != DICE_EQUAL && clause->test != DICE_UNEQUAL;
    if (!by_order && !is_fixed(operand)) {
        return clause->test == DICE_EQUAL && !die->listed ? 1 : die->count;
    }
    double most = fmax(dice_die_matching(die, clause->test, operand->low),
                       dice_die_matching(die, clause->test, operand->high));
    return self->fixed ? most : fmax(most, 1);
}

static void forecast_reroll(die_forecast *self, const dice_clause *clause, double matching) {
    const dice_node *nodes = self->compiled->tree->nodes;
    forecast *die = &self->die;
    bool known = self->fixed && is_fixed(&nodes[clause->operand]);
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

/* The sums of `rolls` matching rolls. Where they clamp both ways, their order matters. */
static shape chains_of(shape going, double rolls, bool clamps) {
    shape live = {multisets(going.outcomes, rolls), rolls * going.width, going.stride,
                  rolls * going.bits};
    if (clamps && going.outcomes > 1) {
        live.stride = 1;
        live.width = fmin(live.width, UINT32_MAX);
        live.outcomes = ldexp(1, (int)fmin(ceil(rolls * bits_of(going.outcomes)), 32));
    }
    live.outcomes = fmin(live.outcomes, shape_cells(live));
    return live;
}

static cost sum_cost(shape left, shape right) {
    return odds_combine_cost(DICE_ADD, left, right, odds_combine_shape(DICE_ADD, left, right));
}

static void forecast_explosion(die_forecast *self, const dice_clause *clause, double matching) {
    double limit = self->compiled->tree->nodes[clause->limit].high;
    shape plain = self->plain.form;
    shape first = self->die.form;
    bool one_run = !self->largest.listed && clause->test != DICE_UNEQUAL;
    shape going = {fmin(matching, plain.outcomes), one_run ? matching - 1 : plain.width,
                   matching > 1 ? plain.stride : 0, bits_of(matching)};

    self->lowest += limit * fmin(self->lowest, 0);
    self->highest += limit * fmax(self->highest, 0);
    bool clamps = self->lowest < INT32_MIN || self->highest > INT32_MAX;
    self->lowest = fmax(self->lowest, INT32_MIN);
    self->highest = fmin(self->highest, INT32_MAX);
    shape longest = chains_of(going, limit, clamps);
    double chains = clamps ? (limit + 1) * longest.outcomes : multisets(going.outcomes + 1, limit);
    shape die = {chains * plain.outcomes, self->highest - self->lowest,
                 clamps ? 1
                        : common_stride(plain.stride, (uint64_t)fabs((double)self->largest.lowest)),
                 first.bits + limit * plain.bits};
    die.outcomes = fmin(die.outcomes, shape_cells(die));

    cost price = ledger_cost(die);
    double turn_bytes = 0;
    int samples = (int)fmin(limit, 4);
    for (int i = 1; i <= samples; i++) {
        double rolls = ceil(limit * (i - 0.3) / samples);
        shape live = chains_of(going, i == samples ? limit : rolls, clamps);
        live.bits += first.bits - going.bits;
        shape ended = odds_combine_shape(DICE_ADD, live, plain);
        cost ending = sum_cost(live, plain);
        cost going_on = sum_cost(live, going);
        double scaling = steps_to_multiply(ended.bits, (limit - rolls + 1) * plain.bits);
        price.steps += limit / samples *
                       (200 + ending.steps + going_on.steps + steps_to_multiply(die.bits, 0) +
                        ended.outcomes * (scaling + ledger_steps_to_find(die)));
        turn_bytes = shape_bytes(live) + fmax(ending.bytes, going_on.bytes);
    }
    self->price.steps += price.steps + first.outcomes * (100 + 2 * steps_to_store(first.bits));
    self->price.bytes += price.bytes + turn_bytes + 3 * shape_bytes(plain) + 2 * shape_bytes(first);
    self->edges = matching > 1 ? INFINITY : (limit + 1) * (self->edges + 2);
    self->die.form = die;
    self->die.fewest = 1;
    self->die.common_bits += limit * self->plain.common_bits;
}

static die_forecast forecast_die(const program *compiled, const dice_pool *pool) {
    const dice_tree *tree = compiled->tree;
    die_forecast self = forecast_plain_die(compiled, pool);
    bool changed = false;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + i];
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

/* Sets the most dice that can be kept and dropped, and gives the fewest that can be kept. */
static double forecast_window(const dice_tree *tree, const dice_pool *pool, pool_size *size) {
    double fewest = fmax(tree->nodes[pool->count].low, 0);
    size->kept = size->dice = fmax(tree->nodes[pool->count].high, 0);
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

static forecast forecast_pool(const program *compiled, const dice_node *node, cost *price) {
    const dice_tree *tree = compiled->tree;
    const dice_pool *pool = &tree->pools[node->pool];
    double reading = 10.0 * (pool->face_count + 2) * (pool->clause_count + 1);
    pool_size size = {0};
    double fewest_kept = forecast_window(tree, pool, &size);
    if (size.kept == 0 || is_fixed(node)) {
        *price = (cost){reading, shape_bytes(SHAPE_OF_CONSTANT)};
        return (forecast){.form = SHAPE_OF_CONSTANT, .fewest = 1, .lowest_terms = true};
    }
    die_forecast one = forecast_die(compiled, pool);
    size.die = one.die.form;
    size.edges = one.edges;
    size.order_matters = size.kept * one.lowest < INT32_MIN && one.highest > 0;
    bool counts = pool->clause_count > 0 &&
                  tree->clauses[pool->first_clause + pool->clause_count - 1].kind == DICE_COUNT;
    bool clamps = node->low == INT32_MIN || node->high == INT32_MAX;

    cost sum = counts ? pool_count_cost(&size) : pool_sum_cost(&size);
    *price = (cost){reading + one.price.steps + sum.steps,
                    fmax(one.price.bytes, shape_bytes(one.die.form) + sum.bytes)};
    return (forecast){
        .form = pool_size_result(&size),
        .fewest = counts || clamps ? 1 : fewest_kept * (one.die.fewest - 1) + 1,
        .base_level = one.die.base_level,
        .common_bits = size.dice * one.die.common_bits,
        /* By Gauss's lemma, a product of polynomials in lowest terms is in lowest terms. */
        .lowest_terms = !clamps && size.dropped_low + size.dropped_high == 0,
    };
}

forecast forecast_roll(const program *compiled, const dice_node *node, cost *price) {
    return (node->op == DICE_RANGE ? forecast_range : forecast_pool)(compiled, node, price);
}

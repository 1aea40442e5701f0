/* There are no more states than the product of what each number in a key can be; nor more than the
 * ways to deal the dice to the faces so far. The first bound is the lower for many dice, and the
 * second for many readers. */
#include <assert.h>

#include "exact/plan/forecast.h"

#include "exact/joint/steps.h"
#include "exact/odds/accumulator.h"
#include "exact/plan/die_forecast.h"
#include "language/arithmetic.h"
#include "language/bounds.h"

/* The deal is costed at so many points, each standing for the faces before it. */
enum { POINTS = 8 };

/* What some stocks add to the two bounds. */
typedef struct stock_bounds {
    double left;    /* the ways for their dice to be left */
    double choices; /* for one face, in an average state */
} stock_bounds;

typedef struct outlook {
    const schedule *compiled;
    const joint_layout *layout;
    bool merges;
    double faces;
    double points[POINTS + 1]; /* faces passed at each */
    double deals[POINTS + 1];  /* the ways to deal the dice to those */
    stock_bounds lasting;
    stock_bounds early; /* of dice that are used up within `early_faces` */
    double early_faces;
    double starts;  /* states before the first face */
    double fields;  /* the ways for the rest of a key to be */
    double results; /* and for what is wanted of it */
    double links;
    double width;
    double steps_per_move;
    double face_bits;
    forecast ahead;
    cost price;
} outlook;

static void multiply(double *product, double factor) {
    *product = fmin(*product * factor, BEYOND_REACH);
}

static const dice_tree *tree_of(const outlook *self) {
    return self->compiled->tree;
}

/* The last face of a stock takes all that is left, and so is no choice. */
static void add_stock(outlook *self, stock_bounds *bounds, double dice, double faces) {
    multiply(&bounds->left, dice + 1);
    multiply(&bounds->choices, faces > 1 ? dice / 2 + 1 : 1);
    for (int i = 0; i <= POINTS; i++) {
        double ways = multisets(fmin(self->points[i] + 1, faces), dice);
        multiply(&self->deals[i], ways < UINT32_MAX ? ways : BEYOND_REACH);
    }
    self->width++;
}

static void add_weights(outlook *self, const forecast *die, double dice) {
    self->ahead.form.bits += dice * die->form.bits;
    self->ahead.common_bits += dice * die->common_bits;
    self->face_bits = fmax(self->face_bits, die->form.bits);
    depend_on(&self->ahead, die->base_level);
    self->price.bytes += shape_bytes(die->form);
    self->price.steps +=
        odds_reduce_steps(die->form) + die->form.outcomes * 3 * steps_to_store(die->form.bits);
}

/* How many runs the tests of values can cut those from `low` to `high` into. */
static double count_classes(const outlook *self, int64_t low, int64_t high) {
    const dice_tree *tree = tree_of(self);
    double classes = 1;
    for (const joint_lot *lot = self->layout->lots; lot < self->layout->lots + self->layout->count;
         lot++) {
        for (uint32_t i = 0; lot->pool && i < lot->pool->clause_count; i++) {
            const dice_clause *clause = &dice_pool_clauses(tree, lot->pool)[i];
            const dice_node *operand = &tree->nodes[clause->operand];
            bool cuts_below = clause->test != DICE_AT_MOST && clause->test != DICE_GREATER;
            bool cuts_above = clause->test != DICE_AT_LEAST && clause->test != DICE_LESS;
            if (clause->kind == DICE_KEEP_VALUES || clause->kind == DICE_COUNT) {
                classes += cuts_below && operand->high > low && operand->low <= high;
                classes += cuts_above && operand->high >= low && operand->low < high;
            }
        }
    }
    return classes;
}

static uint32_t count_stocked(const joint_layout *layout) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        count += layout->lots[i].kind < LOT_PARTS;
    }
    return count;
}

/* Whether the faces that explode are the first of the deal, and no other dice have them. */
static bool explodes_early(const outlook *self, const dice_pool *pool, const die_forecast *one,
                           const dice_clause *clause) {
    const dice_node *operand = &tree_of(self)->nodes[clause->operand];
    bool is_highest = clause->test == DICE_EQUAL && one->fixed && dice_is_fixed(operand) &&
                      operand->low == one->largest.highest;
    bool is_limited = clause != dice_pool_last_clause(tree_of(self), pool) &&
                      dice_clause_acts_on_each(clause + 1);
    return self->layout->descends && count_stocked(self->layout) == 1 && !is_limited &&
           (is_highest || clause->test == DICE_GREATER || clause->test == DICE_AT_LEAST);
}

static void add_chains(outlook *self, const dice_pool *pool, const die_forecast *one, double dice) {
    const dice_clause *clause = dice_pool_separate_explosion(tree_of(self), pool);
    double limit = fmax(dice_clause_most_times(tree_of(self), clause), 0);
    double faces = one->plain.form.outcomes;
    double going = fmin(most_matching(one, clause), faces);
    bool was_rerolled = dice_pool_clauses(tree_of(self), pool)->kind == DICE_REROLL;
    stock_bounds *bounds = explodes_early(self, pool, one, clause) ? &self->early : &self->lasting;
    if (bounds == &self->early && self->merges) {
        int64_t least =
            (int64_t)tree_of(self)->nodes[clause->operand].low + (clause->test == DICE_GREATER);
        going = fmin(going, count_classes(self, least, one->largest.highest));
    }
    self->early_faces = bounds == &self->early ? going : 0;
    add_stock(self, bounds, dice * (limit + !was_rerolled), going);
    add_stock(self, &self->lasting, dice, faces);
    if (was_rerolled) {
        add_stock(self, bounds, dice, going);
        add_stock(self, &self->lasting, dice, faces);
    }
    double shares = (dice + 1) * (dice + 2) / 2 * (dice * limit / 3 + 1);
    double bits = dice * one->die.form.bits;
    multiply(&self->starts, was_rerolled ? shares : (dice + 1) * (dice * limit / 2 + 1));
    self->price.steps += shares * (60 + 2 * steps_to_multiply(bits / 2, bits / 2));
    self->price.bytes += 3 * (dice * limit + 1) * bytes_to_store(bits);
}

static void add_deck(outlook *self, const dice_pool *pool) {
    const dice_tree *tree = tree_of(self);
    double cards = 0;
    uint32_t level = level_of(self->compiled, pool->count);
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        uint32_t copies = dice_pool_entries(tree, pool)[i].node;
        cards += fmax(tree->nodes[copies].high, 0);
        level = level_of(self->compiled, copies) > level ? level_of(self->compiled, copies) : level;
    }
    double bits = fmin(cards, pool->initial.most * bits_of(cards + 1));
    forecast hand = {{pool->entry_count, .bits = bits},
                     .base_level = level,
                     .common_bits = level ? 1.5 * cards : bits};
    add_weights(self, &hand, 1);
    add_stock(self, &self->lasting, pool->initial.most, pool->entry_count);
}

static void add_stocks(outlook *self, const joint_lot *lot, const forecast *inputs) {
    const dice_pool *pool = lot->pool;
    assert(pool || (lot->kind != LOT_DRAWN && lot->kind != LOT_ROLLED));
    double dice =
        pool && pool->count != DICE_NONE ? fmax(tree_of(self)->nodes[pool->count].high, 0) : 1;
    if (lot->kind == LOT_VALUES) {
        add_weights(self, &inputs[lot->from], dice);
        add_stock(self, &self->lasting, dice, inputs[lot->from].form.outcomes);
    } else if (lot->kind == LOT_DRAWN) {
        add_deck(self, pool);
    } else if (lot->kind == LOT_ROLLED) {
        die_forecast one = forecast_die(self->compiled, pool);
        self->price.steps += one.price.steps;
        self->price.bytes += one.price.bytes;
        add_weights(self, &one.die, dice);
        if (dice_pool_separate_explosion(tree_of(self), pool)) {
            add_chains(self, pool, &one, dice);
        } else {
            add_stock(self, &self->lasting, dice, one.die.form.outcomes);
        }
    }
}

static double values_in(dice_extent dice) {
    return (double)dice.high - dice.low + 1;
}

/* The ways for the number that is read to be, on the way and at the end. */
static void add_reader(outlook *self, const joint_lot *lot, double kinds) {
    const dice_node *node = &tree_of(self)->nodes[lot->node];
    const dice_clause *reader = dice_pool_reader(tree_of(self), lot->pool);
    dice_extent dice = lot->pool->final;
    double values = node->high + 1.0;
    if (!reader) {
        double width = dice.most * (values_in(dice) - 1) + 1;
        double whole = dice.most * (fmax(dice.high, 0) - fmin(dice.low, 0)) + 1;
        values = fmin(lot->ends_unsized ? whole : width, multisets(kinds + 1, dice.most));
    }
    if (reader && reader->kind == DICE_COUNT_PAIRS) { /* a lead that the dice left may not tell */
        const joint_lot *rival = &self->layout->lots[joint_lot_of(self->layout, reader->operand)];
        double leads = 1.0 + dice.most + dice_node_pool(tree_of(self), rival->node)->final.most;
        multiply(&self->fields, lot->ends_unsized || rival->ends_unsized ? leads : 1);
        self->steps_per_move += 10;
        self->width++;
    }
    bool has_run = reader && reader->kind == DICE_LONGEST_RUN;
    multiply(&self->fields, has_run ? values * (values + 1) / 2 : values);
    multiply(&self->results, fmin((double)node->high - node->low + 1 + 2 * lot->may_overflow,
                                  multisets(kinds + 1, dice.most)));
    self->width += 1 + has_run + lot->may_overflow;
}

static void add_fields(outlook *self, const joint_lot *lot, double all_faces) {
    dice_extent dice = lot->pool->initial;
    bool is_unsized = lot->starts_unsized;
    self->price.steps += dice.most == INT32_MAX ? BEYOND_REACH : 0; /* a count would overflow */
    for (uint32_t i = 0; i < lot->pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree_of(self), lot->pool)[i];
        if (dice_clause_selects(clause) && is_unsized) {
            bool guesses = !joint_meets_first(clause, self->layout->descends);
            double amount = fmax(tree_of(self)->nodes[clause->operand].high, 0);
            multiply(&self->fields, (guesses ? dice.most : fmin(dice.most, amount)) + 1);
            multiply(&self->starts, guesses ? dice.most + 1.0 : 1);
        }
        self->width += dice_clause_selects(clause);
        is_unsized |= dice_clause_filters(clause);
        dice = dice_extent_after(tree_of(self), dice, clause);
    }
    self->steps_per_move += 3.0 * lot->pool->clause_count;
    double kinds = fmin(all_faces, values_in(dice));
    if (lot->is_read) {
        add_reader(self, lot, kinds);
    }
    if (lot->is_listed) {
        double lists = multisets(kinds + 1, dice.most);
        multiply(&self->fields, lists);
        multiply(&self->results, lists);
        self->links += lists;
        self->width++;
    }
}

/* How many different faces the stocks can have between them. */
static double count_faces(const outlook *self, const forecast *inputs) {
    const dice_tree *tree = tree_of(self);
    dice_extent all = {INT32_MAX, INT32_MIN};
    double faces = 0;
    for (uint32_t i = 0; i < self->layout->count; i++) {
        const joint_lot *lot = &self->layout->lots[i];
        const dice_node *node = &tree->nodes[lot->node];
        assert(lot->pool || lot->kind != LOT_DRAWN);
        dice_extent dice = lot->pool                 ? lot->pool->initial
                           : lot->kind == LOT_LISTED ? dice_node_pool(tree, lot->node)->final
                                                     : (dice_extent){node->low, node->high};
        all = dice_extent_join(all, dice);
        if (lot->kind == LOT_ROLLED) {
            die_forecast one = forecast_die(self->compiled, lot->pool);
            faces +=
                (dice_pool_separate_explosion(tree, lot->pool) ? one.plain : one.die).form.outcomes;
        } else if (lot->kind == LOT_VALUES) {
            faces += inputs[lot->from].form.outcomes;
        } else if (lot->kind < LOT_PARTS) {
            faces +=
                lot->kind == LOT_DRAWN ? lot->pool->entry_count : fmin(dice.most, values_in(dice));
        }
    }
    return fmin(faces, values_in(all));
}

/* Adds the cost of `faces` faces, with so many states and moves at the most for each. */
static void add_faces(outlook *self, double faces, double count, double moves, double *peak) {
    double bits = self->ahead.form.bits;
    double move = self->steps_per_move + states_steps_to_find(count, self->width, bits) +
                  3 * steps_to_multiply(bits / 2, 0) +
                  steps_to_multiply(bits / 2, self->face_bits) / 2;
    if (self->links > 0) {
        move += states_steps_to_find(fmin(self->links, moves), LINK_WIDTH, 0);
    }
    self->price.steps += faces * (100 + moves * move + count * (20 + steps_to_store(bits) / 2));
    *peak = fmax(*peak, count);
}

/* The first of these faces starts from few states, and the last leaves the early dice no choice. */
static void add_early_faces(outlook *self, double keys, double *peak) {
    double most = fmin(keys * self->early.left, self->starts * self->deals[POINTS]);
    double others = self->merges ? self->lasting.choices : 1;
    double moves = self->starts * self->early.choices * others;
    add_faces(self, 1, fmin(most, moves), moves, peak);
    if (self->early_faces > 2) {
        moves = fmin(most * self->early.choices * others, self->starts * self->deals[POINTS]);
        add_faces(self, self->early_faces - 2, most, moves, peak);
    }
    if (self->early_faces > 1) {
        add_faces(self, 1, fmin(keys, moves * others), fmin(most, moves) * others, peak);
    }
}

static void add_deal(outlook *self, double *peak) {
    double keys = self->lasting.left * self->fields;
    if (self->early_faces > 0) {
        add_early_faces(self, keys, peak);
    }
    for (int i = 1; i <= POINTS; i++) {
        double deals = self->starts * self->deals[i];
        add_faces(self, self->points[i] - self->points[i - 1], fmin(keys, deals),
                  fmin(keys * self->lasting.choices, deals), peak);
    }
}

forecast forecast_joint(const schedule *compiled, const joint_layout *layout,
                        const forecast *inputs, cost *price) {
    outlook self = {compiled,
                    layout,
                    joint_merges_faces(compiled->tree, layout),
                    .lasting = {1, 1},
                    .early = {1, 1},
                    .starts = 1,
                    .fields = 1,
                    .results = 1,
                    .steps_per_move = 15 + 6.0 * layout->count,
                    .ahead = {.fewest = 1},
                    .price = {1500, 4096}};
    double all_faces = count_faces(&self, inputs);
    self.faces =
        self.merges ? fmin(all_faces, count_classes(&self, INT32_MIN, INT32_MAX)) : all_faces;
    for (int i = 0; i <= POINTS; i++) {
        self.points[i] = ceil(self.faces * i / POINTS);
        self.deals[i] = 1;
    }
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        add_stocks(&self, lot, inputs);
        if (lot->pool) {
            add_fields(&self, lot, all_faces);
        }
    }
    double peak = self.starts;
    add_deal(&self, &peak);
    double deals = self.starts * self.deals[POINTS];
    shape *form = &self.ahead.form;
    *form = (shape){fmin(fmin(self.results, deals), UINT32_MAX), UINT32_MAX, 1, form->bits};
    *price = accumulator_cost(*form);
    joint_assumptions assumed = joint_assumptions_of(compiled->tree, layout);
    double repeats = (double)assumed.high - assumed.low + 1;
    price->steps += repeats * (self.price.steps + all_faces * self.steps_per_move +
                               self.starts * self.width * (60 + steps_to_store(form->bits))) +
                    form->outcomes * states_steps_to_find(form->outcomes, self.width, form->bits);
    price->bytes += self.price.bytes + 2 * states_bytes(peak, self.width, form->bits);
    self.ahead.extra_bytes =
        states_bytes(form->outcomes, self.width, form->bits) +
        states_bytes(fmin(self.links, repeats * self.faces * deals * layout->count), LINK_WIDTH, 0);
    price->bytes += self.ahead.extra_bytes;
    return self.ahead;
}

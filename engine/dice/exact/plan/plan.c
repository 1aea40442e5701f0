#include "exact/plan/plan.h"

#include <stdlib.h>

#include "exact/odds/combine.h"
#include "exact/odds/distribution.h"
#include "exact/odds/mixture.h"
#include "exact/plan/forecast.h"
#include "language/arithmetic.h"

/* Visiting a task, and making and freeing its result. */
static const double steps_per_task = 60;

/* FLINT's first block of numbers, and the like. */
static const cost fixed_cost = {.steps = 2000, .bytes = 1 << 19};

typedef struct planner {
    schedule *compiled;
    forecast *ahead; /* by task */
    double *peaks;   /* by task: its bytes while it is built, not counting results that are kept */
    double *runs;    /* by level: how often a task is built, of those now being planned */
    double *cases;   /* by depth, likewise */
    double steps;
    double kept_bytes;
} planner;

static double magnitude(const task *at) {
    return fmax(fabs((double)at->low), fabs((double)at->high));
}

/* Multiplying or dividing `form` by something that has one value in each case. */
static shape scaled(shape form, dice_op op, const task *by) {
    if (op == DICE_MULTIPLY) {
        form.width *= magnitude(by);
        if (by->low == by->high && form.width <= UINT32_MAX) {
            form.stride *= (uint64_t)magnitude(by);
        }
    } else {
        form.width = floor(form.width / fmax(1, fmax(by->low, -(double)by->high))) + 1;
        form.stride = 1;
    }
    return form;
}

static forecast forecast_binary(const planner *self, const task *at, cost *price) {
    const task *tasks = self->compiled->tasks;
    const forecast *left = &self->ahead[at->left];
    const forecast *right = &self->ahead[at->right];
    bool scales = at->op == DICE_MULTIPLY || dice_is_division(at->op);
    bool true_sum = (at->op == DICE_ADD || at->op == DICE_SUBTRACT) && !at->may_fault;

    shape form = odds_combine_shape(at->op, left->form, right->form);
    if (scales && right->form.outcomes == 1) {
        form = scaled(left->form, at->op, &tasks[at->right]);
    } else if (at->op == DICE_MULTIPLY && left->form.outcomes == 1) {
        form = scaled(right->form, at->op, &tasks[at->left]);
    }
    double bits = form.bits;
    form = shape_within(form, at->low, at->high);
    *price = odds_combine_cost(at->op, left->form, right->form,
                               (shape){form.outcomes, form.width, form.stride, bits});
    price->steps += at->may_fault ? 100 * right->form.outcomes : 0;
    price->steps += 4 * (left->form.outcomes + right->form.outcomes) +
                    steps_to_multiply(left->form.bits, right->form.bits);
    return (forecast){
        .form = form,
        .fewest = true_sum ? left->fewest + right->fewest - 1 : 1,
        .base_level = left->base_level > right->base_level ? left->base_level : right->base_level,
        .common_bits = left->common_bits + right->common_bits,
        .lowest_terms = true_sum && left->lowest_terms && right->lowest_terms,
    };
}

static forecast forecast_unary(const planner *self, const task *at, cost *price) {
    forecast ahead = self->ahead[at->left];
    *price = (cost){ahead.form.outcomes * (10 + steps_to_store(ahead.form.bits)),
                    1.5 * shape_bytes(ahead.form)};
    if (at->op == DICE_ABS) {
        *price = accumulator_cost(ahead.form);
        price->steps += ahead.form.outcomes * accumulator_steps_to_find(ahead.form);
        ahead.form.stride = 1;
        ahead.lowest_terms = false;
    }
    ahead.form = shape_within(ahead.form, at->low, at->high);
    ahead.fewest = at->may_fault || at->op == DICE_ABS ? 1 : ahead.fewest;
    return ahead;
}

/* The rolls that `given` rejects are one more outcome, so that the others keep their weights. */
static shape narrowed(shape form, const task *at) {
    if (!at->is_partial) {
        return shape_within(form, at->low, at->high);
    }
    double outcomes = fmin(form.outcomes, (double)at->high - at->low + 1);
    return (shape){fmax(outcomes, 2), UINT32_MAX, 1, form.bits};
}

/* `if` and `given`. */
static forecast forecast_condition(const planner *self, const task *at, cost *price) {
    forecast ahead = {.form = {0, UINT32_MAX, 1}, .fewest = 1};
    shape largest = SHAPE_OF_CONSTANT;
    for (uint32_t i = 0; i < at->input_count; i++) {
        const forecast *input = &self->ahead[at->inputs[i]];
        bool is_test = i == (at->kind == TASK_GIVEN);
        ahead.form.outcomes += is_test ? 0 : input->form.outcomes;
        ahead.form.bits += input->form.bits;
        ahead.common_bits += input->common_bits;
        depend_on(&ahead, input->base_level);
        largest.outcomes = fmax(largest.outcomes, input->form.outcomes);
        largest.bits = fmax(largest.bits, input->form.bits);
    }
    *price = mixture_cost((shape){2, .bits = largest.bits}, largest, ahead.form);
    ahead.form = narrowed(ahead.form, at);
    return ahead;
}

static forecast forecast_cases(const planner *self, const task *at, cost *price) {
    const forecast *source = &self->ahead[at->left];
    const forecast *body = &self->ahead[at->right];
    double cases = source->form.outcomes;
    forecast ahead = {
        .form = {cases * body->form.outcomes, UINT32_MAX, 1, source->form.bits + body->form.bits},
        .fewest = body->fewest,
        .base_level = source->base_level > body->base_level ? source->base_level : body->base_level,
        .common_bits = source->common_bits + body->common_bits,
    };
    if (body->base_level >= at->depth) {
        ahead.form.bits = source->form.bits + fmin(body->common_bits, cases * body->form.bits);
        ahead.base_level = at->level;
    }
    if (cases == 1) {
        ahead.form.width = body->form.width;
        ahead.form.stride = body->form.stride;
    }
    double bits = ahead.form.bits;
    ahead.form = narrowed(ahead.form, at);
    *price = mixture_cost(source->form, body->form, (shape){ahead.form.outcomes, .bits = bits});
    return ahead;
}

static forecast forecast_task(const planner *self, const task *at, cost *price) {
    forecast ahead = {.form = SHAPE_OF_CONSTANT, .fewest = 1, .lowest_terms = true};
    const dice_tree *tree = self->compiled->tree;
    const forecast *input = at->input_count > 0 ? &self->ahead[at->inputs[0]] : NULL;
    switch (at->kind) {
    case TASK_SLOT:
        *price = (cost){0, shape_bytes(ahead.form)};
        return ahead;
    case TASK_LIST: {
        const dice_pool *pool = dice_node_pool(tree, at->node);
        double sets = fmin(pool->initial.most, (double)pool->initial.high - pool->initial.low + 1);
        *price = (cost){3 * sets * (pool->clause_count + 2), shape_bytes(ahead.form) + 48 * sets};
        return ahead;
    }
    case TASK_ROUND:
        *price =
            (cost){200.0 * (at->node + 1 - tree->nodes[at->node].first), shape_bytes(ahead.form)};
        return ahead;
    case TASK_ROLL:
    case TASK_JOINT:
    case TASK_TURNS:
        ahead =
            at->kind == TASK_ROLL
                ? forecast_roll(self->compiled, &tree->nodes[at->node], input, self->cases, price)
            : at->kind == TASK_JOINT ? forecast_joint(self->compiled, &at->lots, self->ahead, price)
                                     : forecast_turns(tree, &tree->nodes[at->node], input, price);
        ahead.form = shape_within(ahead.form, at->low, at->high);
        return ahead;
    case TASK_IF:
    case TASK_GIVEN:
        return forecast_condition(self, at, price);
    case TASK_UNARY:
        return forecast_unary(self, at, price);
    case TASK_BINARY:
        return forecast_binary(self, at, price);
    default:
        return forecast_cases(self, at, price);
    }
}

static double result_bytes(const planner *self, uint32_t index) {
    return shape_bytes(self->ahead[index].form) + self->ahead[index].extra_bytes;
}

static double held_bytes(const planner *self, uint32_t index) {
    return self->compiled->tasks[index].kept ? 0 : result_bytes(self, index);
}

/* Plans one task whose operands are planned. It is not part of plan_task(), which recurses. */
__attribute__((noinline)) static void plan_own_work(planner *self, uint32_t index) {
    task *at = &self->compiled->tasks[index];
    forecast *ahead = &self->ahead[index];
    cost price;
    *ahead = forecast_task(self, at, &price);
    ahead->form.bits = fmin(ahead->form.bits, BEYOND_REACH);
    ahead->common_bits = fmin(ahead->common_bits, BEYOND_REACH);
    at->room = price.bytes;
    self->steps += self->runs[at->level] * (steps_per_task + price.steps);
    self->kept_bytes += at->kept ? result_bytes(self, index) : 0;

    double peak = price.bytes;
    if (at->kind == TASK_BINARY) {
        peak = fmax(peak + held_bytes(self, at->right), self->peaks[at->right]);
    } else if (at->kind == TASK_CASES) {
        peak += self->peaks[at->right];
    }
    if (task_has_left(at)) {
        peak = fmax(peak + held_bytes(self, at->left), self->peaks[at->left]);
    }
    for (uint32_t i = at->input_count; i-- > 0;) {
        peak = fmax(peak + held_bytes(self, at->inputs[i]), self->peaks[at->inputs[i]]);
    }
    self->peaks[index] = peak;
}

static void plan_task(planner *self, uint32_t index) {
    const task *at = &self->compiled->tasks[index];
    if (task_has_left(at)) {
        plan_task(self, at->left);
    }
    if (at->kind == TASK_CASES) {
        self->cases[at->depth] = self->ahead[at->left].form.outcomes;
        self->runs[at->depth] = fmin(self->runs[at->level] * self->cases[at->depth], BEYOND_REACH);
    }
    if (at->kind == TASK_BINARY || at->kind == TASK_CASES) {
        plan_task(self, at->right);
    }
    for (uint32_t i = 0; i < at->input_count; i++) {
        plan_task(self, at->inputs[i]);
    }
    plan_own_work(self, index);
}

bool schedule_plan(schedule *compiled, bool weights, exact_plan *plan) {
    planner self = {compiled, calloc(compiled->task_count, sizeof(forecast)),
                    calloc(compiled->task_count, sizeof(double)),
                    calloc(compiled->task_count, sizeof(double)),
                    calloc(compiled->task_count, sizeof(double))};
    bool has_room = self.ahead && self.peaks && self.runs && self.cases;
    if (has_room) {
        self.runs[0] = 1;
        plan_task(&self, compiled->task_count - 1);
        const forecast *root = &self.ahead[compiled->task_count - 1];
        shape form = root->form;
        cost finish = distribution_cost(form, weights);
        finish.steps += root->lowest_terms ? 0 : odds_reduce_steps(form);
        *plan = (exact_plan){
            .price = {fixed_cost.steps + self.steps + finish.steps,
                      fixed_cost.bytes +
                          fmax(self.kept_bytes + self.peaks[compiled->task_count - 1],
                               finish.bytes)},
            .fewest = root->fewest,
            .most = form.outcomes,
        };
    }
    free(self.ahead);
    free(self.peaks);
    free(self.runs);
    free(self.cases);
    return has_room;
}

#include "exact/build.h"

#include <string.h>

#include "common/array.h"
#include "common/heap.h"
#include "exact/joint/deal.h"
#include "exact/methods/conditions.h"
#include "exact/methods/pool.h"
#include "exact/odds/accumulator.h"
#include "exact/odds/combine.h"
#include "exact/odds/mixture.h"
#include "language/arithmetic.h"

typedef struct task_result {
    odds built;        /* or empty, with a total of 0 */
    joint_cases cases; /* of a joint */
    uint64_t of_case;  /* the case at the task's level that it was built for */
} task_result;

typedef struct builder {
    const schedule *compiled;
    meter *work;
    task_result *results; /* by task */
    int32_t *values;      /* by node: the slots, and copies of them where a roll reads one */
    dice_set_list *lists; /* by node: the dice of a listed pool */
    dice_set_list scratch;
    const odds **inputs; /* by task: where its result is */
    uint64_t *case_at;   /* by level: names the case in hand */
    uint64_t cases_begun;
} builder;

static const odds *build_task(builder *self, uint32_t index);

static void forget(task_result *result) {
    odds_clear(&result->built);
    if (result->cases.results.capacity > 0 || result->cases.links.capacity > 0) {
        joint_cases_clear(&result->cases);
    }
}

static void release(builder *self, uint32_t index) {
    const task *at = &self->compiled->tasks[index];
    if (!at->kept) {
        forget(&self->results[index]);
        if (heap_is_much(at->room)) { /* the plan lets later tasks use that memory */
            flint_cleanup();
            heap_trim();
        }
    }
}

/* Puts the value of each operand where the node looks for it. */
static void fetch_operands(builder *self, uint32_t node) {
    const dice_tree *tree = self->compiled->tree;
    for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        self->values[i] = self->values[schedule_slot_of(tree, i)];
    }
}

static int32_t read_list(builder *self, uint32_t node) {
    const dice_tree *tree = self->compiled->tree;
    const dice_pool *pool = dice_node_pool(tree, node);
    const dice_set_list *list = &self->lists[pool->named];
    dice_set_list *left = &self->scratch;
    if (list->count == 0) {
        return 0;
    }
    if (left->capacity < list->count) {
        left->capacity = list->capacity;
        left->sets = flint_realloc(left->sets, left->capacity * sizeof *left->sets);
    }
    memcpy(left->sets, list->sets, list->count * sizeof *left->sets);
    fetch_operands(self, node);
    size_t count = dice_sets_select(left->sets, list->count, tree, pool, self->values);
    return dice_sets_read(left->sets, count, tree, pool, self->values);
}

static int32_t value_of(builder *self, uint32_t index);

/* The one value of a task that is certain, with no odds made on the way. */
static int32_t calculate(builder *self, const task *at) {
    self->work->spent += 20;
    switch (at->kind) {
    case TASK_SLOT:
        return self->values[at->node];
    case TASK_LIST:
        return read_list(self, at->node);
    case TASK_NEGATE:
        return dice_negate(value_of(self, at->left));
    case TASK_IF:
        return value_of(self, at->inputs[value_of(self, at->inputs[0]) ? 1 : 2]);
    case TASK_CASES:
        self->values[at->node] = value_of(self, at->left);
        self->case_at[at->depth] = ++self->cases_begun;
        return value_of(self, at->right);
    default: {
        int32_t left = value_of(self, at->left);
        return dice_apply(at->op, left, value_of(self, at->right));
    }
    }
}

static int32_t value_of(builder *self, uint32_t index) {
    const task *at = &self->compiled->tasks[index];
    if (!at->kept || at->kind == TASK_SLOT) {
        return calculate(self, at);
    }
    const odds *kept = build_task(self, index);
    return kept ? odds_lowest(kept) : 0;
}

static odds build_roll(builder *self, uint32_t index, const odds *each) {
    const dice_tree *tree = self->compiled->tree;
    const dice_node *node = &tree->nodes[index];
    fetch_operands(self, index);
    if (node->op == DICE_POOL) {
        return odds_of_pool(tree, node, self->values, each, self->work);
    }
    if (node->op == DICE_TURNS) {
        return odds_of_turns(each, self->values[node->right], self->values[node->third],
                             self->work);
    }
    int32_t low = self->values[node->left];
    int32_t high = self->values[node->right];
    odds range = low <= high ? odds_uniform(low, high) : odds_constant(0);
    meter_spend(self->work, odds_uniform_cost((double)range.count).steps);
    return range;
}

static odds negated(const odds *operand) {
    accumulator sums = {0};
    for (size_t i = operand->count; i-- > 0;) {
        fmpz *weight = accumulator_at(&sums, dice_negate(operand->entries[i].value));
        fmpz_add(weight, weight, &operand->entries[i].weight);
    }
    odds result = accumulator_close(&sums);
    fmpz_set(&result.total, &operand->total);
    return result;
}

static odds build_joint(builder *self, const task *at, joint_cases *cases) {
    for (uint32_t i = 0; i < at->lots.count; i++) {
        if (at->lots.lots[i].pool) {
            fetch_operands(self, at->lots.lots[i].node);
        }
    }
    joint_setting setting = {self->compiled->tree, self->values, self->lists, self->inputs};
    return odds_of_joint(&at->lots, &setting, cases, self->work);
}

static odds build_from_inputs(builder *self, const task *at, joint_cases *cases) {
    const odds *inputs[3] = {NULL};
    for (uint32_t i = 0; i < at->input_count; i++) {
        const odds *input = build_task(self, at->inputs[i]);
        if (!input) {
            return (odds){0};
        }
        inputs[i % COUNT_OF(inputs)] = input; /* only a joint has more, and it finds its own */
    }
    self->work->room = at->room;
    odds result = at->kind == TASK_JOINT   ? build_joint(self, at, cases)
                  : at->kind == TASK_IF    ? odds_of_if(inputs[0], inputs[1], inputs[2], self->work)
                  : at->kind == TASK_GIVEN ? odds_given(inputs[0], inputs[1])
                                           : build_roll(self, at->node, inputs[0]);
    for (uint32_t i = 0; i < at->input_count; i++) {
        release(self, at->inputs[i]);
    }
    return result;
}

static void enter_case(builder *self, const task *at, int32_t outcome) {
    const joint_layout *lots = &self->compiled->tasks[at->left].lots;
    if (lots->is_named) {
        joint_cases_load(&self->results[at->left].cases, lots, (size_t)outcome, self->values,
                         self->lists);
    } else {
        self->values[at->node] = outcome;
    }
    self->case_at[at->depth] = ++self->cases_begun;
}

static odds build_certain_cases(builder *self, const task *at, const odds *source) {
    accumulator sums = {0};
    for (size_t i = 0; i < source->count && meter_spend(self->work, 30); i++) {
        enter_case(self, at, source->entries[i].value);
        fmpz *weight = accumulator_at(&sums, value_of(self, at->right));
        fmpz_add(weight, weight, &source->entries[i].weight);
    }
    odds result = accumulator_close(&sums);
    fmpz_set(&result.total, &source->total);
    return result;
}

static odds build_cases(builder *self, const task *at, const odds *source) {
    if (self->compiled->tasks[at->right].is_certain) {
        return build_certain_cases(self, at, source);
    }
    mixture blend = mixture_open();
    for (size_t i = 0; i < source->count; i++) {
        enter_case(self, at, source->entries[i].value);
        const odds *body = build_task(self, at->right);
        if (!body) {
            break;
        }
        mixture_add(&blend, body, &source->entries[i].weight, self->work);
        release(self, at->right);
    }
    return mixture_close(&blend);
}

static odds build_operation(builder *self, const task *at, const odds *left) {
    if (at->kind != TASK_BINARY) {
        return at->kind == TASK_NEGATE ? negated(left) : build_cases(self, at, left);
    }
    const odds *right = build_task(self, at->right);
    if (!right) {
        return (odds){0};
    }
    self->work->room = at->room;
    odds result = left->count == 1 && right->count == 1
                      ? odds_constant(dice_apply(at->op, odds_lowest(left), odds_lowest(right)))
                      : odds_combine(at->op, left, right, self->work);
    release(self, at->right);
    return result;
}

/* NULL if the work has stopped. Otherwise release() the task after using its result. */
static const odds *build_task(builder *self, uint32_t index) {
    const task *at = &self->compiled->tasks[index];
    task_result *result = &self->results[index];
    if (!meter_spend(self->work, 40)) {
        return NULL;
    }
    if (!fmpz_is_zero(&result->built.total) && result->of_case == self->case_at[at->level]) {
        return &result->built;
    }
    forget(result);
    result->of_case = self->case_at[at->level];
    if (at->is_certain) {
        result->built = odds_constant(calculate(self, at));
    } else if (!task_has_left(at)) {
        result->built = build_from_inputs(self, at, &result->cases);
    } else {
        const odds *left = build_task(self, at->left);
        if (left) {
            result->built = build_operation(self, at, left);
            release(self, at->left);
        }
    }
    if (result->built.count == 1 &&
        !at->is_partial) { /* the plan counts on a certainty weighing 1 */
        fmpz_one(&result->built.entries[0].weight);
        fmpz_one(&result->built.total);
    }
    return meter_running(self->work) ? &result->built : NULL;
}

odds schedule_build(const schedule *compiled, meter *work) {
    const dice_tree *tree = compiled->tree;
    builder self = {
        .compiled = compiled,
        .work = work,
        .results = flint_calloc(compiled->task_count, sizeof(task_result)),
        .values = flint_calloc(tree->node_count, sizeof(int32_t)),
        .lists = flint_calloc(tree->node_count, sizeof(dice_set_list)),
        .inputs = flint_calloc(compiled->task_count, sizeof(odds *)),
        .case_at = flint_calloc(compiled->task_count, sizeof(uint64_t)),
    };
    for (uint32_t i = 0; i < tree->node_count; i++) {
        self.values[i] = tree->nodes[i].low;
    }
    for (uint32_t i = 0; i < compiled->task_count; i++) {
        self.inputs[i] = &self.results[i].built;
    }
    uint32_t root = compiled->task_count - 1;
    build_task(&self, root);
    odds result = self.results[root].built;
    self.results[root].built = (odds){0};
    for (uint32_t i = 0; i <= root; i++) {
        forget(&self.results[i]);
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        flint_free(self.lists[i].sets);
    }
    flint_free(self.lists);
    flint_free(self.scratch.sets);
    flint_free(self.inputs);
    flint_free(self.results);
    flint_free(self.values);
    flint_free(self.case_at);
    return result;
}

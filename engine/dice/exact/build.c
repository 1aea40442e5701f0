#include "exact/build.h"

#include <string.h>

#include "common/heap.h"
#include "exact/joint/deal.h"
#include "exact/methods/conditions.h"
#include "exact/methods/pool.h"
#include "exact/odds/accumulator.h"
#include "exact/odds/combine.h"
#include "exact/odds/mixture.h"
#include "language/arithmetic.h"
#include "language/fraction.h"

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
    slot_lack *lacks;     /* by node */
    dice_set_list scratch;
    const odds **inputs; /* by task: where its result is */
    uint64_t *case_at;   /* by level: names the case in hand */
    uint64_t cases_begun;
    parlor_error caught; /* why a slot lacks all */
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

static bool check(builder *self, uint32_t node, parlor_status status) {
    return meter_check(self->work, (dice_fault){status, self->compiled->tree->nodes[node].span});
}

/* Stops the work if the slot lacks as much as `lack`. */
static void need_slot(builder *self, uint32_t slot, slot_lack lack) {
    if (self->lacks[slot] == LACKS_ALL && meter_running(self->work)) {
        *self->work->error = self->caught;
        self->work->status = self->caught.status;
    } else if (self->lacks[slot] >= lack) {
        check(self, slot, PARLOR_OVERFLOW);
    }
}

/* Puts the value of each operand where the node looks for it. */
static void fetch_operands(builder *self, uint32_t node) {
    const dice_tree *tree = self->compiled->tree;
    for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
        if (i != dice_repeated_body(tree, node)) {
            need_slot(self, schedule_slot_of(tree, i), LACKS_SUM);
        }
        self->values[i] = self->values[schedule_slot_of(tree, i)];
    }
}

static int32_t read_list(builder *self, uint32_t node) {
    const dice_tree *tree = self->compiled->tree;
    const dice_pool *pool = dice_node_pool(tree, node);
    const dice_set_list *list = &self->lists[pool->named];
    dice_set_list *left = &self->scratch;
    need_slot(self, pool->named, LACKS_ALL);
    fetch_operands(self, node);
    if (list->count == 0) {
        return 0;
    }
    if (left->capacity < list->count) {
        left->capacity = list->capacity;
        left->sets = flint_realloc(left->sets, left->capacity * sizeof *left->sets);
    }
    memcpy(left->sets, list->sets, list->count * sizeof *left->sets);
    left->count = list->count;
    dice_operands operands = {tree, self->values};
    dice_sets_select(left, pool, &operands);
    int64_t total = dice_sets_read(left, pool, &operands);
    check(self, node, dice_overflows(total) ? PARLOR_OVERFLOW : PARLOR_OK);
    return dice_clamp(total);
}

static int32_t round_fraction(builder *self, uint32_t node) {
    int32_t rounded = 0;
    fetch_operands(self, node);
    if (meter_spend(self->work, 500)) {
        meter_check(self->work, dice_round(self->compiled->tree, node, self->values, &rounded));
    }
    return rounded;
}

static int32_t value_of(builder *self, uint32_t index);

/* The one value of a task that is certain, with no odds made on the way. */
static int32_t calculate(builder *self, const task *at) {
    self->work->spent += 20;
    switch (at->kind) {
    case TASK_SLOT:
        need_slot(self, at->node, LACKS_SUM);
        return self->values[at->node];
    case TASK_LIST:
        return read_list(self, at->node);
    case TASK_ROUND:
        return round_fraction(self, at->node);
    case TASK_IF:
        return value_of(self, at->inputs[value_of(self, at->inputs[0]) ? 1 : 2]);
    case TASK_CASES:
        self->values[at->node] = value_of(self, at->left);
        self->case_at[at->depth] = ++self->cases_begun;
        return value_of(self, at->right);
    default: {
        int32_t left = value_of(self, at->left);
        int32_t right = at->kind == TASK_UNARY ? 0 : value_of(self, at->right);
        if (at->may_fault) {
            check(self, at->node, dice_check(at->op, left, right));
        }
        return dice_apply(at->op, left, right);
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

/* What is repeated no times is not evaluated, and so can have no fault. */
static bool repeats_body(const builder *self, uint32_t index) {
    const dice_tree *tree = self->compiled->tree;
    const dice_node *node = &tree->nodes[index];
    if (node->op == DICE_TURNS) {
        return self->values[node->right] > 0 && turns_limit(tree, node, self->values) > 0;
    }
    return self->values[tree->pools[node->pool].count] > 0;
}

static odds build_roll(builder *self, const task *at) {
    const dice_tree *tree = self->compiled->tree;
    const dice_node *node = &tree->nodes[at->node];
    fetch_operands(self, at->node);
    const odds *each = at->input_count > 0 && repeats_body(self, at->node)
                           ? build_task(self, at->inputs[0])
                           : NULL;
    if (!meter_running(self->work)) {
        return (odds){0};
    }
    self->work->room = at->room;
    if (node->op == DICE_POOL) {
        return odds_of_pool(tree, node, self->values, each, self->work);
    }
    if (node->op == DICE_TURNS) {
        return odds_of_turns(tree, node, self->values, each, self->work);
    }
    int32_t low = self->values[node->left];
    int32_t high = self->values[node->right];
    odds range = low <= high ? odds_uniform(low, high) : odds_constant(0);
    meter_spend(self->work, odds_uniform_cost((double)range.count).steps);
    return range;
}

static odds build_unary(builder *self, const task *at, const odds *operand) {
    if (at->may_fault) {
        check(self, at->node, dice_check(at->op, odds_lowest(operand), 0));
    }
    accumulator sums = {0};
    for (size_t i = operand->count; i-- > 0;) {
        fmpz *weight = accumulator_at(&sums, dice_apply(at->op, operand->entries[i].value, 0));
        fmpz_add(weight, weight, &operand->entries[i].weight);
    }
    odds result = accumulator_close(&sums);
    fmpz_set(&result.total, &operand->total);
    return result;
}

static odds build_joint(builder *self, const task *at, joint_cases *cases) {
    const joint_lot *end = at->lots.lots + at->lots.count;
    for (const joint_lot *lot = at->lots.lots; lot < end; lot++) {
        if (lot->pool) {
            fetch_operands(self, lot->node);
        }
        if (lot->kind == LOT_LISTED) {
            need_slot(self, lot->from, LACKS_ALL);
        }
        if (lot->kind == LOT_VALUES && (!lot->pool || repeats_body(self, lot->node))) {
            build_task(self, lot->from);
        }
    }
    self->work->room = at->room;
    joint_setting setting = {self->compiled->tree, self->values, self->lists, self->inputs};
    return meter_running(self->work) ? odds_of_joint(&at->lots, &setting, cases, self->work)
                                     : (odds){0};
}

/* `if` and `given`, each of which builds only what its test can lead to. */
static odds build_condition(builder *self, const task *at) {
    bool is_if = at->kind == TASK_IF;
    const odds *test = build_task(self, at->inputs[!is_if]);
    const odds *then = test && odds_can_be(test, true) ? build_task(self, at->inputs[is_if]) : NULL;
    const odds *otherwise =
        test && is_if && odds_can_be(test, false) ? build_task(self, at->inputs[2]) : NULL;
    if (!meter_running(self->work)) {
        return (odds){0};
    }
    self->work->room = at->room;
    return is_if ? odds_of_if(test, then, otherwise, self->work) : odds_given(then, test);
}

static odds build_from_inputs(builder *self, const task *at, joint_cases *cases) {
    odds result = at->kind == TASK_JOINT                          ? build_joint(self, at, cases)
                  : at->kind == TASK_IF || at->kind == TASK_GIVEN ? build_condition(self, at)
                                                                  : build_roll(self, at);
    for (uint32_t i = 0; i < at->input_count; i++) {
        release(self, at->inputs[i]);
    }
    return result;
}

static void enter_case(builder *self, const task *at, int32_t outcome) {
    const joint_layout *lots = &self->compiled->tasks[at->left].lots;
    if (lots->is_named) {
        joint_cases_load(&self->results[at->left].cases, lots, (size_t)outcome, self->values,
                         self->lists, self->lacks);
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

static void set_lacks(builder *self, const task *at, slot_lack lack) {
    const joint_layout *layout = &self->compiled->tasks[at->left].lots;
    self->lacks[at->node] = lack;
    for (uint32_t i = 0; layout->is_named && i < layout->count; i++) {
        if (layout->lots[i].is_read || layout->lots[i].is_listed) {
            self->lacks[layout->lots[i].node] = lack;
        }
    }
    self->case_at[at->depth] = ++self->cases_begun;
}

/* These cases are round a `given`, and their source may have a fault. That stands unless the
 * condition is sure to fail without reading the slot, and then it fails in every case. So one case
 * settles it. */
static odds throw_away_fault(builder *self, const task *at) {
    meter *work = self->work;
    const parlor_error outer = self->caught;
    self->caught = *work->error;
    work->status = PARLOR_OK;
    set_lacks(self, at, LACKS_ALL);
    const odds *kept = build_task(self, at->right);
    if (kept && kept->count > 0) {
        need_slot(self, at->node, LACKS_ALL);
    }
    release(self, at->right);
    set_lacks(self, at, LACKS_NOTHING);
    self->caught = outer;
    return (odds){.total = 1};
}

static odds build_operation(builder *self, const task *at, const odds *left) {
    if (at->kind != TASK_BINARY) {
        return at->kind == TASK_UNARY ? build_unary(self, at, left) : build_cases(self, at, left);
    }
    const odds *right = build_task(self, at->right);
    if (!right) {
        return (odds){0};
    }
    self->work->room = at->room;
    if (at->may_fault && !check(self, at->node, odds_check(at->op, left, right))) {
        return (odds){0};
    }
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
        } else if (at->is_partial && dice_is_fault(self->work->status)) {
            result->built = throw_away_fault(self, at);
        }
    }
    if (result->built.count == 1 &&
        !at->is_partial) { /* the plan counts on a certainty weighing 1 */
        fmpz_one(&result->built.entries[0].weight);
        fmpz_one(&result->built.total);
    }
    if (!meter_running(self->work)) {
        forget(result);
        return NULL;
    }
    return &result->built;
}

odds schedule_build(const schedule *compiled, meter *work) {
    const dice_tree *tree = compiled->tree;
    builder self = {
        .compiled = compiled,
        .work = work,
        .results = flint_calloc(compiled->task_count, sizeof(task_result)),
        .values = flint_calloc(tree->node_count, sizeof(int32_t)),
        .lists = flint_calloc(tree->node_count, sizeof(dice_set_list)),
        .lacks = flint_calloc(tree->node_count, sizeof(slot_lack)),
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
    flint_free(self.lacks);
    flint_free(self.scratch.sets);
    flint_free(self.inputs);
    flint_free(self.results);
    flint_free(self.values);
    flint_free(self.case_at);
    return result;
}

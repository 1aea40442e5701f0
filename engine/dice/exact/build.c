#include "exact/build.h"

#include "common/heap.h"
#include "exact/combine.h"
#include "exact/ledger.h"
#include "exact/mixture.h"
#include "exact/pool.h"
#include "language/arithmetic.h"

typedef struct task_result {
    odds built;       /* or empty */
    uint64_t of_case; /* the case at the task's level that it was built for */
} task_result;

typedef struct builder {
    const program *compiled;
    meter *work;
    task_result *results; /* by task */
    int32_t *values;      /* by node: the slots, and copies of them where a roll reads one */
    uint64_t *case_at;    /* by level: names the case in hand */
    uint64_t cases_begun;
} builder;

static const odds *build_task(builder *self, uint32_t index);

static void release(builder *self, uint32_t index) {
    const task *at = &self->compiled->tasks[index];
    if (!at->kept) {
        odds_clear(&self->results[index].built);
        if (heap_is_much(at->room)) { /* the plan lets later tasks use that memory */
            flint_cleanup();
            heap_trim();
        }
    }
}

static odds build_roll(builder *self, uint32_t index) {
    const dice_tree *tree = self->compiled->tree;
    const dice_node *node = &tree->nodes[index];
    for (uint32_t i = index; (i = operand_before(tree, index, i)) != DICE_NONE;) {
        self->values[i] = self->values[program_slot_of(tree, i)];
    }
    if (node->op == DICE_POOL) {
        return odds_of_pool(tree, node, self->values, self->work);
    }
    int32_t low = self->values[node->left];
    int32_t high = self->values[node->right];
    odds range = low <= high ? odds_uniform(low, high) : odds_constant(0);
    meter_spend(self->work, odds_uniform_cost((double)range.count).steps);
    return range;
}

static odds negated(const odds *operand) {
    ledger sums = {0};
    for (size_t i = operand->count; i-- > 0;) {
        fmpz *weight = ledger_at(&sums, dice_negate(operand->entries[i].value));
        fmpz_add(weight, weight, &operand->entries[i].weight);
    }
    odds result = ledger_close(&sums);
    fmpz_set(&result.total, &operand->total);
    return result;
}

static odds build_cases(builder *self, const task *at, const odds *source) {
    mixture blend = mixture_open();
    for (size_t i = 0; i < source->count; i++) {
        self->values[at->node] = source->entries[i].value;
        self->case_at[at->depth] = ++self->cases_begun;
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
    if (result->built.count > 0 && result->of_case == self->case_at[at->level]) {
        return &result->built;
    }
    odds_clear(&result->built);
    result->of_case = self->case_at[at->level];
    if (at->kind == TASK_SLOT) {
        result->built = odds_constant(self->values[at->node]);
    } else if (at->kind == TASK_ROLL) {
        self->work->room = at->room;
        result->built = build_roll(self, at->node);
    } else {
        const odds *left = build_task(self, at->left);
        if (left) {
            result->built = build_operation(self, at, left);
            release(self, at->left);
        }
    }
    if (result->built.count == 1) { /* the plan counts on a certainty weighing 1 */
        fmpz_one(&result->built.entries[0].weight);
        fmpz_one(&result->built.total);
    }
    return meter_running(self->work) ? &result->built : NULL;
}

odds program_build(const program *compiled, meter *work) {
    const dice_tree *tree = compiled->tree;
    builder self = {
        .compiled = compiled,
        .work = work,
        .results = flint_calloc(compiled->task_count, sizeof(task_result)),
        .values = flint_calloc(tree->node_count, sizeof(int32_t)),
        .case_at = flint_calloc(compiled->task_count, sizeof(uint64_t)),
    };
    for (uint32_t i = 0; i < tree->node_count; i++) {
        self.values[i] = tree->nodes[i].value;
    }
    uint32_t root = compiled->task_count - 1;
    build_task(&self, root);
    odds result = self.results[root].built;
    for (uint32_t i = 0; i < root; i++) {
        odds_clear(&self.results[i].built);
    }
    flint_free(self.results);
    flint_free(self.values);
    flint_free(self.case_at);
    return result;
}

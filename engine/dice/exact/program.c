#include "exact/program.h"

#include <stdlib.h>

#include "exact/compiler.h"

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t add_task(compiler *self, task added) {
    self->out->tasks[self->out->task_count] = added;
    return self->out->task_count++;
}

/* Notes that the next task reads the slot, and gives the slot's depth. */
static uint32_t read_slot(compiler *self, uint32_t slot) {
    uint32_t depth = self->out->slot_depth[slot];
    self->open[depth].read_at = self->out->task_count + 1;
    return depth;
}

static void keep_if_steadier(compiler *self, uint32_t operand, uint32_t level) {
    task *used = &self->out->tasks[operand];
    used->kept = used->level < level;
}

uint32_t compile_operation(compiler *self, task operation) {
    const task *tasks = self->out->tasks;
    operation.level = tasks[operation.left].level;
    if (operation.kind == TASK_BINARY) {
        operation.level = larger(operation.level, tasks[operation.right].level);
        keep_if_steadier(self, operation.left, operation.level);
        keep_if_steadier(self, operation.right, operation.level);
    }
    return add_task(self, operation);
}

static void open_slot(compiler *self, uint32_t slot, uint32_t source) {
    self->open[++self->depth] = (open_cases){slot, source, self->out->task_count};
    self->out->slot_depth[slot] = self->depth;
    self->notes[slot].in_slot = true;
}

/* Opens cases for the bindings that are used both within `node` and outside it. */
static void open_shared_bindings(compiler *self, uint32_t node) {
    uint32_t first = self->nodes[node].first;
    for (uint32_t i = first; i <= node; i++) {
        uint32_t binding = compile_pending_binding(self, i);
        if (binding != DICE_NONE && (binding < first || self->notes[binding].last_read > node)) {
            compile_open_binding(self, binding);
        }
    }
}

void compile_open_binding(compiler *self, uint32_t binding) {
    uint32_t definition = self->nodes[binding].left;
    open_shared_bindings(self, definition);
    open_slot(self, binding, compile_node(self, definition));
}

uint32_t compile_close_cases(compiler *self, uint32_t depth, uint32_t body) {
    for (; self->depth > depth; self->depth--) {
        const open_cases *cases = &self->open[self->depth];
        uint32_t level = self->depth - 1;
        while (level > 0 && self->open[level].read_at <= cases->opened_at) {
            level--;
        }
        const task *tasks = self->out->tasks;
        level = larger(level, tasks[cases->source].level);
        keep_if_steadier(self, cases->source, level);
        keep_if_steadier(self, body, self->depth);
        body =
            add_task(self, (task){TASK_CASES, .node = cases->slot, .left = cases->source,
                                  .right = body, .low = tasks[body].low, .high = tasks[body].high,
                                  .depth = self->depth, .level = level});
    }
    return body;
}

static uint32_t compile_slot(compiler *self, uint32_t slot) {
    const dice_node *node = &self->nodes[slot];
    return add_task(self, (task){TASK_SLOT, .node = slot, .low = node->low, .high = node->high,
                                 .level = read_slot(self, slot)});
}

static uint32_t compile_roll(compiler *self, uint32_t node) {
    const dice_tree *tree = self->out->tree;
    uint32_t depth = self->depth;
    for (uint32_t i = node; (i = operand_before(tree, node, i)) != DICE_NONE;) {
        open_shared_bindings(self, i);
    }
    /* The count is innermost: its cases have totals that divide one another, and blend cheaply. */
    for (uint32_t i = node; (i = operand_before(tree, node, i)) != DICE_NONE;) {
        if (!self->notes[program_slot_of(tree, i)].in_slot) {
            open_slot(self, i, compile_node(self, i));
        }
    }
    task roll = {TASK_ROLL, .node = node, .low = self->nodes[node].low,
                 .high = self->nodes[node].high};
    for (uint32_t i = node; (i = operand_before(tree, node, i)) != DICE_NONE;) {
        roll.level = larger(roll.level, read_slot(self, program_slot_of(tree, i)));
    }
    return compile_close_cases(self, depth, add_task(self, roll));
}

static uint32_t compile_binary(compiler *self, const dice_node *node) {
    uint32_t depth = self->depth;
    open_shared_bindings(self, node->right);
    uint32_t left = compile_node(self, node->left);
    uint32_t right = compile_node(self, node->right);
    task binary = {TASK_BINARY, node->op, DICE_NONE, left, right, node->low, node->high};
    return compile_close_cases(self, depth, compile_operation(self, binary));
}

uint32_t compile_node(compiler *self, uint32_t node) {
    const dice_node *at = &self->nodes[node];
    if (self->notes[node].in_slot) {
        return compile_slot(self, node);
    }
    switch (at->op) {
    case DICE_READ:
        return compile_slot(self, at->left);
    case DICE_BIND: /* that nothing reads */
        return compile_node(self, at->left);
    case DICE_NEGATE:
        return compile_operation(self, (task){TASK_NEGATE, .left = compile_node(self, at->left),
                                              .low = at->low, .high = at->high});
    case DICE_POOL:
    case DICE_RANGE:
        return compile_roll(self, node);
    default:
        return compile_is_sum(at) && self->notes[node].magnitude <= INT32_MAX
                   ? compile_sum(self, node)
                   : compile_binary(self, at);
    }
}

static void take_notes(const dice_tree *tree, node_notes *notes) {
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const dice_node *node = &tree->nodes[i];
        notes[i].in_slot = node->op == DICE_NUMBER;
        if (node->op == DICE_READ) {
            notes[node->left].last_read = i;
        }
        notes[i].magnitude = compile_is_sum(node)
                                 ? notes[node->left].magnitude + notes[node->right].magnitude
                                 : larger((uint32_t)llabs(node->low), (uint32_t)llabs(node->high));
    }
}

bool program_compile(const dice_tree *tree, program *compiled) {
    /* A node makes at most its own task, cases for its slot, and a negation as a term. */
    size_t nodes = tree->node_count;
    *compiled = (program){.tree = tree,
                          .tasks = malloc(3 * nodes * sizeof(task)),
                          .slot_depth = calloc(nodes, sizeof(uint32_t))};
    sum_term *terms = malloc(nodes * sizeof *terms);
    compiler self = {.out = compiled,
                     .nodes = tree->nodes,
                     .notes = calloc(nodes, sizeof(node_notes)),
                     .open = calloc(nodes + 1, sizeof(open_cases)),
                     .free_terms = terms};
    bool enough = compiled->tasks && compiled->slot_depth && self.notes && self.open && terms;
    if (enough) {
        take_notes(tree, self.notes);
        compile_node(&self, dice_root(tree));
    }
    free(self.notes);
    free(self.open);
    free(terms);
    if (!enough) {
        program_free(compiled);
    }
    return enough;
}

void program_free(program *compiled) {
    free(compiled->tasks);
    free(compiled->slot_depth);
    *compiled = (program){0};
}

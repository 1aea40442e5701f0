#include "exact/compile/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "exact/compile/compiler.h"

/* Each of the compile_ functions gives the index of a new task. */
static uint32_t compile_node(compiler *self, uint32_t node);
static void open_binding(compiler *self, uint32_t binding);

/* ---- Tasks ---- */

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t add_task(compiler *self, task added) {
    self->out->tasks[self->out->task_count] = added;
    return self->out->task_count++;
}

static task task_for(const compiler *self, task_kind kind, uint32_t node) {
    const dice_node *at = &self->nodes[node];
    return (task){kind, at->op, node, .low = at->low, .high = at->high, .may_fault = at->may_fault};
}

/* Notes that the next task, `reader`, reads the slot. */
static void read_slot(compiler *self, task *reader, uint32_t slot) {
    uint32_t depth = self->out->slot_depth[slot];
    self->open[depth].read_at = self->out->task_count + 1;
    reader->level = larger(reader->level, depth);
}

static void keep_if_steadier(compiler *self, uint32_t operand, uint32_t level) {
    task *used = &self->out->tasks[operand];
    used->kept = used->level < level;
}

static uint32_t add_with_operands(compiler *self, task added, const uint32_t *operands,
                                  size_t count) {
    added.is_certain =
        added.kind == TASK_UNARY || added.kind == TASK_BINARY || added.kind == TASK_IF;
    for (size_t i = 0; i < count; i++) {
        added.level = larger(added.level, self->out->tasks[operands[i]].level);
        added.is_certain &= self->out->tasks[operands[i]].is_certain;
    }
    for (size_t i = 0; i < count; i++) {
        keep_if_steadier(self, operands[i], added.level);
    }
    return add_task(self, added);
}

static uint32_t add_operation(compiler *self, task operation) {
    const uint32_t operands[] = {operation.left, operation.right};
    return add_with_operands(self, operation, operands, operation.kind == TASK_BINARY ? 2 : 1);
}

/* `inputs` may be the free ones. */
static uint32_t add_with_inputs(compiler *self, task added, const uint32_t *inputs,
                                uint32_t count) {
    added.inputs = memmove(self->free_inputs, inputs, count * sizeof *inputs);
    added.input_count = count;
    self->free_inputs += count;
    return add_with_operands(self, added, added.inputs, count);
}

/* ---- Cases ---- */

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
        if (binding != DICE_NONE &&
            (self->notes[binding].first_use < first || self->notes[binding].last_use > node)) {
            open_binding(self, binding);
        }
    }
}

/* Opens cases for the name that `node` itself reads, if it reads one that has none. */
static void open_name(compiler *self, uint32_t node) {
    if (self->nodes[node].op != DICE_BIND && compile_pending_binding(self, node) != DICE_NONE) {
        open_binding(self, self->notes[node].uses);
    }
}

/* Wraps `body` in all the cases that were opened beyond `depth`. */
static uint32_t close_cases(compiler *self, uint32_t depth, uint32_t body) {
    for (; self->depth > depth; self->depth--) {
        const open_cases *cases = &self->open[self->depth];
        uint32_t level = self->depth - 1;
        while (level > 0 && self->open[level].read_at <= cases->opened_at) {
            level--;
        }
        const task *source = &self->out->tasks[cases->source];
        const task *inner = &self->out->tasks[body];
        level = larger(level, source->level);
        keep_if_steadier(self, cases->source, level);
        keep_if_steadier(self, body, self->depth);
        body = add_task(self, (task){TASK_CASES, .node = cases->slot, .left = cases->source,
                                     .right = body, .low = inner->low, .high = inner->high,
                                     .depth = self->depth, .level = level,
                                     .is_certain = source->is_certain && inner->is_certain,
                                     .is_partial = inner->is_partial});
    }
    return body;
}

/* ---- Pools ---- */

/* Walks the operands of `node` that must be in slots: not its parts or rivals, nor what it repeats,
 * nor what its deal assumes. */
static uint32_t setting_before(const compiler *self, uint32_t node, uint32_t operand) {
    const dice_tree *tree = self->out->tree;
    const dice_pool *pool = dice_node_pool(tree, node);
    operand = dice_operand_before(tree, node, operand);
    if (operand != DICE_NONE &&
        (compile_is_assumed(self, node, operand) || dice_held_pool(tree, operand))) {
        return setting_before(self, node, operand);
    }
    if (operand != DICE_NONE && operand == dice_repeated_body(tree, node)) {
        return dice_operand_before(tree, node, operand);
    }
    bool is_part = pool && pool->source == SOURCE_PARTS &&
                   operand <= dice_pool_entries(tree, pool)[pool->entry_count - 1].node;
    return is_part ? DICE_NONE : operand;
}

static void open_shared_in_operands(compiler *self, uint32_t node) {
    for (uint32_t i = node; (i = dice_operand_before(self->out->tree, node, i)) != DICE_NONE;) {
        open_shared_bindings(self, i);
    }
}

/* The count is innermost: its cases have totals that divide one another, and blend cheaply. */
static void open_settings(compiler *self, uint32_t node) {
    for (uint32_t i = node; (i = setting_before(self, node, i)) != DICE_NONE;) {
        uint32_t slot = schedule_slot_of(self->out->tree, i);
        if (slot != i && !self->notes[slot].in_slot && self->notes[slot].let != DICE_NONE &&
            compile_pending_binding(self, i) == DICE_NONE) {
            open_binding(self, slot); /* a later `let`, which a view reads */
        }
        open_name(self, i);
        if (!self->notes[slot].in_slot) {
            open_slot(self, i, compile_node(self, i));
        }
    }
}

static void read_settings(compiler *self, task *reader, uint32_t node) {
    for (uint32_t i = node; (i = setting_before(self, node, i)) != DICE_NONE;) {
        read_slot(self, reader, schedule_slot_of(self->out->tree, i));
    }
}

/* A range, a simple pool, `turns`, a fraction, or a named pool whose dice are listed. */
static uint32_t compile_roll(compiler *self, task_kind kind, uint32_t node) {
    uint32_t depth = self->depth;
    open_shared_in_operands(self, node);
    open_settings(self, node);
    uint32_t body = dice_repeated_body(self->out->tree, node);
    uint32_t input = body == DICE_NONE ? DICE_NONE : compile_node(self, body);
    task roll = task_for(self, kind, node);
    read_settings(self, &roll, node);
    if (kind == TASK_LIST) {
        read_slot(self, &roll, dice_node_pool(self->out->tree, node)->named);
    }
    uint32_t added = add_with_inputs(self, roll, &input, input != DICE_NONE);
    self->out->tasks[added].is_certain = kind == TASK_LIST || kind == TASK_ROUND;
    return close_cases(self, depth, added);
}

/* Leaves the cases of its settings open. */
static uint32_t compile_joint(compiler *self, uint32_t node) {
    task joint = task_for(self, TASK_JOINT, node);
    joint.lots = compile_lay_out_joint(self, node);
    joint_lot *end = joint.lots.lots + joint.lots.count;
    for (joint_lot *lot = joint.lots.lots; lot < end; lot++) {
        if (lot->kind == LOT_LISTED) {
            open_name(self, lot->node);
        }
        if (lot->pool && lot->kind != LOT_VIEW) {
            open_shared_in_operands(self, lot->node);
        }
    }
    for (joint_lot *lot = joint.lots.lots; lot < end; lot++) {
        if (lot->pool) {
            open_settings(self, lot->node);
        }
    }
    for (joint_lot *lot = joint.lots.lots; lot < end; lot++) {
        lot->from = lot->kind == LOT_VALUES ? compile_node(self, lot->from) : lot->from;
    }
    uint32_t input_count = 0;
    for (const joint_lot *lot = joint.lots.lots; lot < end; lot++) {
        if (lot->pool) {
            read_settings(self, &joint, lot->node);
        }
        if (lot->kind == LOT_LISTED) {
            read_slot(self, &joint, lot->from);
        } else if (lot->kind == LOT_VALUES) {
            self->free_inputs[input_count++] = lot->from;
        }
    }
    if (joint.lots.is_named) { /* its outcomes only number its cases */
        joint.low = 0;
        joint.high = INT32_MAX - 1;
    }
    return add_with_inputs(self, joint, self->free_inputs, input_count);
}

static void open_named_pool(compiler *self, uint32_t node) {
    uint32_t joint = compile_joint(self, node);
    open_slot(self, node, joint);
    const joint_layout *layout = &self->out->tasks[joint].lots;
    for (const joint_lot *lot = layout->lots; lot < layout->lots + layout->count; lot++) {
        if (lot->is_read || lot->is_listed) {
            self->out->slot_depth[lot->node] = self->depth;
            self->out->shares_cases[lot->node] = true;
            self->notes[lot->node].in_slot = true;
        }
    }
}

static uint32_t compile_pool(compiler *self, uint32_t node) {
    const dice_pool *pool = dice_node_pool(self->out->tree, node);
    if (pool->source == SOURCE_NAME && !dice_pool_has_rival(self->out->tree, pool)) {
        return compile_roll(self, TASK_LIST, node);
    }
    if (pool->source <= SOURCE_OF && dice_pool_is_simple(self->out->tree, pool)) {
        return compile_roll(self, TASK_ROLL, node);
    }
    uint32_t depth = self->depth;
    return close_cases(self, depth, compile_joint(self, node));
}

/* ---- Bindings ---- */

/* `named` is the left side of a DICE_LET. */
static void open_let(compiler *self, uint32_t named) {
    bool is_binding = self->nodes[named].op == DICE_BIND;
    uint32_t value = is_binding ? self->nodes[named].left : named;
    open_shared_bindings(self, value);
    if (dice_held_pool(self->out->tree, value) && self->notes[value].view_of == DICE_NONE) {
        open_named_pool(self, value);
    }
    if (is_binding && !self->notes[named].is_open) {
        open_binding(self, named);
    } else if (!is_binding && self->nodes[named].is_risky &&
               !dice_held_pool(self->out->tree, named)) {
        open_slot(self, named, compile_node(self, named)); /* nothing reads it, but it may refuse */
    }
}

/* Opens cases for a binding, and first for any other that its definition shares with the rest. */
static void open_binding(compiler *self, uint32_t binding) {
    const dice_node *nodes = self->nodes;
    self->notes[binding].is_open = true;
    if (nodes[binding].op == DICE_BIND) {
        open_shared_bindings(self, nodes[binding].left);
        open_slot(self, binding, compile_node(self, nodes[binding].left));
        return;
    }
    for (uint32_t let = notes_first_let(self->out->tree); nodes[let].op == DICE_LET;
         let = nodes[let].right) {
        if (notes_group_of(self->notes, let) == binding) {
            open_let(self, nodes[let].left);
        }
    }
}

/* ---- Arithmetic and conditions ---- */

static uint32_t compile_term(compiler *self, sum_term only) {
    uint32_t value = compile_node(self, only.node);
    const task *built = &self->out->tasks[value];
    return only.negated ? add_operation(self, (task){TASK_UNARY, DICE_NEGATE, .left = value,
                                                     .low = -built->high, .high = -built->low})
                        : value;
}

static uint32_t compile_terms(compiler *self, sum_term *terms, uint32_t count) {
    if (count == 1) {
        return compile_term(self, terms[0]);
    }
    uint32_t busiest = DICE_NONE;
    uint32_t split = compile_split_terms(self, terms, count, &busiest);
    if (split == 0) {
        uint32_t depth = self->depth;
        open_binding(self, busiest);
        return close_cases(self, depth, compile_terms(self, terms, count));
    }
    uint32_t left = compile_terms(self, terms, split);
    uint32_t right = compile_terms(self, terms + split, count - split);
    const task *tasks = self->out->tasks;
    return add_operation(self, (task){TASK_BINARY, DICE_ADD, DICE_NONE, left, right,
                                      tasks[left].low + tasks[right].low,
                                      tasks[left].high + tasks[right].high});
}

static uint32_t compile_sum(compiler *self, uint32_t node) {
    sum_term *terms = self->free_terms;
    self->free_terms = compile_collect_terms(self, node, false, terms);
    return compile_terms(self, terms, (uint32_t)(self->free_terms - terms));
}

static uint32_t compile_binary(compiler *self, uint32_t node) {
    uint32_t depth = self->depth;
    open_shared_bindings(self, self->nodes[node].right);
    task binary = task_for(self, TASK_BINARY, node);
    binary.left = compile_node(self, self->nodes[node].left);
    binary.right = compile_node(self, self->nodes[node].right);
    return close_cases(self, depth, add_operation(self, binary));
}

/* `if` and `given`. */
static uint32_t compile_condition(compiler *self, uint32_t node) {
    const dice_node *at = &self->nodes[node];
    uint32_t depth = self->depth;
    uint32_t count = at->op == DICE_IF ? 3 : 2;
    uint32_t inputs[] = {at->left, at->right, at->third};
    for (uint32_t i = 1; i < count; i++) {
        open_shared_bindings(self, inputs[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = compile_node(self, inputs[i]);
    }
    task condition = task_for(self, at->op == DICE_IF ? TASK_IF : TASK_GIVEN, node);
    condition.is_partial = at->op == DICE_GIVEN;
    return close_cases(self, depth, add_with_inputs(self, condition, inputs, count));
}

static uint32_t compile_slot(compiler *self, uint32_t slot) {
    task reader = task_for(self, TASK_SLOT, slot);
    reader.is_certain = true;
    read_slot(self, &reader, slot);
    return add_task(self, reader);
}

static uint32_t compile_node(compiler *self, uint32_t node) {
    while (self->nodes[node].op == DICE_LET) { /* its cases open where they are needed */
        node = self->nodes[node].right;
    }
    const dice_node *at = &self->nodes[node];
    if (self->notes[node].in_slot) {
        return compile_slot(self, node);
    }
    if (at->op != DICE_BIND && compile_pending_binding(self, node) != DICE_NONE) {
        uint32_t depth = self->depth;
        open_name(self, node);
        return close_cases(self, depth, compile_node(self, node));
    }
    switch (at->op) {
    case DICE_READ:
        return compile_slot(self, at->left);
    case DICE_BIND: /* that nothing reads */
        return compile_node(self, at->left);
    case DICE_NEGATE:
    case DICE_ABS: {
        task unary = task_for(self, TASK_UNARY, node);
        unary.left = compile_node(self, at->left);
        return add_operation(self, unary);
    }
    case DICE_ROUND:
        return compile_roll(self, TASK_ROUND, node);
    case DICE_POOL:
        return compile_pool(self, node);
    case DICE_RANGE:
    case DICE_TURNS:
        return compile_roll(self, at->op == DICE_RANGE ? TASK_ROLL : TASK_TURNS, node);
    case DICE_IF:
    case DICE_GIVEN:
        return compile_condition(self, node);
    default:
        return notes_is_sum(at) && self->notes[node].magnitude <= INT32_MAX
                   ? compile_sum(self, node)
                   : compile_binary(self, node);
    }
}

/* A `let` is evaluated whether or not it is needed, which matters only if it may refuse the roll.
 */
static void compile_root(compiler *self) {
    const dice_node *nodes = self->nodes;
    for (uint32_t let = notes_first_let(self->out->tree); nodes[let].op == DICE_LET;
         let = nodes[let].right) {
        uint32_t group = notes_group_of(self->notes, let);
        if (nodes[nodes[let].left].is_risky && !self->notes[group].is_open) {
            open_binding(self, group);
        }
    }
    close_cases(self, 0, compile_node(self, dice_root(self->out->tree)));
}

bool schedule_compile(const dice_tree *tree, bool may_join, schedule *compiled) {
    /* A node makes at most its own task, cases for its slot and a read of that, and a negation. A
     * view that is a part of another pool is a lot in two joints. */
    size_t nodes = tree->node_count;
    *compiled = (schedule){.tree = tree,
                           .tasks = malloc(4 * nodes * sizeof(task)),
                           .slot_depth = calloc(nodes, sizeof(uint32_t)),
                           .shares_cases = calloc(nodes, sizeof(bool)),
                           .inputs = malloc(nodes * sizeof(uint32_t)),
                           .lots = malloc(2 * nodes * sizeof(joint_lot))};
    sum_term *terms = malloc(nodes * sizeof *terms);
    compiler self = {.out = compiled,
                     .nodes = tree->nodes,
                     .notes = malloc(nodes * sizeof(node_notes)),
                     .open = calloc(nodes + 1, sizeof(open_cases)),
                     .free_terms = terms,
                     .free_inputs = compiled->inputs,
                     .free_lots = compiled->lots};
    bool enough = compiled->tasks && compiled->slot_depth && compiled->shares_cases &&
                  compiled->inputs && compiled->lots && self.notes && self.open && terms;
    if (enough) {
        compiled->has_joins = notes_take(tree, may_join, self.notes);
        compile_root(&self);
    }
    free(self.notes);
    free(self.open);
    free(terms);
    if (!enough) {
        schedule_free(compiled);
    }
    return enough;
}

void schedule_free(schedule *compiled) {
    free(compiled->tasks);
    free(compiled->slot_depth);
    free(compiled->shares_cases);
    free(compiled->inputs);
    free(compiled->lots);
    *compiled = (schedule){0};
}

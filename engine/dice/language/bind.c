/* Making a function of an expression: one pass copies the tree, resolving names and folding each
 * operator whose operands have become numbers. function.h says what then holds. */
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "common/spelling.h"
#include "language/arithmetic.h"
#include "language/bounds.h"
#include "language/expression.h"
#include "language/function.h"

/* What a name stands for in the function. */
typedef struct meaning {
    bool is_number;
    int32_t value;
    uint32_t node; /* otherwise, its DICE_BIND */
} meaning;

typedef struct binder {
    const parlor_expression *expression;
    parlor_function *function;
    meaning *meanings; /* one for each name */
    uint32_t *copies;  /* where each of the expression's nodes has gone */
} binder;

/* Gives its value to the variable that `given` names, if the expression has it. */
static parlor_status set_variable(const binder *bind, const parlor_variable *given,
                                  parlor_error *error) {
    size_t length = strlen(given->name);
    char *text = malloc(length + 1);
    if (!text) {
        return fail_no_memory(error);
    }
    dice_tidy_name(given->name, length, text);
    parlor_status status = PARLOR_OK;
    for (uint32_t i = 0; i < bind->expression->name_count; i++) {
        const dice_name *name = &bind->expression->names[i];
        if (name->kind != NAME_VARIABLE || strcmp(name->text, text) != 0) {
            continue;
        }
        if (bind->meanings[i].is_number && bind->meanings[i].value != given->value) {
            status = fail(error, PARLOR_BAD_ARGUMENT,
                          "The variable `%.80s` has two values, under names that differ only in "
                          "white space. Give one.",
                          text);
        }
        bind->meanings[i] = (meaning){true, given->value};
    }
    free(text);
    return status;
}

static parlor_status fail_unset(const dice_name *name, const parlor_inputs *inputs,
                                parlor_error *error) {
    spelling search = {.typed = name->text, .length = strlen(name->text)};
    for (size_t i = 0; i < inputs->variable_count; i++) {
        spelling_offer(&search, inputs->variables[i].name);
    }
    if (search.nearest && spelling_is_close(&search)) {
        return fail_at(error, PARLOR_UNSET_VARIABLE, name->span,
                       "The variable `%.80s` has no value, though `%.80s` has. Names must match, "
                       "in case too.",
                       name->text, search.nearest);
    }
    return fail_at(error, PARLOR_UNSET_VARIABLE, name->span,
                   "The variable `%.80s` has no value. Give it one among the variables.",
                   name->text);
}

static parlor_status set_inputs(const binder *bind, const parlor_inputs *inputs,
                                parlor_error *error) {
    const parlor_expression *expression = bind->expression;
    if (inputs->argument_count != expression->parameter_count) {
        return fail(error, PARLOR_BAD_ARITY,
                    "The expression has %u parameter%s, but was given %zu argument%s. Give one "
                    "for each name that it declares, as `{a}, {b}: {a}d{b}` declares two.",
                    expression->parameter_count, expression->parameter_count == 1 ? "" : "s",
                    inputs->argument_count, inputs->argument_count == 1 ? "" : "s");
    }
    for (size_t i = 0; i < inputs->argument_count; i++) {
        bind->meanings[i] = (meaning){true, inputs->arguments[i]};
    }
    for (size_t i = 0; i < inputs->variable_count; i++) {
        parlor_status status = set_variable(bind, &inputs->variables[i], error);
        if (status != PARLOR_OK) {
            return status;
        }
    }
    for (uint32_t i = 0; i < expression->name_count; i++) {
        if (expression->names[i].kind == NAME_VARIABLE && !bind->meanings[i].is_number) {
            return fail_unset(&expression->names[i], inputs, error);
        }
    }
    return PARLOR_OK;
}

static uint32_t copy_of(const binder *bind, uint32_t node) {
    return node == DICE_NONE ? DICE_NONE : bind->copies[node];
}

/* Points a pool at the copies of its operands. */
static void copy_pool(const binder *bind, uint32_t index) {
    const dice_tree *tree = &bind->function->tree;
    dice_pool *pool = &tree->pools[index];
    pool->count = copy_of(bind, pool->count);
    pool->size = copy_of(bind, pool->size);
    pool->body = copy_of(bind, pool->body);
    pool->named = copy_of(bind, pool->named);
    for (uint32_t i = pool->first_entry; i < pool->first_entry + pool->entry_count; i++) {
        tree->entries[i].node = copy_of(bind, tree->entries[i].node);
    }
    for (uint32_t i = pool->first_clause; i < pool->first_clause + pool->clause_count; i++) {
        tree->clauses[i].operand = copy_of(bind, tree->clauses[i].operand);
        tree->clauses[i].limit = copy_of(bind, tree->clauses[i].limit);
    }
}

/* A number in place of `node` and its operands. */
static dice_node as_number(dice_node node, int32_t value) {
    dice_node number = dice_node_of(DICE_NUMBER, node.first, node.span);
    number.value = value;
    return number;
}

/* The copy of a node that is not a binding, folded if it can be. */
static dice_node copy_node(const binder *bind, uint32_t index) {
    const dice_tree *tree = &bind->function->tree;
    dice_node node = bind->expression->tree.nodes[index];
    /* The first node of a subtree has no operands, so folding leaves its copy's place as it was. */
    node.first = node.first == index ? tree->node_count : bind->copies[node.first];
    if (node.op == DICE_NUMBER) {
        return node;
    }
    if (node.op == DICE_INPUT || node.op == DICE_READ) {
        const meaning *means = &bind->meanings[node.name];
        node.left = means->node;
        return means->is_number ? as_number(node, means->value) : node;
    }
    if (node.op == DICE_POOL) {
        copy_pool(bind, node.pool);
        return node;
    }
    node.left = copy_of(bind, node.left);
    node.right = copy_of(bind, node.right);
    node.third = copy_of(bind, node.third);
    const dice_node *left = &tree->nodes[node.left];
    if (left->op == DICE_NUMBER && node.op == DICE_NEGATE) {
        return as_number(node, dice_negate(left->value));
    }
    if (left->op == DICE_NUMBER && dice_is_binary(node.op) &&
        tree->nodes[node.right].op == DICE_NUMBER) {
        return as_number(node, dice_apply(node.op, left->value, tree->nodes[node.right].value));
    }
    return node;
}

/* Notes what a binding means, and returns whether it needs a node. */
static bool keeps_binding(const binder *bind, const dice_node *binding) {
    const dice_tree *tree = &bind->function->tree;
    const dice_node *value = &tree->nodes[dice_root(tree)];
    bind->meanings[binding->name] =
        (meaning){value->op == DICE_NUMBER, value->value, tree->node_count};
    const dice_name *name = &bind->expression->names[binding->name];
    if (value->op == DICE_POOL) {
        tree->pools[value->pool].is_held &= name->is_read_as_pool;
    }
    return value->op != DICE_NUMBER && name->is_read;
}

static void mark_body(const dice_tree *tree, uint32_t root, uint32_t repeater) {
    for (uint32_t i = tree->nodes[root].first; i <= root; i++) {
        tree->nodes[i].body = root;
        tree->nodes[i].repeater = repeater;
    }
}

/* From the root down, so that an inner body has the last word. */
static void mark_bodies(const dice_tree *tree) {
    for (uint32_t i = tree->node_count; i-- > 0;) {
        const dice_node *node = &tree->nodes[i];
        if (node->op == DICE_IF) {
            mark_body(tree, node->right, node->repeater);
            mark_body(tree, node->third, node->repeater);
        } else if (dice_repeated_body(tree, i) != DICE_NONE) {
            mark_body(tree, dice_repeated_body(tree, i), i);
        }
    }
}

static void copy_tree(const binder *bind) {
    const parlor_expression *expression = bind->expression;
    const dice_tree *source = &expression->tree;
    dice_tree *tree = &bind->function->tree;
    memcpy(bind->function->labels, expression->strings, expression->strings_size);
    bind->function->labels_size = expression->strings_size;
    tree->node_count = 0;
    for (uint32_t i = 0; i < source->node_count; i++) {
        if (source->nodes[i].op != DICE_BIND || keeps_binding(bind, &source->nodes[i])) {
            dice_node node = copy_node(bind, i);
            if (node.label) {
                node.label = bind->function->labels + (node.label - expression->strings);
            }
            if (node.op == DICE_NUMBER) {
                tree->node_count = node.first;
            }
            tree->nodes[tree->node_count++] = node;
            dice_bound_node(tree, dice_root(tree));
        }
        bind->copies[i] = dice_root(tree);
    }
    mark_bodies(tree);
}

parlor_status parlor_function_bind(const parlor_expression *expression, const parlor_inputs *inputs,
                                   parlor_function **function, parlor_error *error) {
    const dice_tree *source = &expression->tree;
    binder bind = {
        .expression = expression,
        .function = calloc(1, sizeof *bind.function),
        .meanings = calloc(expression->name_count + 1, sizeof *bind.meanings),
        .copies = calloc(source->node_count, sizeof *bind.copies),
    };
    bool has_room = bind.function && bind.meanings && bind.copies &&
                    dice_tree_copy(&bind.function->tree, source);
    if (has_room) {
        bind.function->labels = malloc(expression->strings_size + 1);
    }
    parlor_status status;
    if (has_room && bind.function->labels) {
        status = set_inputs(&bind, inputs ? inputs : &(parlor_inputs){0}, error);
    } else {
        status = fail_no_memory(error);
    }
    if (status == PARLOR_OK) {
        copy_tree(&bind);
        *function = bind.function;
    } else {
        parlor_function_free(bind.function);
    }
    free(bind.meanings);
    free(bind.copies);
    return status;
}

void parlor_function_free(parlor_function *function) {
    if (function) {
        dice_tree_free(&function->tree);
        free(function->labels);
        free(function);
    }
}

bool parlor_function_has_condition(const parlor_function *function) {
    return function->tree.nodes[dice_root(&function->tree)].op == DICE_GIVEN;
}

/* Making a function of an expression: one pass copies the tree, putting numbers for names and
 * folding each operator whose operands have become numbers. */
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

/* Points a pool at the copies of its operands, and returns the copy of its count. */
static uint32_t copy_pool(const binder *bind, uint32_t index) {
    const dice_tree *source = &bind->expression->tree;
    dice_tree *tree = &bind->function->tree;
    dice_pool pool = source->pools[index];
    pool.count = copy_of(bind, pool.count);
    pool.size = copy_of(bind, pool.size);
    for (uint32_t i = pool.first_clause; i < pool.first_clause + pool.clause_count; i++) {
        tree->clauses[i] = source->clauses[i];
        tree->clauses[i].operand = copy_of(bind, source->clauses[i].operand);
        tree->clauses[i].limit = copy_of(bind, source->clauses[i].limit);
    }
    tree->pools[index] = pool;
    return pool.count;
}

/* A number in place of `node` and its operands. */
static dice_node as_number(dice_node node, int32_t value) {
    return (dice_node){DICE_NUMBER, node.first, DICE_NONE,      DICE_NONE,
                       DICE_NONE,   DICE_NONE,  .value = value, .span = node.span};
}

/* The copy of a node that is not a binding, folded if it can be. */
static dice_node copy_node(const binder *bind, dice_node node) {
    const dice_tree *tree = &bind->function->tree;
    node.first = tree->node_count;
    if (node.op == DICE_NUMBER) {
        return node;
    }
    if (node.op == DICE_INPUT || node.op == DICE_READ) {
        const meaning *means = &bind->meanings[node.name];
        node.left = means->node;
        return means->is_number ? as_number(node, means->value) : node;
    }
    if (node.op == DICE_POOL) {
        node.first = tree->nodes[copy_pool(bind, node.pool)].first;
        return node;
    }
    node.left = copy_of(bind, node.left);
    node.right = copy_of(bind, node.right);
    const dice_node *left = &tree->nodes[node.left];
    node.first = left->first;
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
    return value->op != DICE_NUMBER && bind->expression->names[binding->name].is_read;
}

static void copy_tree(const binder *bind) {
    const parlor_expression *expression = bind->expression;
    const dice_tree *source = &expression->tree;
    dice_tree *tree = &bind->function->tree;
    memcpy(bind->function->labels, expression->strings, expression->strings_size);
    memcpy(tree->faces, source->faces, source->face_count * sizeof *tree->faces);
    tree->face_count = source->face_count;
    tree->pool_count = source->pool_count;
    tree->clause_count = source->clause_count;
    for (uint32_t i = 0; i < source->node_count; i++) {
        if (source->nodes[i].op != DICE_BIND || keeps_binding(bind, &source->nodes[i])) {
            dice_node node = copy_node(bind, source->nodes[i]);
            if (node.label) {
                node.label = bind->function->labels + (node.label - expression->strings);
            }
            if (node.op == DICE_NUMBER) {
                tree->node_count = node.first;
            }
            tree->nodes[tree->node_count++] = node;
            dice_bound_last(tree);
        }
        bind->copies[i] = dice_root(tree);
    }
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
                    dice_tree_reserve(&bind.function->tree, source->node_count, source->pool_count,
                                      source->clause_count, source->face_count);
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

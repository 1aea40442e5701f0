/* Making a function of an expression: one pass copies the tree, resolving names and folding each
 * operator whose operands have become numbers. function.h says what then holds. */
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "common/spelling.h"
#include "language/arithmetic.h"
#include "language/bounds.h"
#include "language/fraction.h"
#include "language/function.h"
#include "language/scaling.h"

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

    /* These are by the expression's node. */
    uint32_t *starts; /* where the function's tree ended when its turn came */
    uint32_t *copies; /* where it has gone */
    dice_node *bound; /* what it became */
    dice_scaling *scalings;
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
    if (!name->text[strspn(name->text, "0123456789-,.: ")]) {
        return fail_at(error, PARLOR_UNSET_VARIABLE, name->span,
                       "Braces hold a name, and `%.80s` has no value. A die's faces go in square "
                       "brackets, as in `2d[0, 0, 1]`, and so does a range, as in `[1:6]`.",
                       name->text);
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

/* Copies a pool, pointing it at the copies of its operands. */
static void copy_pool(const binder *bind, uint32_t index) {
    const dice_tree *source = &bind->expression->tree;
    const dice_tree *tree = &bind->function->tree;
    dice_pool *pool = &tree->pools[index];
    *pool = source->pools[index];
    pool->count = copy_of(bind, pool->count);
    pool->size = copy_of(bind, pool->size);
    pool->body = copy_of(bind, pool->body);
    pool->named = copy_of(bind, pool->named);
    for (uint32_t i = pool->first_entry; i < pool->first_entry + pool->entry_count; i++) {
        tree->entries[i].node = copy_of(bind, source->entries[i].node);
    }
    for (uint32_t i = pool->first_clause; i < pool->first_clause + pool->clause_count; i++) {
        tree->clauses[i].operand = copy_of(bind, source->clauses[i].operand);
        tree->clauses[i].limit = copy_of(bind, source->clauses[i].limit);
    }
}

static dice_node *last_node(const binder *bind) {
    return &bind->function->tree.nodes[dice_root(&bind->function->tree)];
}

/* Ends the tree after so many nodes. What was labelled beyond them is constant. */
static void cut_tree(const binder *bind, uint32_t count) {
    parlor_function *function = bind->function;
    function->tree.node_count = count;
    for (uint32_t i = function->label_count; i-- > 0 && function->labels[i].node >= count;) {
        function->labels[i].node = count - 1;
    }
}

/* Puts a number in place of the nodes from `first` on. */
static void put_number(const binder *bind, uint32_t first, parlor_span span, int32_t value) {
    cut_tree(bind, first + 1);
    *last_node(bind) = dice_node_of(DICE_NUMBER, first, span);
    last_node(bind)->value = last_node(bind)->low = last_node(bind)->high = value;
}

/* Whether the last node is an operation on numbers that has a value. */
static bool folds(const dice_tree *tree, int32_t *value) {
    uint32_t last = dice_root(tree);
    const dice_node *node = &tree->nodes[last];
    bool is_constant = !node->is_fraction && (node->op == DICE_ROUND || dice_is_unary(node->op) ||
                                              dice_is_binary(node->op));
    for (uint32_t i = last; is_constant && (i = dice_operand_before(tree, last, i)) != DICE_NONE;) {
        is_constant = tree->nodes[i].op == DICE_NUMBER;
    }
    if (!is_constant || node->op == DICE_ROUND) {
        return is_constant && !dice_round(tree, last, NULL, value).status;
    }
    *value = dice_apply(node->op, tree->nodes[node->left].value, tree->nodes[last - 1].value);
    return !node->may_fault;
}

static void add_node(const binder *bind, dice_node node) {
    dice_tree *tree = &bind->function->tree;
    tree->nodes[tree->node_count++] = node;
    dice_bound_node(tree, dice_root(tree));
    int32_t value = 0;
    if (folds(tree, &value)) {
        put_number(bind, node.first, node.span, value);
    }
}

/* Multiplies or divides the last node by a number. */
static void scale_last(const binder *bind, dice_op op, int32_t number, parlor_span span) {
    dice_node node = dice_node_of(op, last_node(bind)->first, span);
    node.left = dice_root(&bind->function->tree);
    node.right = node.left + 1;
    if (number != 1) {
        put_number(bind, node.right, span, number);
        add_node(bind, node);
    }
}

/* Notes what a binding means, and returns whether it needs a node. */
static bool keeps_binding(const binder *bind, const dice_node *binding) {
    dice_tree *tree = &bind->function->tree;
    const dice_node *value = last_node(bind);
    bind->meanings[binding->name] =
        (meaning){value->op == DICE_NUMBER, value->value, tree->node_count};
    const dice_name *name = &bind->expression->names[binding->name];
    if (value->op == DICE_POOL) {
        tree->pools[value->pool].is_held &= name->is_read_as_pool;
        dice_bound_node(tree, dice_root(tree));
    }
    return value->op != DICE_NUMBER && name->is_read;
}

static void copy_name(const binder *bind, dice_node node) {
    parlor_function *function = bind->function;
    const meaning *means = &bind->meanings[node.name];
    node.left = means->node;
    if (node.op == DICE_INPUT && !node.is_implied) {
        function->inputs[function->input_count++] = (dice_input){node.span, means->value};
    }
    if (means->is_number) {
        put_number(bind, node.first, node.span, means->value);
    } else {
        add_node(bind, node);
    }
}

static void copy_node(const binder *bind, uint32_t index) {
    dice_node node = bind->expression->tree.nodes[index];
    const dice_scaling *scaling = &bind->scalings[index];
    node.first = bind->starts[node.first];
    if (node.op == DICE_INPUT || node.op == DICE_READ) {
        copy_name(bind, node);
    } else if (scaling->is_rewritten && node.op == DICE_ROUND && scaling->op != DICE_NUMBER) {
        scale_last(bind, scaling->op, scaling->constant, node.span);
    } else if (node.op != DICE_BIND || keeps_binding(bind, &node)) {
        if (node.op == DICE_POOL) {
            copy_pool(bind, node.pool);
        }
        node.left = copy_of(bind, node.left);
        node.right = copy_of(bind, node.right);
        node.third = copy_of(bind, node.third);
        if (scaling->is_rewritten && scaling->op != DICE_NUMBER) {
            node.op = scaling->op;
            node.is_fraction = false;
        }
        add_node(bind, node);
    }
}

static void copy_labels(const binder *bind, uint32_t node) {
    const parlor_expression *expression = bind->expression;
    parlor_function *function = bind->function;
    while (function->label_count < expression->label_count &&
           expression->labels[function->label_count].node == node) {
        const dice_label *label = &expression->labels[function->label_count];
        function->labels[function->label_count++] = (dice_label){
            function->strings + (label->text - expression->strings), label->span,
            dice_root(&function->tree), last_node(bind)->op == DICE_NUMBER, last_node(bind)->value};
    }
}

static void copy_nodes(const binder *bind) {
    const dice_tree *source = &bind->expression->tree;
    parlor_function *function = bind->function;
    function->tree.node_count = function->label_count = function->input_count = 0;
    for (uint32_t i = 0; i < source->node_count; i++) {
        const dice_scaling *scaling = &bind->scalings[i];
        parlor_span span = source->nodes[i].span;
        bind->starts[i] = function->tree.node_count;
        copy_node(bind, i);
        copy_labels(bind, i);
        if (scaling->is_rewritten && scaling->op == DICE_NUMBER) {
            put_number(bind, last_node(bind)->first, span, scaling->constant);
        }
        if (scaling->factor != 0) {
            scale_last(bind, DICE_MULTIPLY, scaling->factor, span);
        }
        bind->copies[i] = dice_root(&function->tree);
        bind->bound[i] = *last_node(bind);
    }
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

/* Fractions can be scaled only once the bounds are known, which takes a first copy. */
static void copy_tree(const binder *bind) {
    const dice_tree *source = &bind->expression->tree;
    copy_nodes(bind);
    bool has_rounding = false;
    for (uint32_t i = 0; i < source->node_count; i++) {
        if (source->nodes[i].op == DICE_ROUND && bind->bound[i].op != DICE_NUMBER) {
            dice_plan_scaling(source, i, bind->bound, bind->scalings);
            has_rounding = true;
        }
    }
    if (has_rounding) {
        copy_nodes(bind);
    }
    mark_bodies(&bind->function->tree);
}

static bool is_a_roll_and_never_0(const dice_tree *tree, uint32_t side) {
    const dice_node *node = &tree->nodes[side];
    if (node->is_yes_or_no || (node->low <= 0 && node->high >= 0)) {
        return false;
    }
    for (uint32_t i = node->first; i <= side; i++) {
        if (dice_node_rolls(&tree->nodes[i]) || tree->nodes[i].op == DICE_READ) {
            return true;
        }
    }
    return false;
}

/* `1d20 + {hit} and 2d6` asks for two rolls, which only the value of its variable shows. */
static parlor_status check_conditions(const dice_tree *tree, parlor_error *error) {
    for (const dice_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        if (node->op != DICE_AND && node->op != DICE_OR) {
            continue;
        }
        uint32_t side = is_a_roll_and_never_0(tree, node->left) ? node->left : node->right;
        if (is_a_roll_and_never_0(tree, side)) {
            return fail_at(error, PARLOR_BAD_EXPRESSION, tree->nodes[side].span,
                           "`%s` joins conditions, and this roll is never 0, so it would always "
                           "count as true. For two rolls, send each in a call of its own. For a "
                           "condition, write a comparison, as in `1d20 + 7 >= 15 %s 1d6 >= 4`.",
                           dice_operator_symbol(node->op), dice_operator_symbol(node->op));
        }
    }
    return PARLOR_OK;
}

/* NULL if memory ran out. */
static parlor_function *reserve(const parlor_expression *expression) {
    parlor_function *function = malloc(sizeof *function);
    if (!function) {
        return NULL;
    }
    const dice_tree *source = &expression->tree;
    *function = (parlor_function){
        .labels = calloc(expression->label_count + 1, sizeof *function->labels),
        .strings = malloc(expression->strings_size + 1),
        .strings_size = expression->strings_size,
        .inputs = calloc(source->node_count, sizeof *function->inputs),
        .source = strdup(expression->source),
        .formula = {expression->formula_start, expression->stated.end},
    };
    uint32_t spare = 0; /* scaling may add a number and a product for each operand of a fraction */
    for (uint32_t i = 0; i < source->node_count; i++) {
        spare += source->nodes[i].is_fraction ? 5 : 0;
    }
    if (!dice_tree_copy(&function->tree, source, spare) || !function->labels ||
        !function->strings || !function->inputs || !function->source) {
        parlor_function_free(function);
        return NULL;
    }
    memcpy(function->strings, expression->strings, expression->strings_size);
    return function;
}

parlor_status parlor_function_bind(const parlor_expression *expression, const parlor_inputs *inputs,
                                   parlor_function **function, parlor_error *error) {
    uint32_t nodes = expression->tree.node_count;
    binder bind = {
        .expression = expression,
        .function = reserve(expression),
        .meanings = calloc(expression->name_count + 1, sizeof *bind.meanings),
        .starts = calloc(nodes, sizeof *bind.starts),
        .copies = calloc(nodes, sizeof *bind.copies),
        .bound = calloc(nodes, sizeof *bind.bound),
        .scalings = calloc(nodes, sizeof *bind.scalings),
    };
    parlor_status status;
    if (bind.function && bind.meanings && bind.starts && bind.copies && bind.bound &&
        bind.scalings) {
        status = set_inputs(&bind, inputs ? inputs : &(parlor_inputs){0}, error);
    } else {
        status = fail_no_memory(error);
    }
    if (status == PARLOR_OK) {
        copy_tree(&bind);
        status = check_conditions(&bind.function->tree, error);
    }
    if (status == PARLOR_OK) {
        *function = bind.function;
    } else {
        parlor_function_free(bind.function);
    }
    free(bind.meanings);
    free(bind.starts);
    free(bind.copies);
    free(bind.bound);
    free(bind.scalings);
    return status;
}

void parlor_function_free(parlor_function *function) {
    if (function) {
        dice_tree_free(&function->tree);
        free(function->labels);
        free(function->strings);
        free(function->inputs);
        free(function->source);
        free(function);
    }
}

bool parlor_function_has_condition(const parlor_function *function) {
    return dice_condition(&function->tree) != DICE_NONE;
}

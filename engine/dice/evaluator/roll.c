/* One roll: the evaluator with a trace, trying until a try is kept. */
#include <stdlib.h>
#include <string.h>

#include "evaluator/evaluator.h"
#include "evaluator/text.h"

struct parlor_roll {
    int32_t result;
    dice_trace trace; /* whose function may be gone */
    char *strings;    /* that the labels point into */
    char *text;
};

/* A node has its own label, or else that of the nearest sum or pool that it is added into. */
static void share_labels(const dice_trace *trace, const char **label_of) {
    const dice_tree *tree = &trace->function->tree;
    for (uint32_t i = tree->node_count; i-- > 0;) {
        const dice_node *node = &tree->nodes[i];
        const dice_pool *pool = dice_node_pool(tree, i);
        uint32_t own = trace->first_label[i];
        if (own < trace->first_label[i + 1] && !trace->function->labels[own].is_constant) {
            label_of[i] = trace->function->labels[own].text;
        }
        if (node->op == DICE_ADD || node->op == DICE_SUBTRACT || node->op == DICE_BIND) {
            label_of[node->left] = label_of[i];
        }
        if (node->op == DICE_ADD) {
            label_of[node->right] = label_of[i];
        }
        if (pool && pool->clause_count == 0 && pool->source == SOURCE_OF) {
            label_of[pool->body] = label_of[i];
        }
        bool adds_parts = pool && pool->clause_count == 0 && pool->source == SOURCE_PARTS;
        for (uint32_t part = 0; adds_parts && part < pool->entry_count; part++) {
            label_of[dice_pool_entries(tree, pool)[part].node] = label_of[i];
        }
    }
}

static int by_place_in_text(const void *left, const void *right) {
    const traced_label *a = left;
    const traced_label *b = right;
    if (a->index != b->index) {
        return a->index < b->index ? -1 : 1;
    }
    return (a->time > b->time) - (a->time < b->time);
}

/* Gives the roll all that it needs of its function. False if memory ran out. */
static bool tell(parlor_roll *roll) {
    dice_trace *trace = &roll->trace;
    const parlor_function *function = trace->function;
    const char **label_of = calloc(function->tree.node_count, sizeof *label_of);
    roll->strings = malloc(function->strings_size + 1);
    roll->text = text_of_roll(trace, roll->result);
    bool has_room = label_of && roll->strings && roll->text;
    if (has_room) {
        memcpy(roll->strings, function->strings, function->strings_size);
        share_labels(trace, label_of);
    }
    for (size_t i = 0; has_room && i < trace->term_count; i++) {
        const char *label = label_of[trace->terms[i].node];
        trace->terms[i].term.label = label ? roll->strings + (label - function->strings) : NULL;
    }
    for (size_t i = 0; has_room && i < trace->label_count; i++) {
        parlor_label *label = &trace->labels[i].label;
        label->text = roll->strings + (label->text - function->strings);
    }
    if (trace->label_count > 0) {
        qsort(trace->labels, trace->label_count, sizeof *trace->labels, by_place_in_text);
    }
    free(label_of);
    return has_room;
}

static parlor_status try_until_kept(evaluator *self, const parlor_seed *seed, parlor_roll *roll) {
    parlor_random random;
    parlor_random_init(&random, seed, "dice roll", 0);
    self->stream.a = parlor_random_u32(&random);
    self->stream.b = parlor_random_u32(&random);
    self->stream.c = parlor_random_u32(&random);
    self->stream.d = parlor_random_u32(&random);
    self->trace = &roll->trace;
    parlor_status status;
    do {
        trace_restart(self->trace);
        status = evaluator_try(self);
    } while (status == PARLOR_OK && !evaluator_keeps_try(self));
    roll->result = self->values[dice_root(self->plans->tree)];
    return status != PARLOR_OK || tell(roll) ? status : PARLOR_NO_MEMORY;
}

parlor_status parlor_function_roll(const parlor_function *function, const parlor_seed *seed,
                                   uint64_t dice_budget, parlor_roll **roll,
                                   parlor_shortfall *shortfall, parlor_error *error) {
    parlor_roll *made = calloc(1, sizeof *made);
    pool_plans plans = {0};
    evaluator self = {0};
    parlor_status status = PARLOR_NO_MEMORY;
    if (made && trace_init(&made->trace, function) && pool_plans_init(&plans, &function->tree) &&
        evaluator_init(&self, &plans)) {
        self.budget.dice = self.budget.dice_left = dice_budget;
        status = try_until_kept(&self, seed, made);
    }
    if (status == PARLOR_OK) {
        *roll = made;
    } else {
        budget_explain(&self.budget, status, shortfall, error);
        parlor_roll_free(made);
    }
    evaluator_release(&self);
    pool_plans_release(&plans);
    return status;
}

void parlor_roll_free(parlor_roll *roll) {
    if (roll) {
        trace_release(&roll->trace);
        free(roll->strings);
        free(roll->text);
        free(roll);
    }
}

int32_t parlor_roll_result(const parlor_roll *roll) {
    return roll->result;
}

const parlor_term *parlor_roll_term(const parlor_roll *roll, size_t index) {
    return index < roll->trace.term_count ? &roll->trace.terms[index].term : NULL;
}

const parlor_label *parlor_roll_label(const parlor_roll *roll, size_t index) {
    return index < roll->trace.label_count ? &roll->trace.labels[index].label : NULL;
}

const char *parlor_roll_text(const parlor_roll *roll) {
    return roll->text;
}

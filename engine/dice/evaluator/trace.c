#include "evaluator/trace.h"

#include <stdlib.h>

#include "base/fail.h"
#include "language/arithmetic.h"

/* Pools list the dice of others again, and labels repeat, at no charge. So the budget alone does
 * not bound memory. */
enum { FREE_COPIES = 1 << 18, COPIES_PER_DIE = 8 };

/* Gives `items`, with room for one more than `count`; or NULL, leaving them as they were. */
static void *with_room(void *items, size_t count, size_t *room, size_t size) {
    if (count < *room) {
        return items;
    }
    void *more = reallocarray(items, 2 * count + 8, size);
    *room = more ? 2 * count + 8 : *room;
    return more;
}

bool trace_init(dice_trace *trace, const parlor_function *function) {
    uint32_t nodes = function->tree.node_count;
    *trace = (dice_trace){function, .term_of = calloc(nodes, sizeof *trace->term_of),
                          .first_label = calloc(nodes + 1, sizeof *trace->first_label)};
    for (uint32_t node = 0, label = 0; trace->first_label && node <= nodes; node++) {
        while (label < function->label_count && function->labels[label].node < node) {
            label++;
        }
        trace->first_label[node] = label;
    }
    return trace->term_of && trace->first_label;
}

void trace_free_term(traced_term *term) {
    free(term->dice);
    free(term->parts);
}

void trace_restart(dice_trace *trace) {
    while (trace->term_count > 0) {
        trace_free_term(&trace->terms[--trace->term_count]);
    }
    trace->label_count = 0;
}

void trace_release(dice_trace *trace) {
    trace_restart(trace);
    free(trace->terms);
    free(trace->labels);
    free(trace->term_of);
    free(trace->first_label);
}

void trace_die(traced_term *term, int32_t face) {
    if (term->status != PARLOR_OK) {
        return;
    }
    parlor_die *dice = with_room(term->dice, term->term.die_count, &term->dice_room, sizeof *dice);
    if (!dice) {
        term->status = PARLOR_NO_MEMORY;
        return;
    }
    term->dice = dice;
    dice[term->term.die_count++] = (parlor_die){face, PARLOR_DIE_KEPT, .rolled = face};
}

void trace_reroll(traced_term *term, int32_t face) {
    if (term->status == PARLOR_OK) {
        term->dice[term->term.die_count - 1].fate = PARLOR_DIE_REROLLED;
        trace_die(term, face);
    }
}

static void add_part(traced_term *term, parlor_die *die, int32_t face) {
    int32_t *parts = with_room(term->parts, term->part_count, &term->parts_room, sizeof *parts);
    if (!parts) {
        term->status = PARLOR_NO_MEMORY;
        return;
    }
    term->parts = parts;
    parts[term->part_count++] = face;
    die->part_count++;
}

void trace_explosion(traced_term *term, int32_t face) {
    if (term->status != PARLOR_OK) {
        return;
    }
    parlor_die *die = &term->dice[term->term.die_count - 1];
    if (die->part_count == 0) {
        add_part(term, die, die->value);
    }
    add_part(term, die, face);
    die->value = die->rolled = dice_apply(DICE_ADD, die->value, face);
}

void trace_limit(traced_term *term, dice_limits limits) {
    for (size_t i = 0; i < term->term.die_count; i++) {
        if (term->dice[i].fate == PARLOR_DIE_KEPT) {
            term->dice[i].value = dice_limit(limits, term->dice[i].value);
        }
    }
}

static bool has_too_many_copies(const dice_trace *trace, const dice_budget *budget) {
    return trace->copies > FREE_COPIES + COPIES_PER_DIE * (budget->dice - budget->dice_left);
}

/* A name alone is no term, but stands for the one that it names. */
static bool is_name_alone(const dice_trace *trace, uint32_t node) {
    const dice_pool *pool = dice_node_pool(&trace->function->tree, node);
    return pool && pool->source == SOURCE_NAME && pool->clause_count == 0;
}

void trace_part(dice_trace *trace, traced_term *term, uint32_t node, const dice_budget *budget) {
    const parlor_term *part = &trace->terms[trace->term_of[node]].term;
    if (is_name_alone(trace, term->node)) {
        trace->term_of[term->node] = trace->term_of[node];
        return;
    }
    trace->copies += part->die_count + 1;
    for (size_t i = 0; i < part->die_count && !has_too_many_copies(trace, budget); i++) {
        if (part->dice[i].fate == PARLOR_DIE_KEPT) {
            trace_die(term, part->dice[i].value);
        }
    }
}

/* Equal dice rank by place, so that each has a rank of its own. */
static int by_value(const void *left, const void *right) {
    const parlor_die *a = *(parlor_die *const *)left;
    const parlor_die *b = *(parlor_die *const *)right;
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* Marks the dice that were dropped, and those that were counted. False if memory ran out. */
static bool tell_fates(traced_term *term, const dice_set_list *left,
                       const dice_operands *operands) {
    parlor_die **ranked = calloc(term->term.die_count + 1, sizeof *ranked);
    if (!ranked) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < term->term.die_count; i++) {
        if (term->dice[i].fate == PARLOR_DIE_KEPT) {
            term->dice[i].fate = PARLOR_DIE_DROPPED; /* unless it proves to be left */
            ranked[count++] = &term->dice[i];
        }
    }
    qsort(ranked, count, sizeof *ranked, by_value);
    const dice_pool *pool = dice_node_pool(operands->tree, term->node);
    const dice_clause *count_clause = pool ? dice_pool_count_clause(operands->tree, pool) : NULL;
    for (size_t i = 0; i < left->count; i++) {
        dice_set set = left->sets[i];
        bool is_success = count_clause && dice_matches(count_clause->test, set.value,
                                                       operands->values[count_clause->operand]);
        for (size_t rank = set.rank; rank < set.rank + set.size && rank < count; rank++) {
            ranked[rank]->fate = PARLOR_DIE_KEPT;
            ranked[rank]->is_success = is_success;
        }
    }
    free(ranked);
    return true;
}

static parlor_status check_copies(const dice_trace *trace, uint32_t node, dice_budget *budget) {
    if (!has_too_many_copies(trace, budget)) {
        return PARLOR_OK;
    }
    return fail_at(&budget->error, PARLOR_TOO_COSTLY, trace->function->tree.nodes[node].span,
                   "This roll would list the same dice or labels too many times over. Read its "
                   "pools fewer times, or use fewer dice.");
}

parlor_status trace_keep(dice_trace *trace, traced_term *term, const dice_set_list *left,
                         int64_t total, const dice_operands *operands, dice_budget *budget) {
    parlor_status status = check_copies(trace, term->node, budget);
    if (status != PARLOR_OK || is_name_alone(trace, term->node)) {
        return status;
    }
    traced_term *terms =
        with_room(trace->terms, trace->term_count, &trace->terms_room, sizeof *terms);
    trace->terms = terms ? terms : trace->terms;
    if (!terms || term->status != PARLOR_OK || !tell_fates(term, left, operands)) {
        return PARLOR_NO_MEMORY;
    }
    for (size_t i = 0, parts = 0; i < term->term.die_count; parts += term->dice[i++].part_count) {
        term->dice[i].parts = term->dice[i].part_count > 0 ? term->parts + parts : NULL;
    }
    term->term.span = operands->tree->nodes[term->node].span;
    term->term.total = total;
    term->term.dice = term->dice;
    trace->term_of[term->node] = trace->term_count;
    terms[trace->term_count++] = *term;
    return PARLOR_OK;
}

parlor_status trace_labels(dice_trace *trace, uint32_t node, int64_t value, dice_budget *budget) {
    for (uint32_t i = trace->first_label[node]; i < trace->first_label[node + 1]; i++) {
        const dice_label *label = &trace->function->labels[i];
        size_t time = trace->label_count;
        traced_label *labels = with_room(trace->labels, time, &trace->labels_room, sizeof *labels);
        if (!labels) {
            return PARLOR_NO_MEMORY;
        }
        trace->labels = labels;
        trace->copies++;
        labels[trace->label_count++] = (traced_label){
            {label->text, label->span, label->is_constant ? label->value : value}, i, time};
    }
    return check_copies(trace, node, budget);
}

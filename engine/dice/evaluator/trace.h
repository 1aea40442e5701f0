/* The story of one try: every die of every pool, and the value of every label. The evaluator tells
 * it as it goes. A pool of n dice costs n log n time, and memory for each of them. */
#pragma once

#include "evaluator/budget.h"
#include "language/function.h"
#include "language/pool.h"
#include "language/sets.h"

/* A term, and the memory that it points into. Start from {.node}. */
typedef struct traced_term {
    parlor_term term;
    uint32_t node;
    parlor_die *dice;
    size_t dice_room;
    int32_t *parts;
    size_t part_count;
    size_t parts_room;
    parlor_status status; /* once it is not PARLOR_OK, dice are ignored */
} traced_term;

typedef struct traced_label {
    parlor_label label;
    uint32_t index; /* among the function's */
    size_t time;
} traced_label;

typedef struct dice_trace {
    const parlor_function *function;
    traced_term *terms;
    size_t term_count;
    size_t terms_room;
    traced_label *labels;
    size_t label_count;
    size_t labels_room;
    size_t *term_of;       /* by node: the latest term of a pool */
    uint32_t *first_label; /* by node: the index of its first label, or of the next node's */
    uint64_t copies;       /* of dice, that pools have listed again */
} dice_trace;

/* False if memory ran out. Release it either way. */
bool trace_init(dice_trace *trace, const parlor_function *function);
void trace_release(dice_trace *trace);

/* Forgets the try so far. */
void trace_restart(dice_trace *trace);

/* These add a die to a term, replace its last die, and add a roll to its last die. */
void trace_die(traced_term *term, int32_t face);
void trace_reroll(traced_term *term, int32_t face);
void trace_explosion(traced_term *term, int32_t face);

/* Applies `minimum` and `maximum`. */
void trace_limit(traced_term *term, dice_limits limits);

/* Adds the dice that the held pool `node` kept. */
void trace_part(dice_trace *trace, traced_term *term, uint32_t node, const dice_budget *budget);

/* Takes a finished term, of which the dice in `left` survived. If this fails, the term is still to
 * be freed, and any refusal is in the budget. */
parlor_status trace_keep(dice_trace *trace, traced_term *term, const dice_set_list *left,
                         int64_t total, const dice_operands *operands, dice_budget *budget);
void trace_free_term(traced_term *term);

/* Notes the labels of a node that has just been evaluated. Fails as trace_keep() does. */
parlor_status trace_labels(dice_trace *trace, uint32_t node, int64_t value, dice_budget *budget);

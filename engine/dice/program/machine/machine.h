/* The state of one run. All of it is on the heap, calls and loops too, so nothing recurses. */
#pragma once

#include "program/machine/memo.h"
#include "program/syntax/code.h"

/* A round of a loop takes at least this, beside the instructions of its body. */
enum { STEPS_PER_ROUND = 6 };

/* A list that grows within the budget. Start from {0}. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define list_make_room(work, list, extra)                                                          \
    ((list).count + (extra) > (list).capacity                                                      \
         ? (void)((list).capacity = 2 * (list).count + (extra) + 8,                                \
                  (list).items =                                                                   \
                      budget_resize(work, (list).items, 0, (list).capacity, sizeof *(list).items)) \
         : (void)0)

/* A new last item, to be set. */
#define list_add(work, list) (list_make_room(work, list, 1), &(list).items[(list).count++])

/* Scope is dynamic: a name has the value that the innermost call gave it. */
typedef struct binding {
    value held;
    uint32_t depth; /* of that call; 0 outside any */
    uint32_t name;  /* set only while it is hidden */
} binding;

typedef struct loop {
    sequence *over;
    size_t next;
    uint64_t steps_before;
    const instruction *start;
} loop;

typedef struct pending_output {
    faces *die;
    size_t name; /* where it starts in `names` */
    const instruction *at;
} pending_output;

typedef enum warning_kind {
    WARNING_DIVISION,
    WARNING_DEPTH,
    WARNING_NO_OUTPUT,
    WARNING_KINDS
} warning_kind;

typedef struct callee callee;
typedef struct frame frame;

typedef struct machine {
    budget work;
    const parlor_program *program;
    const instruction *at;

    LIST_OF(value) stack; /* always with room for as many more as the program has instructions */
    binding *bindings;    /* for each name */
    LIST_OF(binding) hidden;
    LIST_OF(loop) loops;
    LIST_OF(frame) frames;
    callee *callees; /* for each signature */
    value *constants;
    int64_t settings[SET_FUNCTION_DEPTH + 1];
    int64_t redefinitions;

    memo memo;
    memo_record records[OP_STOP]; /* of the operators' work on dice */
    faces *empty_die;
    double magnified; /* how much dropped results have enlarged chances that were not sure */

    LIST_OF(pending_output) outputs;
    LIST_OF(char) names;
    size_t next_name;
    const instruction *warned[WARNING_KINDS];
    double done; /* the share last reported */
} machine;

/* Ends the run with PARLOR_BAD_PROGRAM, at the instruction in hand. */
#define machine_refuse(self, ...) budget_fail(&(self)->work, PARLOR_BAD_PROGRAM, __VA_ARGS__)

static inline void machine_warn(machine *self, warning_kind kind) {
    self->warned[kind] = self->warned[kind] ? self->warned[kind] : self->at;
}

static inline value machine_empty_die(machine *self) {
    return die_value(faces_share(self->empty_die));
}

/* Gives a name a value, which it takes over, until the innermost call ends. */
static inline void machine_bind(machine *self, uint32_t name, value held) {
    binding *now = &self->bindings[name];
    if (now->depth == self->frames.count) {
        value_drop(&self->work, now->held);
    } else {
        *list_add(&self->work, self->hidden) = (binding){now->held, now->depth, name};
        now->depth = (uint32_t)self->frames.count;
    }
    now->held = held;
}

/* Runs the program to its end. */
void machine_execute(machine *self);

/* Calls of functions, each worked out once for all that it depends on.
 *
 * Scope is dynamic, so a call also depends on the names that it reads from its callers. Each
 * function keeps the list of those that it has ever been seen to read, itself or through its own
 * calls, and their values are part of its key in the memo. A result is stored under the list as it
 * stands at the end of the call, which holds all that this call read.
 *
 * A result that the function depth did not cut off holds at any depth that leaves room for it. */
#pragma once

#include "program/machine/library.h"
#include "program/machine/rolls.h"

struct callee {
    const definition *definition;
    const library_function *library; /* if it has no definition */
    const char *types;               /* NULL until it is defined or first called */
    LIST_OF(uint32_t) outer_names;
    bool *reads; /* for each name, whether it is among those; NULL until there is one */
    memo_record whole;
    memo_record cut_off;
};

struct frame {
    callee *function;
    const instruction *call;
    rolls *rolls; /* or NULL if it is run once */
    size_t arguments;
    size_t hidden; /* the lengths of the machine's lists before the call */
    size_t loops;
    int64_t deepest; /* the deepest call that was asked for within it */
    uint64_t steps_before;
};

/* Each takes from the stack and pushes on it as its opcode says, and gives the instruction that is
 * to run next. */
const instruction *call_begin(machine *self, const instruction *call);
const instruction *call_give_result(machine *self, value result);

void call_define(machine *self, const definition *defined);

void callee_add_outer_name(machine *self, callee *function, uint32_t name);

/* To be told of each name that is read. */
static inline void call_note_read(machine *self, uint32_t name) {
    if (self->bindings[name].depth != self->frames.count) {
        callee *function = self->frames.items[self->frames.count - 1].function;
        if (!function->reads || !function->reads[name]) {
            callee_add_outer_name(self, function, name);
        }
    }
}

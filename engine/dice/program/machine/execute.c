/* The loop that runs instructions. It works on numbers itself, and hands all else on. */
#include <inttypes.h>
#include <string.h>

#include "common/spelling.h"
#include "program/machine/calls.h"
#include "program/machine/operators.h"
#include "program/machine/outputs.h"

enum { STEPS_PER_INSTRUCTION = 3 };

#define HOT __attribute__((always_inline)) static inline

_Noreturn static void refuse_unset(machine *self, uint32_t name) {
    const char *typed = self->program->names[name];
    char next = self->program->text[self->program->places[self->at - self->program->code].end];
    if (next >= 'a' && next <= 'z' && next != 'd') {
        machine_refuse(self, "A word is all in lower case, and a name is all in capitals.");
    }
    spelling search = {typed, strlen(typed)};
    for (size_t i = 0; i < self->program->name_count; i++) {
        if (self->bindings[i].held.kind != VALUE_UNSET) {
            spelling_offer_if_close(&search, self->program->names[i]);
        }
    }
    if (search.length > 2 && search.nearest && spelling_is_close(&search)) {
        machine_refuse(self, "`%.60s` has no value. Did you mean `%.60s`?", typed, search.nearest);
    }
    machine_refuse(self, "`%.60s` has no value. Give it one first, as in `%.60s: 5`.%s", typed,
                   typed,
                   strcmp(typed, "D") == 0   ? " Dice are written with a small `d`."
                   : strcmp(typed, "F") == 0 ? " Fudge dice are written `4d{-1..1}`."
                                             : "");
}

HOT value load(machine *self, uint32_t name) {
    value held = self->bindings[name].held;
    if (held.kind == VALUE_UNSET) {
        refuse_unset(self, name);
    }
    call_note_read(self, name);
    return value_share(held);
}

/* Each of these takes its operands over. */
static value apply_to_two(machine *self, opcode op, value left, value right) {
    value result = operate_on_two(self, op, left, right);
    value_drop(&self->work, left);
    value_drop(&self->work, right);
    return result;
}

static value apply_to_one(machine *self, opcode op, value operand) {
    value result = operate_on_one(self, op, operand);
    value_drop(&self->work, operand);
    return result;
}

HOT void operate(machine *self, operation op, value *left, value right) {
    if (left->kind == VALUE_NUMBER && right.kind == VALUE_NUMBER &&
        (op != OPERATION_DIVIDE || right.number != 0)) {
        left->number = number_apply(&self->work, op, left->number, right.number);
    } else {
        *left = apply_to_two(self, (opcode)op, *left, right);
    }
}

HOT void select_at(machine *self, value *position, value within) {
    if (position->kind == VALUE_NUMBER && within.kind == VALUE_SEQUENCE) {
        uint64_t index = (uint64_t)position->number - 1;
        position->number = index < within.sequence->count ? within.sequence->items[index] : 0;
        value_drop(&self->work, within);
    } else {
        *position = apply_to_two(self, OP_AT, *position, within);
    }
}

/* Takes it over. `what` is the subject of the refusal. */
HOT int64_t as_number(machine *self, value given, const char *what) {
    if (given.kind != VALUE_NUMBER) {
        machine_refuse(self, "%s must be a number, and this is %s. %s", what,
                       value_kind_name(given),
                       given.kind == VALUE_DICE
                           ? "Hand them to a function that takes `N:n`, which is run for each "
                             "number that they can roll."
                           : "Add 0 to it for its sum.");
    }
    return given.number;
}

static int64_t as_total(machine *self, value given, const char *what) {
    if (given.kind != VALUE_SEQUENCE) {
        return as_number(self, given, what);
    }
    int64_t total = value_total(&self->work, given);
    value_drop(&self->work, given);
    return total;
}

static value *append(machine *self, value *top, uint32_t part) {
    budget *work = &self->work;
    int64_t times = part & PART_HAS_REPEATS ? as_total(self, *--top, "A count of repeats") : 1;
    int64_t end = part & PART_HAS_END ? as_total(self, *--top, "The end of a range") : 0;
    value given = *--top;
    sequence **list = &top[-1].sequence;
    size_t start = (*list)->count;
    if (part & PART_HAS_END) {
        sequence_add_range(work, list, as_total(self, given, "The start of a range"), end);
    } else {
        value whole =
            given.kind == VALUE_DICE ? die_value(value_as_die(self, given)) : value_share(given);
        size_t count = whole.kind == VALUE_DICE ? whole.die->count : 0;
        const int64_t *items =
            whole.kind == VALUE_DICE ? whole.die->values : value_items(&whole, &count);
        memcpy(sequence_extend(work, list, count), items, count * sizeof *items);
        value_drop(work, whole);
        value_drop(work, given);
    }
    if (times != 1) {
        sequence_repeat(work, list, start, times);
    }
    return top;
}

static void start_loop(machine *self, value over) {
    if (over.kind != VALUE_SEQUENCE) {
        machine_refuse(self, "A loop goes over a sequence, and this is %s. Write %s.",
                       value_kind_name(over),
                       over.kind == VALUE_DICE ? "`{d6}` for the numbers that dice can roll"
                                               : "`{1..5}` to go round 5 times");
    }
    budget_spend(&self->work, 10);
    *list_add(&self->work, self->loops) =
        (loop){over.sequence, 0, budget_spent(&self->work), self->at};
}

HOT bool goes_round(machine *self, uint32_t name) {
    loop *current = &self->loops.items[self->loops.count - 1];
    if (current->next < current->over->count) {
        machine_bind(self, name, number_value(current->over->items[current->next++]));
        return true;
    }
    shared_drop(&self->work, &current->over->head);
    self->loops.count--;
    return false;
}

static void set(machine *self, setting which, value given) {
    int64_t number = as_number(self, given, "A depth");
    if (which != SET_LOWEST_FIRST && number < 1) {
        machine_refuse(self, "A depth is 1 or more, and this is %" PRId64 ".", number);
    }
    self->settings[which] = number;
}

/* For an instruction that is rare, or slow in any case. Gives the next. */
static const instruction *execute_other(machine *self, const instruction *at, value **top) {
    const parlor_program *program = self->program;
    switch (at->op) {
    case OP_SEQUENCE:
        if (self->constants[at->index].kind != VALUE_UNSET) {
            *(*top)++ = value_share(self->constants[at->index]);
            return at + at->number + 1;
        }
        *(*top)++ = sequence_value(sequence_new(&self->work, 12));
        break;
    case OP_APPEND:
        *top = append(self, *top, at->index);
        break;
    case OP_KEEP:
        self->constants[at->index] = value_share((*top)[-1]);
        break;
    case OP_LOOP:
        start_loop(self, *--*top);
        return program->code + at->index;
    case OP_DEFINE:
        call_define(self, &program->definitions[at->number]);
        return program->code + at->index;
    case OP_NAME_TEXT:
        outputs_name_text(self, program->places[at - program->code]);
        break;
    case OP_NAME_VALUE:
        outputs_name_value(self, *--*top);
        value_drop(&self->work, **top);
        break;
    case OP_OUTPUT:
        outputs_add(self, *--*top, at->index);
        value_drop(&self->work, **top);
        break;
    case OP_SET:
        set(self, (setting)at->index, *--*top);
        break;
    case OP_DICE:
        --*top;
        (*top)[-1] = apply_to_two(self, OP_DICE, (*top)[-1], **top);
        break;
    default:
        (*top)[-1] = apply_to_one(self, at->op, (*top)[-1]);
        break;
    }
    return at + 1;
}

/* Calls keep the stack's height in the machine, and may move the stack. */
static const instruction *execute_call(machine *self, const instruction *at, const value *top) {
    self->stack.count = (size_t)(top - self->stack.items) - (at->op == OP_RESULT);
    return at->op == OP_CALL     ? call_begin(self, at)
           : at->op == OP_RESULT ? call_give_result(self, top[-1])
                                 : call_give_result(self, machine_empty_die(self));
}

/* Each operation has cases of its own, in which the compiler knows which it is. */
#define CASES_OF(op)                                                                               \
    case op:                                                                                       \
        top--;                                                                                     \
        operate(self, op, top - 1, *top);                                                          \
        break;                                                                                     \
    case OP_WITH_NUMBER + (op):                                                                    \
        operate(self, op, top - 1, number_value(at->number));                                      \
        break

/* Instructions are paid for at each loop and call, as only those can go back. */
void machine_execute(machine *self) {
    const instruction *code = self->program->code;
    value *top = self->stack.items;
    uint64_t unpaid = 0;
    for (const instruction *next = code;; unpaid += STEPS_PER_INSTRUCTION) {
        const instruction *at = self->at = next++;
        switch ((int)at->op) {
            CASES_OF(OPERATION_ADD);
            CASES_OF(OPERATION_SUBTRACT);
            CASES_OF(OPERATION_MULTIPLY);
            CASES_OF(OPERATION_DIVIDE);
            CASES_OF(OPERATION_POWER);
            CASES_OF(OPERATION_AND);
            CASES_OF(OPERATION_OR);
            CASES_OF(OPERATION_EQUAL);
            CASES_OF(OPERATION_UNEQUAL);
            CASES_OF(OPERATION_LESS);
            CASES_OF(OPERATION_AT_MOST);
            CASES_OF(OPERATION_GREATER);
            CASES_OF(OPERATION_AT_LEAST);
        case OP_NUMBER:
            *top++ = number_value(at->number);
            break;
        case OP_LOAD:
            *top++ = load(self, at->index);
            break;
        case OP_STORE:
            machine_bind(self, at->index, *--top);
            break;
        case OP_AT:
            top--;
            select_at(self, top - 1, *top);
            break;
        case OP_JUMP:
            next = code + at->index;
            break;
        case OP_JUMP_UNLESS:
            next = as_number(self, *--top, "A condition") ? next : code + at->index;
            break;
        case OP_NEXT:
            budget_spend(&self->work, unpaid + STEPS_PER_ROUND - STEPS_PER_INSTRUCTION);
            unpaid = 0;
            next = goes_round(self, (uint32_t)at->number) ? code + at->index : next;
            break;
        case OP_CALL:
        case OP_RESULT:
        case OP_NO_RESULT:
            budget_spend(&self->work, unpaid);
            unpaid = 0;
            next = execute_call(self, at, top);
            top = self->stack.items + self->stack.count;
            break;
        case OP_STOP:
            budget_spend(&self->work, unpaid);
            return;
        default: {
            value *moved = top; /* so that `top` can stay in a register */
            next = execute_other(self, at, &moved);
            top = moved;
            unpaid += 5;
        }
        }
    }
}

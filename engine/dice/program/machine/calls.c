#include "program/machine/calls.h"

#include <string.h>

#include "common/spelling.h"

enum { ANY_DEPTH = -1 };

void callee_add_outer_name(machine *self, callee *function, uint32_t name) {
    if (!function->reads) {
        function->reads =
            budget_allocate_zeroed(&self->work, self->program->name_count, sizeof(bool));
    }
    function->reads[name] = true;
    *list_add(&self->work, function->outer_names) = name;
}

void call_define(machine *self, const definition *defined) {
    callee *function = &self->callees[defined->signature];
    self->redefinitions += function->types && function->definition != defined;
    function->definition = defined;
    function->types = self->program->parameter_types + defined->first_parameter;
}

_Noreturn static void refuse_unknown(machine *self, uint32_t signature) {
    const parlor_program *program = self->program;
    const char *typed = program->signatures[signature];
    spelling search = {typed, strlen(typed)};
    for (size_t i = 0; i < program->definition_count; i++) {
        if (program->definitions[i].signature == signature) {
            machine_refuse(
                self, "The function [%.200s] is not defined yet. Move its definition up.", typed);
        }
        spelling_offer(&search, program->signatures[program->definitions[i].signature]);
    }
    for (const library_function *each = program_library; each->signature; each++) {
        spelling_offer(&search, each->signature);
    }
    if (strcmp(typed, "?") == 0) {
        machine_refuse(self, "Square brackets call a function. Group with round ones: `(d6 + 1)`.");
    }
    machine_refuse(self,
                   "There is no function [%.150s], where each ? is a value. The nearest is "
                   "[%.150s].%s",
                   typed, search.nearest,
                   search.nearest && strstr(search.nearest, "? ?")
                       ? " Dice side by side are read as one value, so put each in round brackets."
                       : "");
}

static void find_in_library(machine *self, uint32_t signature) {
    const library_function *each = program_library;
    while (each->signature && strcmp(each->signature, self->program->signatures[signature]) != 0) {
        each++;
    }
    if (!each->signature) {
        refuse_unknown(self, signature);
    }
    self->callees[signature].library = each;
    self->callees[signature].types = each->types;
}

/* The arguments are on top of the stack, and the outer names' values are laid above them. */
static memo_key key_of(machine *self, const instruction *call, int64_t depth_left) {
    const callee *function = &self->callees[call->index];
    value *end = self->stack.items + self->stack.count;
    for (size_t i = 0; i < function->outer_names.count; i++) {
        end[i] = self->bindings[function->outer_names.items[i]].held;
    }
    return (memo_key){
        {-1 - (int64_t)call->index, 2 * self->redefinitions + self->settings[SET_LOWEST_FIRST],
         self->settings[SET_EXPLODE_DEPTH], depth_left},
        end - call->number,
        (size_t)call->number + function->outer_names.count,
    };
}

static int64_t depth_left(const machine *self) {
    return self->settings[SET_FUNCTION_DEPTH] - (int64_t)self->frames.count;
}

static const memo_entry *recall(machine *self, const instruction *call) {
    callee *function = &self->callees[call->index];
    if (!function->whole.has_entries && !function->cut_off.has_entries) {
        return NULL;
    }
    memo_key key = key_of(self, call, ANY_DEPTH);
    const memo_entry *known = memo_find(&self->work, &self->memo, &function->whole, &key);
    if (known && known->height <= depth_left(self)) {
        return known;
    }
    key.facts[3] = depth_left(self);
    return memo_find(&self->work, &self->memo, &function->cut_off, &key);
}

static void remember(machine *self, const instruction *call, value result, int64_t height,
                     uint64_t steps_before) {
    callee *function = &self->callees[call->index];
    bool was_cut_off = height > depth_left(self);
    memo_record *record = was_cut_off ? &function->cut_off : &function->whole;
    if (memo_is_worthwhile(record, budget_spent(&self->work) - steps_before)) {
        memo_key key = key_of(self, call, was_cut_off ? depth_left(self) : ANY_DEPTH);
        memo_store(&self->work, &self->memo, record, &key, result, height);
    }
}

/* Puts the result in place of the arguments. What the call depended on, its caller now does. */
static const instruction *finish(machine *self, const instruction *call, value result,
                                 int64_t height) {
    for (int64_t i = 0; i < call->number; i++) {
        value_drop(&self->work, self->stack.items[--self->stack.count]);
    }
    self->stack.items[self->stack.count++] = result;
    if (self->frames.count > 0) {
        const callee *function = &self->callees[call->index];
        budget_spend(&self->work, 2 * function->outer_names.count);
        for (size_t i = 0; i < function->outer_names.count; i++) {
            call_note_read(self, function->outer_names.items[i]);
        }
        frame *caller = &self->frames.items[self->frames.count - 1];
        int64_t deepest = (int64_t)self->frames.count + height;
        caller->deepest = deepest > caller->deepest ? deepest : caller->deepest;
    }
    return call + 1;
}

static value apply_library(machine *self, const library_function *library, const value *arguments,
                           size_t count, size_t rolled) {
    if (rolled == 0) {
        return library->apply(self, arguments);
    }
    rolls *each = rolls_start(self, arguments, library->types, count);
    if (!each) {
        return machine_empty_die(self);
    }
    while (rolls_step(self, each, library->apply(self, rolls_arguments(each)))) {
    }
    return rolls_finish(self, each);
}

static const instruction *call_library(machine *self, const instruction *call, size_t rolled) {
    size_t count = (size_t)call->number;
    const value *arguments = self->stack.items + self->stack.count - count;
    const library_function *library = self->callees[call->index].library;
    bool has_dice = false;
    for (size_t i = 0; i < count; i++) {
        has_dice |= arguments[i].kind == VALUE_DICE;
    }
    const memo_entry *known = has_dice ? recall(self, call) : NULL;
    if (known) {
        return finish(self, call, value_share(known->result), 1);
    }
    uint64_t steps_before = budget_spent(&self->work);
    value result = apply_library(self, library, arguments, count, rolled);
    if (has_dice) {
        remember(self, call, result, 1, steps_before);
    }
    return finish(self, call, result, 1);
}

static const uint32_t *parameters_of(const machine *self, const frame *current) {
    return self->program->parameter_names + current->function->definition->first_parameter;
}

/* Backwards, since of two parameters with one name it is the first that counts. */
static inline const instruction *start_roll(machine *self, const frame *current) {
    const value *arguments =
        current->rolls ? rolls_arguments(current->rolls) : self->stack.items + current->arguments;
    const uint32_t *names = parameters_of(self, current);
    budget_spend(&self->work, 5 * (uint64_t)current->call->number);
    for (int64_t i = current->call->number; i-- > 0;) {
        machine_bind(self, names[i], value_share(arguments[i]));
    }
    return self->program->code + current->function->definition->start;
}

const instruction *call_begin(machine *self, const instruction *call) {
    budget *work = &self->work;
    callee *function = &self->callees[call->index];
    if (!function->types) {
        find_in_library(self, call->index);
    }
    size_t count = (size_t)call->number;
    size_t first = self->stack.count - count;
    budget_spend(work, 15 + 4 * count);
    size_t rolled = arguments_settle(self, self->stack.items + first, function->types, count);

    if (depth_left(self) <= 0) {
        machine_warn(self, WARNING_DEPTH);
        return finish(self, call, machine_empty_die(self), 1);
    }
    if (!function->definition) {
        return call_library(self, call, rolled);
    }
    const memo_entry *known = recall(self, call);
    if (known) {
        return finish(self, call, value_share(known->result), known->height);
    }
    if (self->frames.count == PARLOR_PROGRAM_MAX_DEPTH) {
        budget_refuse_outright(
            work,
            "This recursion goes past the limit of %d calls within one another. Give it a "
            "way to end, or lower the \"maximum function depth\".",
            PARLOR_PROGRAM_MAX_DEPTH);
    }
    uint64_t steps_before = budget_spent(work);
    rolls *each =
        rolled ? rolls_start(self, self->stack.items + first, function->types, count) : NULL;
    if (rolled && !each) {
        return finish(self, call, machine_empty_die(self), 1);
    }
    budget_spend(work, 20);
    list_make_room(work, self->stack, self->program->length);
    frame *current = list_add(work, self->frames);
    *current = (frame){function,
                       call,
                       each,
                       first,
                       self->hidden.count,
                       self->loops.count,
                       (int64_t)self->frames.count,
                       steps_before};
    return start_roll(self, current);
}

static const instruction *end_call(machine *self, value result) {
    frame ended = self->frames.items[--self->frames.count];
    while (self->hidden.count > ended.hidden) {
        binding outer = self->hidden.items[--self->hidden.count];
        value_drop(&self->work, self->bindings[outer.name].held);
        self->bindings[outer.name] = outer;
    }
    int64_t height = ended.deepest - (int64_t)self->frames.count;
    remember(self, ended.call, result, height, ended.steps_before);
    return finish(self, ended.call, result, height);
}

const instruction *call_give_result(machine *self, value result) {
    const frame *current = &self->frames.items[self->frames.count - 1];
    self->at = current->call;
    while (self->loops.count > current->loops) {
        shared_drop(&self->work, &self->loops.items[--self->loops.count].over->head);
    }
    if (!current->rolls) {
        return end_call(self, result);
    }
    const uint32_t *names = parameters_of(self, current);
    for (int64_t i = 0; i < current->call->number; i++) {
        value *held = &self->bindings[names[i]].held;
        if (held->kind == VALUE_SEQUENCE) { /* so that the next roll can take its place */
            value_drop(&self->work, *held);
            held->kind = VALUE_UNSET;
        }
    }
    return rolls_step(self, current->rolls, result)
               ? start_roll(self, current)
               : end_call(self, rolls_finish(self, current->rolls));
}

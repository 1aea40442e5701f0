/* The way in to running a program, and how far a run has got. */
#include <math.h>
#include <stdlib.h>

#include "program/machine/calls.h"
#include "program/machine/outputs.h"

enum { DEFAULT_EXPLODE_DEPTH = 2, DEFAULT_FUNCTION_DEPTH = 10, MILESTONES_PER_CALL = 20 };

/* A rough measure of the work before an instruction: its calls, outputs and loops, outside
 * functions. */
static double milestones_before(const machine *self, const instruction *end) {
    const instruction *code = self->program->code;
    size_t count = 0;
    for (const instruction *at = code; at < end;
         at = at->op == OP_DEFINE ? code + at->index : at + 1) {
        count += at->op == OP_CALL ? MILESTONES_PER_CALL : at->op == OP_OUTPUT || at->op == OP_NEXT;
    }
    return (double)count;
}

static double share_done(const machine *self) {
    const parlor_program *program = self->program;
    const frame *outermost = self->frames.count > 0 ? self->frames.items : NULL;
    double reached = milestones_before(self, outermost ? outermost->call : self->at);
    if (outermost && outermost->rolls) {
        reached +=
            MILESTONES_PER_CALL * rolls_done(outermost->rolls) / rolls_total(outermost->rolls);
    }
    size_t loops = outermost ? outermost->loops : self->loops.count;
    for (size_t i = loops < 4 ? loops : 4; i-- > 0;) { /* deeper ones hardly move it */
        const loop *each = &self->loops.items[i];
        double start = milestones_before(self, each->start);
        double body = milestones_before(self, program->code + each->start->index + 1) - start;
        double rounds = each->next > 0 ? (double)each->next - 1 : 0;
        reached = start + (rounds * body + reached - start) / fmax((double)each->over->count, 1);
    }
    return reached / fmax(milestones_before(self, program->code + program->length), 1);
}

/* The budget knows only the share of its limit that is spent. */
static bool report_progress(void *context, double spent) {
    machine *self = context;
    self->done = fmin(fmax(self->done, fmax(spent, share_done(self))), 1);
    return self->progress.report(self->progress.context, self->done);
}

/* When the run would end, if something that has `begun` so many of its rounds went on alike. */
static double extrapolated(double end_of_round, uint64_t steps_before, double begun,
                           double rounds) {
    return (double)steps_before + (end_of_round - (double)steps_before) * rounds / fmax(begun, 1);
}

/* The rounds of loops multiply. Those of calls within calls mostly do not, thanks to the memo. */
static double steps_likely(const machine *self) {
    double spent = fmax((double)budget_spent(&self->work), self->work.wanted_steps);
    double end = spent;
    for (size_t i = 0; i < self->frames.count; i++) {
        const frame *each = &self->frames.items[i];
        if (each->rolls) {
            end = fmax(end, extrapolated(spent, each->steps_before, rolls_done(each->rolls) + 1,
                                         rolls_total(each->rolls)));
        }
    }
    size_t loops = self->frames.count > 1 ? self->frames.items[1].loops : self->loops.count;
    for (size_t i = loops; i-- > 0;) {
        const loop *each = &self->loops.items[i];
        end = fmax(end, extrapolated(end, each->steps_before, (double)each->next,
                                     (double)each->over->count));
    }
    return end;
}

static uint64_t saturated(double figure) {
    return figure < 0x1p64 ? (uint64_t)figure : UINT64_MAX;
}

static void make_room(void *context) {
    machine *self = context;
    memo_empty(&self->work, &self->memo);
}

static void start(machine *self) {
    budget *work = &self->work;
    work->make_room = make_room;
    work->context = self;
    const parlor_program *program = self->program;
    self->at = program->code;
    self->magnified = 1;
    self->settings[SET_EXPLODE_DEPTH] = DEFAULT_EXPLODE_DEPTH;
    self->settings[SET_FUNCTION_DEPTH] = DEFAULT_FUNCTION_DEPTH;
    list_make_room(work, self->stack, program->length);
    self->bindings = budget_take_zeroed(work, program->name_count, sizeof *self->bindings);
    self->callees = budget_take_zeroed(work, program->signature_count, sizeof *self->callees);
    self->constants = budget_take_zeroed(work, program->constant_count + 1, sizeof(value));
    self->empty_die = faces_new(work, 0);
}

/* The results are still held, and the steps go on from where they were. */
static void run_again_with_jitter(machine *self, const parlor_results *results) {
    budget *work = &self->work;
    budget_give_all(work);
    *self = (machine){*work, self->program, .progress = self->progress, .done = self->done};
    work->jitters = true;
    start(self);
    machine_execute(self);
    outputs_confirm(self, results);
}

static parlor_status run_or_fail(machine *self, parlor_results **results) {
    if (setjmp(self->work.way_out)) {
        return self->work.error.status;
    }
    start(self);
    machine_execute(self);
    *results = outputs_as_results(self);
    if (!outputs_are_sure(self)) {
        run_again_with_jitter(self, *results);
    }
    return PARLOR_OK;
}

parlor_status parlor_program_run(const parlor_program *program, const parlor_running *running,
                                 parlor_results **results, parlor_program_cost *cost,
                                 parlor_error *error) {
    machine self = {.work.limits = *running, .program = program, .progress = running->progress};
    budget *work = &self.work;
    work->limits.progress = (parlor_progress){self.progress.report ? report_progress : NULL, &self};
    parlor_results *made = NULL;
    parlor_status status = run_or_fail(&self, &made);
    if (cost) {
        *cost =
            (parlor_program_cost){saturated(steps_likely(&self)),
                                  saturated(fmax(work->wanted_bytes, (double)work->peak_bytes))};
    }
    if (status == PARLOR_OK) {
        *results = made;
    } else {
        parlor_results_free(made);
        error_set(error, status,
                  (parlor_span[]){program_span(program, program->places[self.at - program->code])},
                  "%s", work->error.message);
    }
    budget_give_all(work);
    return status;
}

/* The way in to running a program. */
#include <math.h>
#include <stdlib.h>

#include "program/machine/calls.h"
#include "program/machine/outlook.h"
#include "program/machine/outputs.h"

enum { DEFAULT_EXPLODE_DEPTH = 2, DEFAULT_FUNCTION_DEPTH = 10 };

/* The budget calls this now and then. It knows only the share of its limit that is spent. */
static bool look_ahead(void *context, double spent) {
    machine *self = context;
    budget *work = &self->work;
    if ((double)budget_spent(work) + STEPS_PER_ROUND * outlook_rounds_to_come(self) >
        (double)work->limits.max_steps) {
        budget_refuse_steps(work);
    }
    if (!self->progress.report) {
        return true;
    }
    self->done = fmin(fmax(self->done, fmax(spent, outlook_share_done(self))), 1);
    return self->progress.report(self->progress.context, self->done);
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
    work->limits.progress = (parlor_progress){look_ahead, &self};
    parlor_results *made = NULL;
    parlor_status status = run_or_fail(&self, &made);
    if (cost) {
        *cost =
            (parlor_program_cost){saturated(outlook_steps_likely(&self)),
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

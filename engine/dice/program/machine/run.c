/* The way in to running a program. */
#include <math.h>
#include <stdlib.h>

#include "program/machine/calls.h"
#include "program/machine/outlook.h"
#include "program/machine/outputs.h"
#include "shared/figures.h"

enum { DEFAULT_EXPLODE_DEPTH = 2, DEFAULT_FUNCTION_DEPTH = 10 };

/* Refuses a run whose loops are sure not to fit, and tells the caller how far it is. */
static bool look_ahead(void *context, double spent) {
    machine *self = context;
    budget *work = &self->work;
    if ((double)budget_spent(work) + STEPS_PER_ROUND * outlook_rounds_to_come(self) >
        (double)work->limits.max_steps) {
        budget_refuse_steps(work);
    }
    const parlor_progress *progress = &work->limits.progress;
    if (!progress->report) {
        return true;
    }
    self->done = fmin(fmax(self->done, fmax(spent, outlook_share_done(self))), 1);
    return progress->report(progress->context, self->done);
}

static void make_room(void *context) {
    machine *self = context;
    memo_empty(&self->work, &self->memo);
}

static void start(machine *self) {
    budget *work = &self->work;
    work->make_room = make_room;
    work->check_in = look_ahead;
    work->context = self;
    const parlor_program *program = self->program;
    self->at = program->code;
    self->magnified = 1;
    self->settings[SET_EXPLODE_DEPTH] = DEFAULT_EXPLODE_DEPTH;
    self->settings[SET_FUNCTION_DEPTH] = DEFAULT_FUNCTION_DEPTH;
    list_make_room(work, self->stack, program->length);
    self->bindings = budget_allocate_zeroed(work, program->name_count, sizeof *self->bindings);
    self->callees = budget_allocate_zeroed(work, program->signature_count, sizeof *self->callees);
    self->constants = budget_allocate_zeroed(work, program->constant_count + 1, sizeof(value));
    self->empty_die = faces_new(work, 0);
}

/* The results are still held, and the steps go on from where they were. */
static void run_again_with_jitter(machine *self, const parlor_results *results) {
    budget *work = &self->work;
    budget_free_all(work);
    *self = (machine){*work, self->program, .done = self->done};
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
    machine self = {.work.limits = *running, .program = program};
    budget *work = &self.work;
    parlor_results *made = NULL;
    parlor_status status = run_or_fail(&self, &made);
    if (cost) {
        *cost = (parlor_program_cost){
            dice_saturated(outlook_steps_likely(&self)),
            dice_saturated(fmax(work->wanted_bytes, (double)work->peak_bytes))};
    }
    if (status == PARLOR_OK) {
        *results = made;
    } else {
        parlor_results_free(made);
        error_set(error, status,
                  (parlor_span[]){program_span(program, program->places[self.at - program->code])},
                  "%s", work->error.message);
    }
    budget_free_all(work);
    return status;
}

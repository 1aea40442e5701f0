#include "dice/job.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "common/array.h"
#include "dice/estimate.h"
#include "dice/options.h"
#include "dice/report.h"

/* None of the JSON changes once it is here, so views may share it. */
typedef struct job {
    json_t *options;
    parlor_seed seed;
    json_t *estimate; /* once finished */
    json_t *problem;  /* once failed */
} job;

static json_t *open_job(const json_t *request, const char *seed, problem *problem) {
    (void)seed;
    json_t *options = dice_options_settle(request, &job_allowance, problem);
    if (!options || !dice_estimate_admit(options, &job_allowance, problem)) {
        json_decref(options);
        return NULL;
    }
    return json_pack("{so sn sn}", "options", options, "secret", "opening");
}

static void *start_job(const json_t *header) {
    json_t *options = json_object_get(header, "options");
    if (!json_text_or(options, "expression", NULL) ||
        !json_is_array(json_object_get(options, "args")) ||
        !json_is_object(json_object_get(options, "variables"))) {
        return NULL;
    }
    job *job = allocate(sizeof *job);
    job->options = json_incref(options);
    job->seed = parlor_seed_from_text(json_text_or(header, "seed", ""));
    return job;
}

/* Another version may plan otherwise, so only the options' form is checked. */
static bool audit_opening(const json_t *header, problem *problem) {
    const json_t *options = json_object_get(header, "options");
    json_t *settled = dice_options_settle(options, &job_allowance, problem);
    bool sound = settled && (json_same(settled, options) ||
                             refuse_record(problem, "Its `options` are not those of any job."));
    json_decref(settled);
    return sound;
}

static json_t *decide_run(const void *state, const json_t *request, session_turn *turn,
                          problem *problem) {
    (void)request;
    const job *job = state;
    json_t *estimate = dice_estimate(job->options, &job->seed, &job_allowance,
                                     (parlor_progress){turn->report, turn->context}, problem);
    return estimate ? json_pack("{ss so}", "status", "finished", "estimate", estimate) : NULL;
}

static bool apply_run(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    job *job = state;
    if (json_text_is(reply, "status", "finished")) {
        job->estimate = json_incref(json_object_get(reply, "estimate"));
    } else if (json_text_is(reply, "status", "failed")) {
        job->problem = json_incref(json_object_get(reply, "problem"));
    }
    return json_is_object(job->estimate) || json_is_object(job->problem);
}

/* As json_same(), but for the last digits of reals, which another version may round otherwise. */
static bool nearly_same(const json_t *a, const json_t *b) {
    const char *name;
    size_t index;
    json_t *member;
    bool same =
        json_object_size(a) == json_object_size(b) && json_array_size(a) == json_array_size(b);
    if (json_is_object(a) && json_is_object(b)) {
        json_object_foreach((json_t *)a, name, member) {
            same = same && nearly_same(member, json_object_get(b, name));
        }
        return same;
    }
    if (json_is_array(a) && json_is_array(b)) {
        json_array_foreach(a, index, member) {
            same = same && nearly_same(member, json_array_get(b, index));
        }
        return same;
    }
    if (json_is_real(a) && json_is_number(b)) {
        return fabs(json_real_value(a) - json_number_value(b)) <= 1e-12 * fabs(json_real_value(a));
    }
    return a == b || json_same(a, b);
}

/* What any version would say: an exact answer solved again, or a sample's summary of its counts. */
static json_t *expected_facts(const job *job, const json_t *estimate, problem *problem) {
    if (json_text_is(estimate, "method", "sampled")) {
        return dice_summarize(json_integer_or(job->options, "samples", 0),
                              json_object_get(estimate, "outcomes"), job->options, problem);
    }
    json_t *options = json_copy(job->options);
    json_object_update_new(options, json_pack("{ss sI}", "method", "exact", "exact_budget",
                                              (json_int_t)job_allowance.steps.value));
    json_t *expected =
        dice_estimate(options, &job->seed, &job_allowance, (parlor_progress){0}, problem);
    json_decref(options);
    return expected;
}

static bool audit_run(const void *state, const json_t *request, const json_t *reply,
                      problem *problem) {
    static const char *const facts[] = {"method",    "samples",      "confidence", "error_bound",
                                        "min",       "max",          "mean",       "stddev",
                                        "quantiles", "total_weight", "outcomes"};
    (void)request;
    const job *job = state;
    const json_t *estimate = json_object_get(reply, "estimate");
    const char *method = json_text_or(estimate, "method", "");
    if (!json_text_is(job->options, "method", "auto") &&
        !json_text_is(job->options, "method", method)) {
        return refuse_record(problem, "Its `method` is not the one that was asked for.");
    }
    if (json_text_is(estimate, "method", "sampled") &&
        !json_boolean_or(job->options, "outcomes", true)) {
        return true; /* without its counts, only a replay can check a sample */
    }
    json_t *expected = expected_facts(job, estimate, problem);
    bool sound = expected != NULL;
    for (size_t i = 0; sound && i < COUNT_OF(facts); i++) {
        sound =
            nearly_same(json_object_get(expected, facts[i]), json_object_get(estimate, facts[i])) ||
            refuse_record(problem, "Its estimate has the wrong `%s`.", facts[i]);
    }
    json_decref(expected);
    return sound;
}

static json_t *decide_cancel(const void *state, const json_t *request, session_turn *turn,
                             problem *problem) {
    (void)state, (void)request, (void)turn, (void)problem;
    return json_pack("{ss}", "status", "cancelled");
}

static void view_job(const void *state, json_t *view) {
    const job *job = state;
    json_object_update_new(
        view, json_pack("{sO* sO*}", "estimate", job->estimate, "problem", job->problem));
}

static size_t job_size(const void *state) {
    const job *job = state;
    return sizeof *job + json_footprint(job->options) + json_footprint(job->estimate) +
           json_footprint(job->problem);
}

static void free_job(void *state) {
    job *job = state;
    json_decref(job->options);
    json_decref(job->estimate);
    json_decref(job->problem);
    free(job);
}

static const session_move moves[] = {
    {"run", NULL, decide_run, apply_run, audit_run},
    {"cancel", NULL, decide_cancel},
    {0},
};

const session_kind dice_job_kind = {
    .name = "dice_job",
    .moves = moves,
    .job_move = "run",
    .open = open_job,
    .start = start_job,
    .audit = audit_opening,
    .view = view_job,
    .size = job_size,
    .free = free_job,
};

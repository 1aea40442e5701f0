#include "dice/routes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "common/heap.h"
#include "core/call.h"
#include "dice/audit.h"
#include "dice/estimate.h"
#include "dice/options.h"

/* None of the JSON changes once it is here, so views may share it. */
typedef struct job {
    json_t *options;
    parlor_seed seed;
    json_t *estimate; /* once finished; verbatim, as it may be megabytes */
    json_t *problem;  /* once failed */
} job;

static json_t *open_job(const json_t *request, const char *seed, problem *problem) {
    (void)seed;
    json_t *options = dice_options_settle(request, &job_allowance, problem);
    if (!options || !dice_estimate_admit(options, &job_allowance, &(dice_effort){0}, problem)) {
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

static json_t *decide_run(const void *state, const json_t *request, session_turn *turn,
                          problem *problem) {
    (void)request;
    const job *job = state;
    json_t *estimate = dice_estimate(job->options, &job->seed, &job_allowance,
                                     (parlor_progress){turn->report, turn->context}, NULL, problem);
    return estimate ? json_pack("{ss so}", "status", "finished", "estimate", estimate) : NULL;
}

static bool apply_run(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    job *job = state;
    const json_t *estimate = json_object_get(reply, "estimate");
    if (json_text_is(reply, "status", "finished") && json_is_object(estimate)) {
        char *text = json_print(estimate);
        job->estimate = json_verbatim(text);
        free(text);
    } else if (json_text_is(reply, "status", "failed")) {
        job->problem = json_incref(json_object_get(reply, "problem"));
    }
    return job->estimate || json_is_object(job->problem);
}

static bool audit_run(const void *state, const json_t *request, const json_t *reply,
                      problem *problem) {
    (void)request;
    const job *job = state;
    return dice_audit_estimate(job->options, &job->seed, json_object_get(reply, "estimate"),
                               problem);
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

/* A result is stored compressed, and the largest then takes about an eighth of a reply's limit. */
static size_t room_for_job(const void *state) {
    (void)state;
    return (size_t)reply_bytes.value / 8;
}

static void free_job(void *state) {
    job *job = state;
    bool was_large = heap_is_much((double)job_size(job));
    json_decref(job->options);
    json_decref(job->estimate);
    json_decref(job->problem);
    free(job);
    if (was_large) {
        heap_trim();
    }
}

static const session_move moves[] = {
    {"run", NULL, decide_run, apply_run, audit_run},
    {"cancel", NULL, decide_cancel},
    {0},
};

const session_kind dice_job_kind = {
    .name = "dice_job",
    .engine = parlor_dice_version,
    .moves = moves,
    .job_move = "run",
    .open = open_job,
    .start = start_job,
    .audit = dice_audit_options,
    .view = view_job,
    .size = job_size,
    .free = free_job,
    .room = room_for_job,
};

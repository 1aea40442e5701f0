#include "dice/routes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "common/heap.h"
#include "core/call.h"
#include "dice/job.h"

static const dice_job_type *type_of(const json_t *options) {
    return json_object_get(options, "program") ? &dice_program_job : &dice_estimate_job;
}

/* None of the JSON changes once it is here, so views may share it. */
typedef struct job {
    const dice_job_type *type;
    json_t *options;
    parlor_seed seed;
    json_t *result;  /* once finished; verbatim, as it may be megabytes */
    json_t *problem; /* once failed */
} job;

static json_t *open_job(const json_t *request, const char *seed, problem *problem) {
    (void)seed;
    json_t *options = type_of(request)->settle(request, problem);
    if (!options || !type_of(request)->admit(request, options, problem)) {
        json_decref(options);
        return NULL;
    }
    return json_pack("{so sn sn}", "options", options, "secret", "opening");
}

static void *start_job(const json_t *header) {
    json_t *options = json_object_get(header, "options");
    bool has_expression = json_text_or(options, "expression", NULL) &&
                          json_is_array(json_object_get(options, "args")) &&
                          json_is_object(json_object_get(options, "variables"));
    if (!has_expression && !json_text_or(options, "program", NULL)) {
        return NULL;
    }
    job *job = allocate(sizeof *job);
    job->type = type_of(options);
    job->options = json_incref(options);
    job->seed = parlor_seed_from_text(json_text_or(header, "seed", ""));
    return job;
}

/* Another version may plan otherwise, so only the form of the options is checked. */
static bool audit_job(const json_t *header, problem *problem) {
    const json_t *options = json_object_get(header, "options");
    json_t *settled = type_of(options)->settle(options, problem);
    bool sound = settled && (json_same(settled, options) ||
                             refuse_record(problem, "Its `options` are not those of any job."));
    json_decref(settled);
    return sound && (json_is_null(json_object_get(header, "opening")) ||
                     refuse_record(problem, "A job's `opening` is null."));
}

static json_t *decide_run(const void *state, const json_t *request, session_turn *turn,
                          problem *problem) {
    (void)request;
    const job *job = state;
    json_t *result = job->type->run(job->options, &job->seed,
                                    (parlor_progress){turn->report, turn->context}, problem);
    return result ? json_pack("{ss so}", "status", "finished", job->type->result, result) : NULL;
}

static bool apply_run(void *state, const json_t *request, const json_t *reply) {
    (void)request;
    job *job = state;
    const json_t *result = json_object_get(reply, job->type->result);
    if (json_text_is(reply, "status", "finished") && json_is_object(result)) {
        char *text = json_print(result);
        job->result = json_verbatim(text);
        free(text);
    } else if (json_text_is(reply, "status", "failed")) {
        job->problem = json_incref(json_object_get(reply, "problem"));
    }
    return job->result || json_is_object(job->problem);
}

static bool audit_run(const void *state, const json_t *request, const json_t *reply,
                      problem *problem) {
    (void)request;
    const job *job = state;
    return job->type->audit(job->options, &job->seed, json_object_get(reply, job->type->result),
                            problem);
}

static json_t *decide_cancel(const void *state, const json_t *request, session_turn *turn,
                             problem *problem) {
    (void)state, (void)request, (void)turn, (void)problem;
    return json_pack("{ss}", "status", "cancelled");
}

static void view_job(const void *state, json_t *view) {
    const job *job = state;
    json_object_update_new(view,
                           json_pack("{sO sO* sO*}", "options", job->options, job->type->result,
                                     job->result, "problem", job->problem));
}

static size_t job_size(const void *state) {
    const job *job = state;
    return sizeof *job + json_footprint(job->options) + json_footprint(job->result) +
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
    json_decref(job->result);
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
    .audit = audit_job,
    .view = view_job,
    .size = job_size,
    .free = free_job,
    .room = room_for_job,
};

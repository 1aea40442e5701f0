/* What a job can be asked: an estimate or a program. job.c makes a session of either. */
#pragma once

#include <parlor/dice.h>

#include "base/json.h"

typedef struct dice_job_type {
    const char *result; /* the field that has it */

    /* The options of a request, with their defaults. Settling them again changes nothing. */
    json_t *(*settle)(const json_t *request, problem *problem);

    /* Refuses a job that can be seen to fail. */
    bool (*admit)(const json_t *request, const json_t *options, problem *problem);
    json_t *(*run)(const json_t *options, const parlor_seed *seed, parlor_progress progress,
                   problem *problem);

    /* Checks a record's result, whichever version of the engine made it. */
    bool (*audit)(const json_t *options, const parlor_seed *seed, const json_t *result,
                  problem *problem);
} dice_job_type;

extern const dice_job_type dice_estimate_job;
extern const dice_job_type dice_program_job;

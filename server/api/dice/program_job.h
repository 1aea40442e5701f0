/* What a job does that is given a `program`. job.c says what each of these is for. */
#pragma once

#include <parlor/dice.h>

#include "base/json.h"

json_t *program_job_admit(const json_t *request, problem *problem);
json_t *program_job_run(const json_t *options, const parlor_seed *seed, parlor_progress progress,
                        problem *problem);
bool program_job_audit_header(const json_t *header, problem *problem);
bool program_job_audit_result(const json_t *options, const parlor_seed *seed, const json_t *result,
                              problem *problem);

/* The refusals and warnings that several dice routes give. */
#pragma once

#include "core/call.h"
#include "dice/limits.h"

/* Adds a sentence to a problem's detail. */
void dice_advise(problem *problem, const char *advice);

/* Adds that a job has higher limits, unless the allowance is a job's. */
void dice_point_to_jobs(problem *problem, const dice_allowance *allowance);

/* If the text that was refused as an expression is a program, says where to send it instead. */
void dice_point_to_programs(problem *problem, const char *text);

/* For work that its timer stopped. */
void dice_refuse_overrun(problem *problem, const dice_allowance *allowance, const char *advice);

/* As refuse_engine(), for an error from rolling; it adds the numbers of an exhausted budget. */
bool dice_refuse_rolling(problem *problem, const parlor_error *error, parlor_shortfall shortfall);

/* Refuses a reply of that size as `too_costly` if it is past the limit. */
bool dice_reply_fits(size_t bytes, const char *advice, problem *problem);
size_t dice_printed_size(const json_t *value);

json_t *dice_warning_to_json(const parlor_warning *warning);

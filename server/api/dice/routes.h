/* What the dice files give to the route table, and that to the server. */
#pragma once

#include "core/call.h"

extern const api_module dice_module;

enum { DICE_FORMATS = API_JSON | API_TEXT | API_CSV };

/* Answers with an estimate, taking the reference, or passes on the refusal if that is NULL. CSV
 * needs its outcomes, and text their counts or weights too. */
api_answer dice_estimate_answer(api_format format, json_t *estimate);
void dice_print_csv(buffer *out, const json_t *estimate);

/* The same for a sweep, as JSON or CSV. */
api_answer dice_sweep_answer(api_format format, json_t *sweep);

/* An estimate or a program as a session: it has no secret, and its one event is its end. */
extern const session_kind dice_job_kind;

/* In a URL a bare `+` stands for a space, but people type `?expression=2d6+3` all the same. This
 * leaves the query's `expression` as the one reading that parses, or refuses it. */
bool dice_settle_plus_signs(api_call *call);

/* One throw, with the fate of every die. */
api_handler dice_roll;
json_t *dice_roll_reply(const json_t *request, problem *problem);

/* The estimate of a stored sample: `samples`, and `counts`, each a `value` and its `count`. */
json_t *dice_summarize(int64_t samples, const json_t *counts, const json_t *options,
                       problem *problem);

/* One estimate's summary for each value of one or two variables. `request` is the call's body, or
 * its query. */
api_answer dice_sweep(api_call *call, json_t *request);

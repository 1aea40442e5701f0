#include "dice/routes.h"

#include "dice/estimate.h"
#include "dice/program.h"
#include "dice/program_report.h"

static api_answer answer_estimate(api_call *call, json_t *request) {
    api_format format = api_wanted_format(call, DICE_FORMATS);
    if (format != API_JSON) {
        json_object_update_new(
            request, json_pack("{sb sb}", "outcomes", true, "weights", format == API_TEXT));
    }
    return dice_estimate_answer(format, dice_estimate_reply(request, &call_allowance,
                                                            (parlor_progress){0}, &call->problem));
}

static api_answer estimate_body(api_call *call) {
    return answer_estimate(call, call->body);
}

static api_answer estimate_query(api_call *call) {
    return dice_settle_plus_signs(call) ? answer_estimate(call, call->query) : API_REFUSED;
}

static api_answer sweep_body(api_call *call) {
    return dice_sweep(call, call->body);
}

static api_answer sweep_query(api_call *call) {
    return dice_settle_plus_signs(call) ? dice_sweep(call, call->query) : API_REFUSED;
}

static api_answer summarize(api_call *call) {
    json_t *estimate =
        dice_summarize(json_integer_or(call->body, "samples", 0),
                       json_object_get(call->body, "counts"), call->body, &call->problem);
    return dice_estimate_answer(api_wanted_format(call, DICE_FORMATS), estimate);
}

static api_answer run_program(api_call *call) {
    problem *problem = &call->problem;
    parlor_results *results =
        dice_program_run(call->body, &call_allowance, (parlor_progress){0}, problem);
    if (!results) {
        return API_REFUSED;
    }
    buffer csv = {0};
    bool is_csv = api_wanted_format(call, API_JSON | API_CSV) == API_CSV;
    json_t *reply = is_csv ? NULL : dice_program_report(results, call->body, problem);
    bool has_csv = is_csv && dice_program_print_csv(&csv, results, problem);
    parlor_results_free(results);
    api_answer answer = has_csv ? api_text(API_CSV, &csv) : api_json(reply);
    buffer_free(&csv);
    return answer;
}

static const api_route routes[] = {
    {"POST", "/v1/dice/roll", dice_roll, WORK_MOVES},
    {"POST", "/v1/dice/estimate", estimate_body, WORK_COMPUTE},
    {"GET", "/v1/dice/estimate", estimate_query, WORK_COMPUTE},
    {"POST", "/v1/dice/sweep", sweep_body, WORK_COMPUTE},
    {"GET", "/v1/dice/sweep", sweep_query, WORK_COMPUTE},
    {"POST", "/v1/dice/summarize", summarize, WORK_COMPUTE},
    {"POST", DICE_PROGRAMS_PATH, run_program, WORK_COMPUTE},
    {0},
};

static const api_kind jobs = {&dice_job_kind, DICE_JOBS_PATH, WORK_BULK};

const api_module dice_module = {(const api_kind *const[]){&jobs, NULL}, routes, dice_limits};

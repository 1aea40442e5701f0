#include "dice/program.h"

#include <inttypes.h>

#include "dice/refusals.h"

static void refuse_at_line(problem *problem, const parlor_error *error, const json_t *request) {
    problem_from_engine(problem, error, "/program");
    if (error->has_span) {
        size_t line = parlor_text_line(json_text_or(request, "program", ""), error->span);
        problem_add(problem, "line", json_integer((json_int_t)line));
    }
}

static parlor_program *read_program(const json_t *request, problem *problem) {
    parlor_program *program = NULL;
    parlor_error error;
    if (parlor_program_parse(json_text_or(request, "program", ""), &program, &error) != PARLOR_OK) {
        refuse_at_line(problem, &error, request);
    }
    return program;
}

bool dice_program_admit(const json_t *request, problem *problem) {
    parlor_program *program = read_program(request, problem);
    bool is_sound = program != NULL;
    parlor_program_free(program);
    return is_sound;
}

parlor_results *dice_program_run(const json_t *request, const dice_allowance *allowance,
                                 parlor_progress progress, problem *problem) {
    parlor_program *program = read_program(request, problem);
    if (!program) {
        return NULL;
    }
    dice_timer timer = dice_timer_start(allowance, progress);
    parlor_running running = {(uint64_t)allowance->steps.value,
                              (uint64_t)allowance->bytes.value,
                              (size_t)most_outcomes.value,
                              {dice_timer_report, &timer}};
    parlor_results *results = NULL;
    parlor_program_cost cost;
    parlor_error error;
    parlor_status status = parlor_program_run(program, &running, &results, &cost, &error);
    parlor_program_free(program);
    if (status == PARLOR_CANCELLED) {
        dice_refuse_overrun(problem, allowance, "Use fewer dice.");
    } else if (status != PARLOR_OK) {
        refuse_at_line(problem, &error, request);
    }
    if ((status == PARLOR_CANCELLED || status == PARLOR_TOO_COSTLY) &&
        cost.steps <= (uint64_t)job_allowance.steps.value &&
        cost.bytes <= (uint64_t)job_allowance.bytes.value) {
        dice_point_to_jobs(problem, allowance);
    }
    return results;
}

/* A job that is given a `program`. */
#include "dice/job.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dice/likelihood.h"
#include "dice/program.h"
#include "dice/program_report.h"
#include "dice/report.h"
#include "session/kind.h"

static json_t *settle(const json_t *request, problem *problem) {
    (void)problem;
    return json_pack("{ss so sb}", "program", json_text_or(request, "program", ""), "quantiles",
                     dice_quantiles_of(request), "outcomes",
                     json_boolean_or(request, "outcomes", true));
}

static bool admit(const json_t *request, const json_t *options, problem *problem) {
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)request, name, member) {
        if (!json_object_get(options, name) && strcmp(name, "seed") != 0) { /* every job has one */
            problem_set(problem, 400, "bad_request",
                        "`%s` does not go with a `program`, which takes only `quantiles` and "
                        "`outcomes`.",
                        name);
            problem_point(problem, "/%s", name);
        }
    }
    return !problem->status && dice_program_admit(options, problem);
}

/* The report is read back from its text, since a record is checked by comparing values. */
static json_t *run(const json_t *options, const parlor_seed *seed, parlor_progress progress,
                   problem *problem) {
    (void)seed;
    parlor_results *results = dice_program_run(options, &job_allowance, progress, problem);
    json_t *report = results ? dice_program_report(results, options, problem) : NULL;
    parlor_results_free(results);
    if (!report) {
        return NULL;
    }
    char *text = json_print(report);
    json_decref(report);
    report = must_have(json_loads(text, 0, NULL));
    free(text);
    return report;
}

static bool audit(const json_t *options, const parlor_seed *seed, const json_t *result,
                  problem *problem) {
    json_t *expected = run(options, seed, (parlor_progress){0}, problem);
    bool sound = expected && (dice_nearly_same(json_object_get(expected, "outputs"),
                                               json_object_get(result, "outputs")) ||
                              refuse_record(problem, "Its `outputs` are not its program's."));
    json_decref(expected);
    return sound;
}

const dice_job_type dice_program_job = {"program", settle, admit, run, audit};

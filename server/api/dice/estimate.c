#include "dice/estimate.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>

#include "core/seed.h"
#include "dice/function.h"
#include "dice/options.h"
#include "dice/refusals.h"
#include "dice/report.h"

typedef struct task {
    const json_t *options;
    const dice_allowance *allowance;
    dice_function function;
    dice_timer timer;
    double done;        /* the share last reported */
    double spent;       /* the share that went on exact work which was given up */
    dice_effort effort; /* so far */
    problem *problem;
} task;

static bool keep_going(void *context, double done) {
    task *task = context;
    task->done = task->spent + (1 - task->spent) * done;
    return dice_timer_report(&task->timer, task->done);
}

static void refuse_overrun(const task *task) {
    dice_refuse_overrun(task->problem, task->allowance, "Ask for fewer samples or fewer dice.");
    dice_point_to_jobs(task->problem, task->allowance);
}

static unsigned thread_count(const task *task) {
    cpu_set_t allowed;
    if (task->allowance != &job_allowance || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return 1;
    }
    int64_t cores = CPU_COUNT(&allowed);
    return (unsigned)(cores < job_threads.value ? cores : job_threads.value);
}

static void advise_on_budget(const task *task, const parlor_sampling *sampling) {
    parlor_sampling_cost each = parlor_function_sampling_cost(task->function.bound, 1);
    if (each.dice <= sampling->dice_budget && sampling->samples > 1) {
        char advice[64] = "Fewer `samples` may fit.";
        if (each.dice_are_fixed) {
            snprintf(advice, sizeof advice, "It is enough for %" PRIu64 " `samples`.",
                     sampling->dice_budget / each.dice);
        }
        dice_advise(task->problem, advice);
    }
    if (sampling->dice_budget == (uint64_t)task->allowance->dice.value &&
        each.dice <= (uint64_t)job_allowance.dice.value / sampling->samples) {
        dice_point_to_jobs(task->problem, task->allowance);
    }
}

static parlor_sample *draw_sample(task *task, const parlor_seed *seed) {
    parlor_sampling sampling = dice_options_sampling(task->options);
    sampling.seed = *seed;
    sampling.threads = thread_count(task);
    sampling.progress = (parlor_progress){keep_going, task};
    parlor_sample *sample = NULL;
    parlor_shortfall shortfall = {0};
    parlor_error error;
    parlor_status status =
        parlor_function_sample(task->function.bound, &sampling, &sample, &shortfall, &error);
    if (status == PARLOR_CANCELLED) {
        refuse_overrun(task);
    } else if (status != PARLOR_OK) {
        dice_refuse_rolling(task->problem, &error, shortfall);
        if (status == PARLOR_DICE_BUDGET_EXHAUSTED) {
            advise_on_budget(task, &sampling);
        }
    }
    return sample;
}

static bool admit_sampling(task *task) {
    parlor_sampling sampling = dice_options_sampling(task->options);
    parlor_sampling_cost cost =
        parlor_function_sampling_cost(task->function.bound, sampling.samples);
    double operations = (double)cost.operations;
    if (cost.dice > sampling.dice_budget) {
        if (cost.dice_are_fixed) { /* then the sampler refuses at once, and says where */
            parlor_sample_free(draw_sample(task, &(parlor_seed){0}));
            return false;
        }
        operations *= (double)sampling.dice_budget / (double)cost.dice; /* it stops there */
    }
    double allowed = (double)task->allowance->operations.value;
    if (operations <= allowed) {
        return true;
    }
    problem_set(task->problem, 422, "too_costly",
                "Sampling this would take about %.2g operations, and a %s allows %.2g. Ask for "
                "fewer samples, or simplify the expression.",
                (double)cost.operations, task->allowance->name, allowed);
    if (cost.operations <= (uint64_t)job_allowance.operations.value) {
        dice_point_to_jobs(task->problem, task->allowance);
    }
    return false;
}

/* At the least. */
static dice_effort effort_of_sampling(const task *task) {
    uint64_t samples = dice_options_sampling(task->options).samples;
    parlor_sampling_cost cost = parlor_function_sampling_cost(task->function.bound, samples);
    return (dice_effort){(double)samples, (double)cost.dice, (double)cost.operations};
}

static void add_condition(const task *task, double probability, json_t *estimate) {
    if (parlor_function_has_condition(task->function.bound)) {
        json_object_set_new(estimate, "condition_probability", json_real(probability));
    }
}

static bool sample_into(task *task, const parlor_seed *seed, json_t *estimate) {
    task->spent = task->done;
    parlor_sample *sample = admit_sampling(task) ? draw_sample(task, seed) : NULL;
    if (!sample) {
        return false;
    }
    json_object_update_new(estimate, json_pack("{so sI}", "seed", seed_to_json(seed), "dice_rolled",
                                               (json_int_t)parlor_sample_dice_rolled(sample)));
    add_condition(task, parlor_sample_condition_probability(sample), estimate);
    task->effort = effort_of_sampling(task);
    task->effort.dice = (double)parlor_sample_dice_rolled(sample);
    bool reported = dice_report_sample(estimate, sample, task->options, task->problem);
    parlor_sample_free(sample);
    return reported;
}

/* Whether exact work would start within these limits, and if so its `plan`. */
static bool plan_fits(const task *task, const parlor_solving *limits, parlor_plan *plan) {
    return parlor_function_plan(task->function.bound, limits, plan, NULL) == PARLOR_OK &&
           plan->steps <= limits->max_steps && plan->bytes <= limits->max_bytes &&
           plan->min_outcomes <= limits->max_outcomes;
}

/* Refuses a pool that is sure never to end, whatever the method. */
static bool admit_pools(const task *task) {
    parlor_plan plan;
    parlor_error error;
    return parlor_function_plan(task->function.bound, &(parlor_solving){0}, &plan, &error) !=
               PARLOR_NEVER_ENDS ||
           dice_refuse_rolling(task->problem, &error, (parlor_shortfall){0});
}

static bool only_weights_are_too_costly(const task *task, parlor_solving solving) {
    bool fits_with_weights = !solving.weights || plan_fits(task, &solving, &(parlor_plan){0});
    solving.weights = false;
    return !fits_with_weights && plan_fits(task, &solving, &(parlor_plan){0});
}

static bool job_could_solve(const task *task, parlor_solving solving) {
    bool has_own_budget = solving.max_steps != (uint64_t)task->allowance->steps.value;
    solving.max_steps = (uint64_t)job_allowance.steps.value;
    solving.max_bytes = (uint64_t)job_allowance.bytes.value;
    return !has_own_budget && plan_fits(task, &solving, &(parlor_plan){0});
}

/* NULL is a refusal only if the problem is filled in; otherwise the task is to be sampled. */
static parlor_distribution *solve(task *task) {
    if (json_text_is(task->options, "method", "sampled")) {
        return NULL;
    }
    parlor_solving solving = dice_options_solving(task->options);
    solving.progress = (parlor_progress){keep_going, task};
    parlor_distribution *distribution = NULL;
    parlor_error error;
    parlor_status status =
        parlor_function_solve(task->function.bound, &solving, &distribution, &error);
    bool sampling_may_do = status == PARLOR_UNBOUNDED || status == PARLOR_TOO_COSTLY ||
                           status == PARLOR_TOO_MANY_OUTCOMES;
    if (status == PARLOR_CANCELLED) {
        refuse_overrun(task);
    } else if (status == PARLOR_TOO_COSTLY && only_weights_are_too_costly(task, solving)) {
        /* Asking for more detail must not turn an exact answer into a sample. */
        problem_set(task->problem, 422, "too_costly",
                    "The exact odds are affordable, but their weights are too long. %s",
                    LEAVE_OUT_WEIGHTS);
    } else if (status != PARLOR_OK &&
               !(sampling_may_do && json_text_is(task->options, "method", "auto"))) {
        dice_refuse_rolling(task->problem, &error, (parlor_shortfall){0});
        if (status == PARLOR_TOO_COSTLY && job_could_solve(task, solving)) {
            dice_point_to_jobs(task->problem, task->allowance);
        }
    }
    return distribution;
}

static bool start_task(task *task, parlor_progress progress) {
    task->timer = dice_timer_start(task->allowance, progress);
    return dice_function_read(task->options, dice_options_parsing(task->options), &task->function,
                              task->problem);
}

bool dice_estimate_admit(const json_t *options, const dice_allowance *allowance,
                         dice_effort *effort, problem *problem) {
    task task = {options, allowance, .problem = problem};
    if (!start_task(&task, (parlor_progress){0})) {
        return false;
    }
    parlor_solving solving = dice_options_solving(options);
    parlor_plan plan;
    if (!json_text_is(options, "method", "sampled") && plan_fits(&task, &solving, &plan)) {
        *effort = (dice_effort){.steps = (double)plan.steps};
    } else if (admit_pools(&task)) {
        parlor_distribution_free(solve(&task)); /* which does no work, but may say why not */
        if (!problem->status && admit_sampling(&task)) {
            *effort = effort_of_sampling(&task);
        }
    }
    dice_function_clear(&task.function);
    return !problem->status;
}

static bool report_solution(task *task, parlor_distribution *distribution, json_t *estimate) {
    parlor_solved solution = parlor_distribution_solution(distribution);
    task->effort = (dice_effort){.steps = (double)solution.steps};
    add_condition(task, solution.condition_probability, estimate);
    return dice_report_distribution(estimate, distribution, task->options, task->problem);
}

json_t *dice_estimate(const json_t *options, const parlor_seed *seed,
                      const dice_allowance *allowance, parlor_progress progress,
                      dice_effort *effort, problem *problem) {
    task task = {options, allowance, .problem = problem};
    if (!start_task(&task, progress)) {
        return NULL;
    }
    json_t *estimate = json_pack("{sn sO sO sO sO sb}", "method", "expression",
                                 task.function.expression, "args", json_object_get(options, "args"),
                                 "variables", json_object_get(options, "variables"), "warnings",
                                 task.function.warnings, "yes_or_no", task.function.is_yes_or_no);
    parlor_distribution *distribution = solve(&task);
    bool answered = distribution ? report_solution(&task, distribution, estimate)
                                 : !problem->status && sample_into(&task, seed, estimate);
    dice_function_clear(&task.function);
    if (effort) {
        *effort = task.effort;
    }
    if (!answered) {
        json_decref(estimate);
        return NULL;
    }
    return estimate;
}

json_t *dice_estimate_reply(const json_t *request, const dice_allowance *allowance,
                            parlor_progress progress, problem *problem) {
    parlor_seed seed;
    json_t *options = seed_read(request, &seed, problem)
                          ? dice_options_settle(request, allowance, problem)
                          : NULL;
    json_t *estimate =
        options ? dice_estimate(options, &seed, allowance, progress, NULL, problem) : NULL;
    json_decref(options);
    return estimate;
}

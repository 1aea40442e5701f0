#include "dice/routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "common/array.h"
#include "common/utf8.h"
#include "core/seed.h"
#include "dice/estimate.h"
#include "dice/function.h"
#include "dice/options.h"
#include "dice/refusals.h"

enum { MOST_AXES = 2, MOST_ROWS = 2500 };

/* The most that each takes in a reply, but for the names of the variables. */
enum { ROW_BYTES = 300, QUANTILE_BYTES = 56 };

typedef struct axis {
    char *variable;
    int64_t from;
    int64_t to;
    int64_t step;
} axis;

typedef struct sweep {
    axis axes[MOST_AXES];
    size_t axis_count;
    int64_t rows;
    bool is_partial;
    json_t *options; /* of the row in hand */
    parlor_seed seed;
    dice_timer timer;
    dice_effort effort;
    problem *problem;
} sweep;

static char *trimmed(const char *text) {
    size_t length = utf8_trim(&text);
    return must_have(strndup(text, length));
}

/* From `ac:10:25` or `ac:10:25:5`. */
static bool read_axis_text(const char *text, axis *read) {
    char *fields = copy_text(text);
    char *rest = fields;
    read->variable = trimmed(strsep(&rest, ":"));
    int64_t *numbers[] = {&read->from, &read->to, &read->step};
    size_t count = 0;
    bool sound = true;
    for (; rest && sound && count < COUNT_OF(numbers); count++) {
        char *digits = trimmed(strsep(&rest, ":"));
        char *end;
        *numbers[count] = strtoll(digits, &end, 10);
        sound = *digits && !*end && *numbers[count] == (int32_t)*numbers[count];
        free(digits);
    }
    sound &= !rest && count >= 2;
    free(fields);
    return sound;
}

static bool is_variable_of(const parlor_expression *expression, const char *name) {
    const char *variable;
    for (size_t i = 0; (variable = parlor_expression_variable(expression, i)); i++) {
        if (strcmp(variable, name) == 0) {
            return true;
        }
    }
    return false;
}

static int64_t length_of(const axis *along) {
    return (along->to - along->from) / along->step + 1;
}

static bool add_axis(sweep *self, const json_t *given, const parlor_expression *expression) {
    axis *added = &self->axes[self->axis_count++];
    *added = (axis){NULL, json_integer_or(given, "from", 0), json_integer_or(given, "to", 0),
                    json_integer_or(given, "step", 1)};
    if (json_is_object(given)) {
        added->variable = trimmed(json_text_or(given, "variable", ""));
    } else if (!read_axis_text(json_string_value(given), added)) {
        return refuse_field(
            self->problem, "/over",
            "Write a variable, the whole numbers that it goes from and to, and perhaps "
            "a step, as in `over=ac:10:25` or `over=ac:10:25:5,bonus:0:3`.");
    }
    const char *fault = !is_variable_of(expression, added->variable)
                            ? "is not a variable of the expression"
                        : added != self->axes && strcmp(added->variable, self->axes->variable) == 0
                            ? "is swept twice"
                        : added->to < added->from ? "has a `to` below its `from`"
                        : added->step < 1         ? "has a `step` below 1"
                                                  : NULL;
    if (fault) {
        problem_set(self->problem, 400, "bad_request", "In `over`, `%.60s` %s.", added->variable,
                    fault);
        problem_point(self->problem, "/over/%zu", self->axis_count - 1);
        return false;
    }
    self->rows *= length_of(added) > MOST_ROWS ? MOST_ROWS + 1 : length_of(added);
    return true;
}

static bool read_axes(sweep *self, const json_t *request) {
    parlor_expression *expression =
        dice_expression_read(request, dice_expression_limits(), self->problem);
    const json_t *over = json_object_get(request, "over");
    bool sound = expression != NULL;
    for (size_t i = 0; sound && i < json_array_size(over) && i < MOST_AXES; i++) {
        sound = add_axis(self, json_array_get(over, i), expression);
    }
    parlor_expression_free(expression);
    return sound &&
           (self->rows <= MOST_ROWS ||
            refuse(self->problem, 422, "too_costly",
                   "A sweep has at most %d rows. Narrow `over`, or give it a larger `step`.",
                   MOST_ROWS));
}

/* Sets the swept variables for a row, and returns them. */
static json_t *turn_to(sweep *self, int64_t row) {
    json_t *swept = json_object();
    int64_t later = self->rows;
    for (const axis *along = self->axes; along < self->axes + self->axis_count; along++) {
        later /= length_of(along);
        json_object_set_new(
            swept, along->variable,
            json_integer(along->from + row / later % length_of(along) * along->step));
    }
    json_object_update(json_object_get(self->options, "variables"), swept);
    return swept;
}

/* Adds a row's effort, and refuses if the rows so far are more than one call may do. */
static bool afford(sweep *self, dice_effort row) {
    dice_effort *all = &self->effort;
    *all = (dice_effort){all->samples + row.samples, all->dice + row.dice,
                         all->operations + row.operations, all->steps + row.steps};
    const char *excess = all->samples > (double)call_allowance.samples.value         ? "samples"
                         : all->dice > (double)call_allowance.dice.value             ? "dice"
                         : all->operations > (double)call_allowance.operations.value ? "sampling"
                         : all->steps > (double)call_allowance.steps.value           ? "exact work"
                         : !dice_timer_report(&self->timer, 0)                       ? "time"
                                                                                     : NULL;
    return !excess || refuse(self->problem, 422, "too_costly",
                             "Together the rows need more %s than one call allows. Ask for fewer "
                             "rows, fewer `samples`, or a simpler expression.",
                             excess);
}

/* In a partial sweep, takes back the refusal of values that have no answer, and returns it. */
static json_t *excuse_row(sweep *self) {
    static const char *const codes[] = {"impossible_condition", "division_by_zero", "overflow",
                                        "never_ends"};
    for (size_t i = 0; self->is_partial && self->problem->status && i < COUNT_OF(codes); i++) {
        if (strcmp(self->problem->code, codes[i]) == 0) {
            json_t *excuse = problem_to_json(self->problem);
            problem_clear(self->problem);
            return excuse;
        }
    }
    return NULL;
}

/* Plans every row before any is worked out. */
static bool admit_rows(sweep *self) {
    size_t row_bytes =
        ROW_BYTES + QUANTILE_BYTES * json_array_size(json_object_get(self->options, "quantiles"));
    for (size_t i = 0; i < self->axis_count; i++) {
        row_bytes += 2 * strlen(self->axes[i].variable);
    }
    bool fits = dice_reply_fits((size_t)self->rows * row_bytes,
                                "Ask for fewer rows or `quantiles`.", self->problem);
    for (int64_t row = 0; fits && row < self->rows; row++) {
        dice_effort effort;
        json_decref(turn_to(self, row));
        if (dice_estimate_admit(self->options, &call_allowance, &effort, self->problem)) {
            afford(self, effort);
        }
        json_decref(excuse_row(self));
        fits = !self->problem->status;
    }
    self->effort = (dice_effort){0};
    return fits;
}

static void copy_fields(json_t *to, const json_t *from, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (json_object_get(from, names[i])) {
            json_object_set(to, names[i], json_object_get(from, names[i]));
        }
    }
}

static json_t *work_out_rows(sweep *self) {
    static const char *const of_all[] = {"expression", "warnings", "yes_or_no", "seed"};
    static const char *const of_each[] = {
        "method", "mean",      "stddev",      "min",
        "max",    "quantiles", "error_bound", "condition_probability"};
    json_t *reply = json_object();
    json_t *rows = json_array();
    json_t *refused = self->is_partial ? json_array() : NULL;
    for (int64_t i = 0; i < self->rows && !self->problem->status; i++) {
        json_t *row = json_pack("{so}", "variables", turn_to(self, i));
        dice_effort effort;
        json_t *estimate = dice_estimate(self->options, &self->seed, &call_allowance,
                                         (parlor_progress){dice_timer_report, &self->timer},
                                         &effort, self->problem);
        if (estimate && afford(self, effort)) {
            copy_fields(reply, estimate, of_all, COUNT_OF(of_all));
            copy_fields(row, estimate, of_each, COUNT_OF(of_each));
        }
        bool is_last_hope = i == self->rows - 1 && json_array_size(rows) == 0;
        json_t *excuse = is_last_hope ? NULL : excuse_row(self);
        if (excuse) {
            json_object_set_new(row, "problem", excuse);
        }
        json_array_append_new(excuse ? refused : rows, row);
        json_decref(estimate);
    }
    json_object_update_new(reply, json_pack("{so so*}", "rows", rows, "refused", refused));
    if (self->problem->status) {
        json_decref(reply);
        return NULL;
    }
    return reply;
}

api_answer dice_sweep(api_call *call, json_t *request) {
    api_format format = api_wanted_format(call, API_JSON | API_CSV);
    sweep self = {.rows = 1,
                  .is_partial = json_boolean_or(request, "partial", false) && format == API_JSON,
                  .timer = dice_timer_start(&call_allowance, (parlor_progress){0}),
                  .problem = &call->problem};
    json_object_set_new(request, "outcomes", json_false());
    if (seed_read(request, &self.seed, self.problem) && read_axes(&self, request)) {
        self.options = dice_options_settle(request, &call_allowance, self.problem);
    }
    json_t *reply = self.options && admit_rows(&self) ? work_out_rows(&self) : NULL;
    json_decref(self.options);
    for (size_t i = 0; i < self.axis_count; i++) {
        free(self.axes[i].variable);
    }
    return dice_sweep_answer(format, reply);
}

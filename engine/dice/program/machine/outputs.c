#include "program/machine/outputs.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program/machine/operators.h"
#include "shared/figures.h"

/* One block: this, then the outputs, then all their rows, then all their names. */
struct parlor_results {
    parlor_warning warnings[WARNING_KINDS];
    size_t warning_count;
    size_t output_count;
    parlor_output outputs[];
};

/* What the public header promises. */
static const double least_promised = 1e-250;
static const double promised_error = 1e-9;

static void add_to_name(machine *self, const char *text, size_t length) {
    budget_reserve(&self->work, (double)length);
    list_make_room(&self->work, self->names, length + 1);
    memcpy(self->names.items + self->names.count, text, length);
    self->names.count += length;
}

void outputs_name_text(machine *self, place where) {
    add_to_name(self, self->program->text + where.start, where.end - where.start);
}

static void describe_dice(char *text, size_t size, value dice) {
    const faces *die = dice.die;
    size_t used = dice.count > 1 ? (size_t)snprintf(text, size, "%" PRIu32, dice.count) : 0;
    if (die->count == 0 || faces_width(die) != die->count - 1 || !faces_are_even(die)) {
        snprintf(text + used, size - used, die->count == 0 ? "d{}" : "d{?}");
    } else if (faces_lowest(die) == 1) {
        snprintf(text + used, size - used, "d%" PRId64, faces_highest(die));
    } else {
        snprintf(text + used, size - used, "d{%" PRId64 "..%" PRId64 "}", faces_lowest(die),
                 faces_highest(die));
    }
}

void outputs_name_value(machine *self, value shown) {
    char text[64] = "{?}";
    budget_spend(&self->work, 100 + value_bytes(shown) / 16);
    if (shown.kind == VALUE_NUMBER) {
        snprintf(text, sizeof text, "%" PRId64, shown.number);
    } else if (shown.kind == VALUE_DICE) {
        describe_dice(text, sizeof text, shown);
    } else if (shown.sequence->count == 0) {
        snprintf(text, sizeof text, "{}");
    }
    add_to_name(self, text, strlen(text));
}

void outputs_add(machine *self, value shown, bool has_name) {
    budget *work = &self->work;
    if (self->outputs.count == PARLOR_PROGRAM_MAX_OUTPUTS) {
        budget_refuse_outright(
            work, "This has more than the limit of %d outputs. Loop over fewer values.",
            PARLOR_PROGRAM_MAX_OUTPUTS);
    }
    faces *die = shown.kind == VALUE_SEQUENCE ? sequence_as_die(work, shown.sequence)
                                              : value_as_die(self, shown);
    if (die->count > work->limits.max_outcomes) {
        budget_fail(work, PARLOR_TOO_MANY_OUTCOMES, "This has %zu" TOO_MANY_OUTCOMES, die->count,
                    work->limits.max_outcomes);
    }
    if (!has_name) {
        add_to_name(self, "output ", strlen("output "));
        outputs_name_value(self, number_value((int64_t)self->outputs.count + 1));
    }
    add_to_name(self, "", 1);
    budget_reserve(work, (double)(sizeof(parlor_output) + die->count * sizeof(parlor_output_row)));
    *list_add(work, self->outputs) = (pending_output){die, self->next_name, self->at};
    self->next_name = self->names.count;
}

static void fill_rows(parlor_output_row *rows, const faces *die, double least_sure) {
    double sum = 0;
    for (size_t i = 0; i < die->count; i++) {
        double chance = die->chances[i] < least_sure ? 0 : die->chances[i];
        sum += chance;
        rows[i] = (parlor_output_row){die->values[i], chance, sum < 1 ? sum : 1};
    }
    sum = 0;
    for (size_t i = die->count; i-- > 0;) {
        sum += rows[i].probability;
        rows[i].at_least = sum < 1 ? sum : 1;
    }
    rows[0].at_least = rows[die->count - 1].at_most = 1;
}

static double gap_between(int64_t from, int64_t to) {
    return to >= from ? (double)number_distance(from, to) : -(double)number_distance(to, from);
}

/* Measured from the median, so that nothing cancels however far the values are from 0. */
static void summarize(parlor_output *output) {
    const parlor_output_row *rows = output->rows;
    int64_t median = parlor_output_quantile(output, 0.5);
    double offset = 0;
    double size = fabs((double)median);
    for (size_t i = 0; i < output->row_count; i++) {
        double part = rows[i].probability * gap_between(median, rows[i].value);
        offset += part;
        size += fabs(part);
    }
    double variance = 0;
    for (size_t i = 0; i < output->row_count; i++) {
        double gap = gap_between(median, rows[i].value) - offset;
        variance += rows[i].probability * gap * gap;
    }
    double mean = (double)median + offset;
    output->mean = fabs(mean) > 1e-14 * size ? mean : 0; /* or it would be rounding alone */
    output->stddev = sqrt(variance);
}

static void add_warnings(const machine *self, parlor_results *results) {
    static const parlor_warning kinds[] = {
        [WARNING_DIVISION] = {"division_by_zero", "This can divide by 0, which gives 0 here."},
        [WARNING_DEPTH] =
            {"depth_reached",
             "This call was cut off at the function depth, and gave the empty die. To "
             "go deeper, write `set \"maximum function depth\" to 50` or more."},
        [WARNING_NO_OUTPUT] = {"no_output",
                               "Nothing was put out. Add a line such as `output 2d6`."},
    };
    for (size_t kind = 0; kind < WARNING_KINDS; kind++) {
        if (self->warned[kind]) {
            parlor_warning *next = &results->warnings[results->warning_count++];
            *next = kinds[kind];
            next->span = program_span(
                self->program, self->program->places[self->warned[kind] - self->program->code]);
        }
    }
}

parlor_results *outputs_as_results(machine *self) {
    size_t count = self->outputs.count;
    size_t row_count = 0;
    for (size_t i = 0; i < count; i++) {
        row_count += self->outputs.items[i].die->count;
    }
    parlor_results *results = malloc(sizeof *results + count * sizeof(parlor_output) +
                                     row_count * sizeof(parlor_output_row) + self->names.count);
    if (!results) {
        budget_fail(&self->work, PARLOR_NO_MEMORY, "There is not enough memory.");
    }
    *results = (parlor_results){.output_count = count};
    parlor_output_row *rows = (parlor_output_row *)(results->outputs + count);
    char *names = (char *)(rows + row_count);
    if (count == 0) {
        machine_warn(self, WARNING_NO_OUTPUT);
    } else {
        memcpy(names, self->names.items, self->names.count);
    }
    for (size_t i = 0; i < count; i++) {
        pending_output made = self->outputs.items[i];
        results->outputs[i] = (parlor_output){names + made.name, rows, made.die->count};
        if (made.die->count > 0) {
            fill_rows(rows, made.die, fmin(LEAST_SURE_CHANCE * self->magnified, least_promised));
            summarize(&results->outputs[i]);
        }
        rows += made.die->count;
    }
    add_warnings(self, results);
    return results;
}

bool outputs_are_sure(const machine *self) {
    bool sure = LEAST_SURE_CHANCE * self->magnified < least_promised * promised_error;
    for (size_t i = 0; i < self->outputs.count; i++) {
        sure &= self->outputs.items[i].die->draws * DBL_EPSILON < promised_error / 4;
    }
    return sure;
}

void outputs_confirm(machine *self, const parlor_results *results) {
    for (size_t i = 0; i < self->outputs.count; i++) {
        const faces *die = self->outputs.items[i].die;
        for (size_t j = 0; j < die->count; j++) {
            double first = results->outputs[i].rows[j].probability;
            double larger = fmax(first, die->chances[j]);
            if (larger > 2 * least_promised &&
                fabs(first - die->chances[j]) > larger * promised_error) {
                self->at = self->outputs.items[i].at;
                budget_refuse_outright(
                    &self->work,
                    "These odds would not be right to a part in 10^9. Rounding errors grow "
                    "where a die is fed into itself many times, or where a function keeps "
                    "only very unlikely rolls. Use fewer rounds, or fewer dice.");
            }
        }
    }
}

void parlor_results_free(parlor_results *results) {
    free(results);
}

const parlor_output *parlor_results_output(const parlor_results *results, size_t index) {
    return index < results->output_count ? &results->outputs[index] : NULL;
}

const parlor_warning *parlor_results_warning(const parlor_results *results, size_t index) {
    return index < results->warning_count ? &results->warnings[index] : NULL;
}

/* Each half is judged by its own tail, where the sums are precise. */
int64_t parlor_output_quantile(const parlor_output *output, double p) {
    const double rounding = 1e-12;
    const parlor_output_row *rows = output->rows;
    size_t low = p < 1 ? 0 : output->row_count - 1;
    size_t high = output->row_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool reaches = p <= 0.5 ? rows[middle].at_most >= p * (1 - rounding)
                                : rows[middle + 1].at_least <= (1 - p) * (1 + rounding) + 0x1p-53;
        low = reaches ? low : middle + 1;
        high = reaches ? middle : high;
    }
    return rows[low].value;
}

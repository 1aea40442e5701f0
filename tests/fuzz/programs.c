/* Any text is refused as a program, or runs within its limits to outputs that are distributions.
 * Less memory, which empties the memo, never changes them. */
#include <math.h>
#include <parlor/dice_program.h>

#include "common/utf8.h"
#include "harness/target.h"

static bool keep_going(void *context, double done) {
    (void)context;
    require(done >= 0 && done <= 1);
    return true;
}

static void require_distribution(const parlor_output *output) {
    require(utf8_is_valid(output->name));
    double total = 0;
    for (size_t i = 0; i < output->row_count; i++) {
        const parlor_output_row *row = &output->rows[i];
        require(i == 0 || row[-1].value < row->value);
        require(row->probability >= 0 && row->at_most <= 1 && row->at_least <= 1);
        total += row->probability;
    }
    if (output->row_count > 0) {
        require(fabs(total - 1) < 1e-9 && isfinite(output->mean) && isfinite(output->stddev));
        require(parlor_output_quantile(output, 0) == output->rows[0].value);
    }
}

static void require_same(const parlor_output *output, const parlor_output *again) {
    require(again && again->row_count == output->row_count);
    for (size_t i = 0; i < output->row_count; i++) {
        double chance = output->rows[i].probability;
        require(again->rows[i].value == output->rows[i].value);
        require(fabs(again->rows[i].probability - chance) <= 1e-8 * chance + 1e-249);
    }
}

/* NULL if it is refused. */
static parlor_results *run(const parlor_program *program, const char *text, uint64_t bytes,
                           parlor_program_cost *cost) {
    parlor_running limits = {2500000, bytes, 1000, {keep_going}};
    parlor_results *results = NULL;
    parlor_error error;
    parlor_status status = parlor_program_run(program, &limits, &results, cost, &error);
    if (status == PARLOR_OK) {
        require(cost->steps <= limits.max_steps && cost->bytes <= limits.max_bytes);
    } else {
        require(status == PARLOR_BAD_PROGRAM || status == PARLOR_OVERFLOW ||
                status == PARLOR_TOO_COSTLY || status == PARLOR_TOO_MANY_OUTCOMES);
        require_clear_refusal(&error, status, text);
    }
    return results;
}

void try_input(const char *text, size_t length) {
    (void)length;
    parlor_text_is_program(text);
    parlor_program *program = NULL;
    parlor_error error;
    if (parlor_program_parse(text, &program, &error) != PARLOR_OK) {
        require_clear_refusal(&error, PARLOR_BAD_PROGRAM, text);
        require(parlor_text_line(text, error.span) <= 1 + error.span.start);
        return;
    }
    parlor_program_cost cost;
    parlor_results *results = run(program, text, 1 << 20, &cost);
    parlor_results *again = results ? run(program, text, cost.bytes * 3 / 4, &cost) : NULL;
    const parlor_output *output;
    for (size_t i = 0; results && (output = parlor_results_output(results, i)); i++) {
        require_distribution(output);
        if (again) {
            require_same(output, parlor_results_output(again, i));
        }
    }
    parlor_results_free(results);
    parlor_results_free(again);
    parlor_program_free(program);
}

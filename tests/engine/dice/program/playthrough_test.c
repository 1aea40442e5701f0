/* A job's record is replayed to the last digit, so even a change of rounding needs a new version.
 */
#include "running.h"
#include "support/stored.h"
#include "support/suite.h"

START_TEST(figures_are_as_stored) {
    parlor_results *results = results_of(
        "function: spread S:s N:n { if N > 1 { result: 1@S - #S@S + d3 } } "
        "output 70d6 - 9d100 output [highest 3 of 4d[explode d7] and d9] "
        "output [count {1, 2} in 90d7] output [spread 5d7 (d3)] output d70 * d9 * 9999 / d7");
    buffer out = begin_playthrough(parlor_dice_version());
    const parlor_output *output;
    for (size_t i = 0; (output = parlor_results_output(results, i)); i++) {
        const parlor_output_row *row = &output->rows[output->row_count / 3];
        buffer_printf(&out, "%s: %zu outcomes, %a %a %a %a\n", output->name, output->row_count,
                      output->mean, output->stddev, row->probability, row->at_least);
    }
    parlor_results_free(results);
    assert_as_stored("playthrough.txt", &out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, figures_are_as_stored);
}

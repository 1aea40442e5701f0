/* The quick printing of a program's figures. */
#include <math.h>
#include <parlor/random.h>
#include <stdlib.h>

#include "dice/figure.h"
#include "support/suite.h"

static const struct {
    double figure;
    const char *text;
} printed[] = {
    {0, "0"},
    {1, "1"},
    {0.99999999999999989, "1"},
    {0.24999999999999997, "0.25"},
    {0.099999999999999992, "0.1"},
    {1.0 / 6, "0.16666666666667"},
    {-10.499999999999998, "-10.5"},
    {1200, "1200"},
    {0.0001, "0.0001"},
    {0.000025, "2.5e-5"},
    {1e-290, "1e-290"},
    {9999999999999.99, "10000000000000"},
    {123456789012345.5, "123456789012345.5"},
};

START_TEST(rounding_does_not_show) {
    buffer out = {0};
    dice_print_figure(&out, printed[_i].figure);
    ck_assert_str_eq(out.text, printed[_i].text);
    buffer_free(&out);
}
END_TEST

START_TEST(any_figure_reads_back_to_its_last_digit) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){{0}}, "figures", 0);
    for (int trial = 0; trial < 20000; trial++) {
        double figure = ldexp((double)parlor_random_below(&random, UINT32_MAX) / 3 - 1e9,
                              30 - (int)parlor_random_below(&random, trial % 2 ? 80 : 1000));
        buffer out = {0};
        dice_print_figure(&out, figure);
        char *end = NULL;
        if (fabs(strtod(out.text, &end) - figure) > 5.5e-14 * fabs(figure) || *end) {
            ck_abort_msg("%.17g was printed as %s", figure, out.text);
        }
        buffer_free(&out);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rounding_does_not_show, 0, COUNT_OF(printed));
    tcase_add_test(tests, any_figure_reads_back_to_its_last_digit);
}

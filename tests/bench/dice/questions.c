/* Times exact answers to designers' questions, beside a sample of the default size.
 *
 * Usage: bench_dice_questions [TAIL EXPRESSION]
 * Given an expression, prints just the milliseconds of its exact answer. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/array.h"
#include "timing.h"

enum { REPEATS = 9, SAMPLES = 100000 };

static const char *const questions[] = {
    "let {p} = 6d6; ({p} count sets = 2) == 3 or ({p} longest run) == 6",
    "let {p} = 5d6; if(({p} largest set) >= 4, {p}, 0)",
    "pool(2d6, d8, d12) drop = 1 keep highest 3",
    "8d10 keep sets >= 3 keep highest",
    "let {p} = 12d10; ({p} count >= 6) - ({p} count = 1) given ({p} count = 10) >= 1",
    "7d10! count >= 8",
    "7d10!kh4",
    "draw 5 from [3 of 2, 9 of 1, 28 of 0]",
    "draw 5 from [4 of 1, 4 of 2, 4 of 3, 4 of 4, 4 of 5, 4 of 6, 4 of 7, 4 of 8] longest run",
    "7 of (4d6kh3) drop lowest",
    "turns(if(d20 >= 8, d8 + 4, 0), 60, 25)",
    "let {p} = 30d10; 100 * ({p} largest set) + ({p} longest run)",
    "let {b} = 5d8; 7d8 drop matching {b} keep highest 2",
    "let {b} = 4d12; 5d12 count pairs >= {b}",
    "let {a} = 5d8; let {b} = 2d8; (pool({a}, {b}) longest run) - ({a} longest run)",
};

/* From the text to the probabilities. */
static double time_exact(const char *text, double tail) {
    double best = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start = cpu_milliseconds();
        parlor_function *function = function_of(text);
        parlor_solving limits = {PARLOR_DICE_CALL_STEPS, PARLOR_DICE_CALL_BYTES, SIZE_MAX,
                                 .tail = tail};
        parlor_distribution *exact = NULL;
        require(parlor_function_solve(function, &limits, &exact, NULL) == PARLOR_OK, text);
        parlor_distribution_free(exact);
        parlor_function_free(function);
        best = fmin(best, cpu_milliseconds() - start);
    }
    return best;
}

static double time_sample(const char *text) {
    double best = INFINITY;
    parlor_function *function = function_of(text);
    for (int i = 0; i < REPEATS; i++) {
        double start = cpu_milliseconds();
        parlor_sampling sampling = {.samples = SAMPLES, UINT64_MAX, SIZE_MAX};
        parlor_sample *sample = NULL;
        require(parlor_function_sample(function, &sampling, &sample, NULL, NULL) == PARLOR_OK,
                text);
        parlor_sample_free(sample);
        best = fmin(best, cpu_milliseconds() - start);
    }
    parlor_function_free(function);
    return best;
}

int main(int argc, char **argv) {
    if (argc == 3) {
        printf("%.4f\n", time_exact(argv[2], strtod(argv[1], NULL)));
        return 0;
    }
    puts("| Question | Exact, ms | 100,000 samples, ms | Ratio |\n|---|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        double exact = time_exact(questions[i], 1e-9);
        double sampled = time_sample(questions[i]);
        printf("| `%s` | %.2g | %.2g | %.2g |\n", questions[i], exact, sampled, exact / sampled);
    }
    return 0;
}

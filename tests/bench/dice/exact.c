/* Times exact distributions beside FLINT's bare power, and checks the planner's estimates against
 * real time and memory. Given expressions as arguments, it checks the estimates for just those. */
#include <flint/fmpz_poly.h>
#include <math.h>
#include <parlor/dice.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/array.h"
#include "common/buffer.h"
#include "generator/expression.h"

enum { MEBIBYTE = 1 << 20, REPEATS = 15, SMALL_TRIALS = 30, LARGE_TRIALS = 6 };

static const parlor_solving call_limits = {PARLOR_CALL_STEPS, PARLOR_CALL_BYTES, 100000};

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "Failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static parlor_function *function_of(const char *text) {
    parlor_expression *expression = NULL;
    parlor_function *function = NULL;
    require(parlor_expression_parse(text, NULL, &expression, NULL) == PARLOR_OK &&
                parlor_function_bind(expression, NULL, &function, NULL) == PARLOR_OK,
            text);
    parlor_expression_free(expression);
    return function;
}

/* ---- Speed ---- */

/* From the text to the probabilities, the mean and the standard deviation. */
static double time_solving(const char *text) {
    double start = cpu_milliseconds();
    parlor_function *function = function_of(text);
    parlor_distribution *distribution = NULL;
    require(parlor_function_solve(function, &call_limits, &distribution, NULL) == PARLOR_OK, text);
    parlor_distribution_free(distribution);
    parlor_function_free(function);
    return cpu_milliseconds() - start;
}

static double time_bare_power(ulong dice, slong faces) {
    double start = cpu_milliseconds();
    fmpz_poly_t die;
    fmpz_poly_t sum;
    fmpz_poly_init(die);
    fmpz_poly_init(sum);
    for (slong face = 0; face < faces; face++) {
        fmpz_poly_set_coeff_ui(die, face, 1);
    }
    fmpz_poly_pow(sum, die, dice);
    fmpz_poly_clear(die);
    fmpz_poly_clear(sum);
    return cpu_milliseconds() - start;
}

static void print_speeds(void) {
    static const struct {
        const char *text;
        ulong dice; /* of a plain pool, else 0 */
        slong faces;
    } rows[] = {
        {"100d6", 100, 6},     {"1000d6", 1000, 6},
        {"100d100", 100, 100}, {"4d6kh3"},
        {"20d20kh10"},         {"100d10kh50"},
        {"100d6dl10"},         {"100d100kh50"},
        {"(2d6)d(2d6)"},       {"({a}@(d20) >= 8) * (2d6 + 4) + ({a} == 20) * 2d6"},
    };
    puts("| Expression | Parlor, ms | FLINT's bare power, ms | Ratio |\n|---|--:|--:|--:|");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        double ours = INFINITY;
        double bare = INFINITY;
        for (int i = 0; i < REPEATS; i++) {
            ours = fmin(ours, time_solving(rows[row].text));
        }
        printf("| `%s` | %.3g |", rows[row].text, ours);
        for (int i = 0; i < REPEATS && rows[row].dice > 0; i++) {
            bare = fmin(bare, time_bare_power(rows[row].dice, rows[row].faces));
        }
        if (rows[row].dice > 0) {
            printf(" %.3g | %.2f |\n", bare, ours / bare);
        } else {
            puts(" | |");
        }
    }
}

/* ---- The planner ---- */

typedef struct usage {
    double milliseconds;
    double mebibytes;
} usage;

static usage usage_of_plan(parlor_plan plan) {
    return (usage){(double)plan.steps / 1e6, (double)plan.bytes / MEBIBYTE};
}

static double peak_mebibytes(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (double)used.ru_maxrss / 1024;
}

/* Solves as a server would for a reply with weights. The child's exit frees everything. */
static usage use_in_child(const parlor_function *function, bool weights) {
    time_solving("40d6kh20 + 40d6"); /* maps the libraries' code, which is not the work's memory */
    usage before = {cpu_milliseconds(), peak_mebibytes()};
    parlor_solving unlimited = {UINT64_MAX, UINT64_MAX, SIZE_MAX};
    parlor_distribution *distribution = NULL;
    if (parlor_function_solve(function, &unlimited, &distribution, NULL) != PARLOR_OK) {
        return (usage){0};
    }
    size_t count = weights ? parlor_distribution_summary(distribution).outcome_count : 0;
    buffer reply = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add(&reply, parlor_distribution_weight(distribution, i));
    }
    parlor_distribution_free(distribution);
    return (usage){cpu_milliseconds() - before.milliseconds, peak_mebibytes() - before.mebibytes};
}

/* In a process of its own, to see its peak. Takes no time if the function never ends. */
static usage measure(const parlor_function *function, bool weights) {
    usage *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "mmap");
    pid_t child = fork();
    if (child == 0) {
        *shared = use_in_child(function, weights);
        _exit(0);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "solving in a child");
    usage used = *shared;
    munmap(shared, sizeof *shared);
    return used;
}

static const expression_style styles[] = {
    {.depth = 0, .count = 3000, .size = 12, .limit = 3},
    {.depth = 0, .count = 150, .size = 120, .limit = 6},
    {.depth = 0, .count = 6, .size = 3000, .limit = 40},
    {.depth = 1, .count = 300, .size = 20, .limit = 4},
    {.depth = 1, .count = 60, .size = 8, .limit = 4, .wide = true},
    {.depth = 2, .count = 30, .size = 30, .limit = 4},
    {.depth = 4, .count = 8, .size = 12, .limit = 3},
};

typedef struct ratios {
    double values[COUNT_OF(styles) * (SMALL_TRIALS + LARGE_TRIALS)];
    size_t count;
    double most_used;
} ratios;

static void note_ratio(ratios *all, double used, double planned) {
    all->values[all->count++] = used / planned;
    all->most_used = fmax(all->most_used, used);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_ratios(const char *name, ratios *all, const char *unit) {
    qsort(all->values, all->count, sizeof *all->values, ascending);
    printf("| %s | %zu | %.2f | %.2f | %.2f | %.2f | %.0f %s |\n", name, all->count,
           all->values[all->count / 10], all->values[all->count / 2],
           all->values[all->count * 9 / 10], all->values[all->count - 1], all->most_used, unit);
}

/* Measures the first expressions of a style whose plans are in this range of steps. */
static void try_style(expression_style style, uint64_t fewest_steps, uint64_t most_steps,
                      int trials, ratios *time, ratios *memory) {
    for (uint64_t seed = 0; trials > 0; seed++) {
        char *text = generate_expression(style, seed);
        parlor_function *function = function_of(text);
        bool weights = seed % 2 == 0;
        parlor_plan plan;
        if (parlor_function_plan(function, weights, &plan, NULL) == PARLOR_OK &&
            plan.steps >= fewest_steps && plan.steps <= most_steps &&
            plan.bytes <= PARLOR_CALL_BYTES) {
            usage planned = usage_of_plan(plan);
            usage used = measure(function, weights);
            if (used.milliseconds > 0) {
                trials--;
                note_ratio(time, used.milliseconds, planned.milliseconds);
                if (fmax(planned.mebibytes, used.mebibytes) >= 8) {
                    note_ratio(memory, used.mebibytes, planned.mebibytes);
                }
            }
        }
        parlor_function_free(function);
        free(text);
    }
}

static void print_accuracy(void) {
    ratios time = {0};
    ratios memory = {0};
    const uint64_t large = PARLOR_CALL_STEPS / 3;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        try_style(styles[i], 10000000, large, SMALL_TRIALS, &time, &memory);
        try_style(styles[i], large, PARLOR_CALL_STEPS, LARGE_TRIALS, &time, &memory);
    }
    puts("\n| Used / planned | Expressions | 10th percentile | Median | 90th percentile | Highest "
         "| Most used |\n|---|--:|--:|--:|--:|--:|--:|");
    print_ratios("Time", &time, "ms");
    print_ratios("Memory", &memory, "MiB");
}

/* Fills the longest text with a pattern, in which # counts up and ~ is the number before. */
static double time_planning(const char *pattern) {
    buffer text = {0};
    buffer_add(&text, "{0}@(d6)");
    for (int i = 1; text.length < PARLOR_EXPRESSION_BYTES - 64; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#' || *at == '~') {
                buffer_printf(&text, "%d", i - (*at == '~'));
            } else {
                buffer_add_char(&text, *at);
            }
        }
    }
    parlor_function *function = function_of(text.text);
    double best = INFINITY;
    for (int i = 0; i < 3; i++) {
        double start = cpu_milliseconds();
        parlor_plan plan;
        require(parlor_function_plan(function, true, &plan, NULL) == PARLOR_OK, pattern);
        best = fmin(best, cpu_milliseconds() - start);
    }
    parlor_function_free(function);
    buffer_free(&text);
    return best;
}

static void print_planning(void) {
    static const char *const patterns[] = {
        "+d6", "*d6", "+99d99kh50", "+{#}@({~}+d6)", "+{#}@(d6)*{~}", "+9d99 explode>9 99 times",
    };
    double slowest = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        slowest = fmax(slowest, time_planning(patterns[i]));
    }
    printf("\nThe slowest of %zu plans for expressions of 4,096 bytes took %.1f ms.\n",
           COUNT_OF(patterns), slowest);
}

static void print_estimate(const char *text, bool weights) {
    parlor_function *function = function_of(text);
    parlor_plan plan;
    require(parlor_function_plan(function, weights, &plan, NULL) == PARLOR_OK, text);
    usage planned = usage_of_plan(plan);
    bool admitted = plan.steps <= PARLOR_CALL_STEPS && plan.bytes <= PARLOR_CALL_BYTES;
    usage used = admitted ? measure(function, weights) : (usage){NAN, NAN};
    printf("%7.0f of %7.0f ms, %5.0f of %5.0f MiB: %s%s\n", used.milliseconds, planned.milliseconds,
           used.mebibytes, planned.mebibytes, text, weights ? ", with weights" : "");
    parlor_function_free(function);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        print_estimate(argv[i], false);
        print_estimate(argv[i], true);
    }
    if (argc == 1) {
        /* First, while this process has no freed memory that its children could reuse unseen. */
        print_accuracy();
        print_planning();
        putchar('\n');
        print_speeds();
    }
    return 0;
}

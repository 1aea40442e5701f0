/* Checks the planner's estimates against real time and memory.
 *
 * Usage: bench_dice_planner [PATTERN]
 * Given a pattern, prints it with the largest number for N that a call admits, for calls.py. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/array.h"
#include "common/buffer.h"
#include "generator/expression.h"
#include "timing.h"

enum { MEBIBYTE = 1 << 20, SMALL_TRIALS = 30, LARGE_TRIALS = 6, MOST_OUTCOMES = 100000 };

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
    {.depth = 0, .count = 40, .size = 12, .limit = 4, .pools = true},
    {.depth = 1, .count = 10, .size = 10, .limit = 3, .pools = true},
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
        if (parlor_function_plan(function, &(parlor_solving){.weights = weights}, &plan, NULL) ==
                PARLOR_OK &&
            plan.steps >= fewest_steps && plan.steps <= most_steps &&
            plan.bytes <= PARLOR_DICE_CALL_BYTES) {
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
    const uint64_t large = PARLOR_DICE_CALL_STEPS / 3;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        try_style(styles[i], 10000000, large, SMALL_TRIALS, &time, &memory);
        try_style(styles[i], large, PARLOR_DICE_CALL_STEPS, LARGE_TRIALS, &time, &memory);
    }
    puts("| Used / planned | Expressions | 10th percentile | Median | 90th percentile | Highest "
         "| Most used |\n|---|--:|--:|--:|--:|--:|--:|");
    print_ratios("Time", &time, "ms");
    print_ratios("Memory", &memory, "MiB");
}

/* Adds a pattern in which N is the number, and M the one before it. */
static void add_pattern(buffer *text, const char *pattern, int number) {
    for (const char *at = pattern; *at; at++) {
        if (*at == 'N' || *at == 'M') {
            buffer_printf(text, "%d", number - (*at == 'M'));
        } else {
            buffer_add_char(text, *at);
        }
    }
}

/* Of the longest text that repeats a pattern, counting up. */
static double time_planning(const char *pattern) {
    buffer text = {0};
    buffer_add(&text, "{0}@(d6)");
    for (int i = 1; text.length < PARLOR_EXPRESSION_DEFAULT_BYTES - 64; i++) {
        add_pattern(&text, pattern, i);
    }
    parlor_function *function = function_of(text.text);
    double best = INFINITY;
    for (int i = 0; i < 3; i++) {
        double start = cpu_milliseconds();
        parlor_plan plan;
        require(parlor_function_plan(function, &(parlor_solving){.weights = true}, &plan, NULL) ==
                    PARLOR_OK,
                pattern);
        best = fmin(best, cpu_milliseconds() - start);
    }
    parlor_function_free(function);
    buffer_free(&text);
    return best;
}

static void print_planning(void) {
    static const char *const patterns[] = {
        "+d6", "*d6", "+99d99kh50", "+{N}@({M}+d6)", "+{N}@(d6)*{M}", "+9d99 explode>9 99 times",
    };
    double slowest = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        slowest = fmax(slowest, time_planning(patterns[i]));
    }
    printf("\nThe slowest of %zu plans for expressions of 4,096 bytes took %.1f ms.\n",
           COUNT_OF(patterns), slowest);
}

static bool is_admitted(const char *pattern, int number) {
    buffer text = {0};
    add_pattern(&text, pattern, number);
    parlor_function *function = function_of(text.text);
    parlor_plan plan;
    require(parlor_function_plan(function, &(parlor_solving){.weights = false}, &plan, NULL) ==
                PARLOR_OK,
            text.text);
    parlor_function_free(function);
    buffer_free(&text);
    return plan.steps <= PARLOR_DICE_CALL_STEPS && plan.bytes <= PARLOR_DICE_CALL_BYTES &&
           plan.max_outcomes <= MOST_OUTCOMES;
}

static void print_largest(const char *pattern) {
    int largest = 0;
    for (int bit = 1 << 30; bit > 0; bit >>= 1) {
        largest |= is_admitted(pattern, largest | bit) ? bit : 0;
    }
    buffer text = {0};
    add_pattern(&text, pattern, largest);
    puts(text.text);
    buffer_free(&text);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        print_largest(argv[1]);
    } else {
        print_accuracy(); /* first, while there is no freed memory for children to reuse unseen */
        print_planning();
    }
    return 0;
}

/* Samples an expression once, for sampler.py.
 *
 * Usage: bench_dice_sampler EXPRESSION SAMPLES THREADS best|portable|plain
 * Prints a JSON object of what that took. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sampler/block.h"

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Not getrusage(), whose peak is inherited from the parent. */
static unsigned long peak_kibibytes(void) {
    static const char field[] = "VmHWM:";
    unsigned long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, field, strlen(field)) == 0) {
            peak = strtoul(line + strlen(field), NULL, 10);
        }
    }
    if (status) {
        fclose(status);
    }
    return peak;
}

static sampler_path path_named(const char *name) {
    return strcmp(name, "plain") == 0      ? PATH_PLAIN
           : strcmp(name, "portable") == 0 ? PATH_PORTABLE
                                           : sampler_best_path();
}

static parlor_status measure(const parlor_function *function, const parlor_sampling *sampling,
                             sampler_path path, parlor_error *error) {
    double wall = seconds(CLOCK_MONOTONIC);
    double cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    parlor_sample *sample;
    parlor_status status = sample_by_path(function, sampling, path, &sample, NULL, error);
    cpu = seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    wall = seconds(CLOCK_MONOTONIC) - wall;
    if (status == PARLOR_OK) {
        printf("{\"cpu\": %.9f, \"wall\": %.9f, \"mean\": %.17g, \"dice\": %" PRIu64
               ", \"operations\": %" PRIu64 ", \"kibibytes\": %lu}\n",
               cpu, wall, parlor_sample_summary(sample).mean, parlor_sample_dice_rolled(sample),
               parlor_function_sampling_cost(function, sampling->samples).operations,
               peak_kibibytes());
        parlor_sample_free(sample);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "Usage: %s EXPRESSION SAMPLES THREADS best|portable|plain\n", argv[0]);
        return EXIT_FAILURE;
    }
    parlor_sampling sampling = {
        .seed = parlor_seed_from_text("benchmark"),
        .samples = strtoull(argv[2], NULL, 10),
        .dice_budget = UINT64_MAX,
        .max_outcomes = 100000,
        .threads = (unsigned)strtoul(argv[3], NULL, 10),
    };
    parlor_expression *expression = NULL;
    parlor_function *function = NULL;
    parlor_error error;
    bool measured = parlor_expression_parse(argv[1], NULL, &expression, &error) == PARLOR_OK &&
                    parlor_function_bind(expression, NULL, &function, &error) == PARLOR_OK &&
                    measure(function, &sampling, path_named(argv[4]), &error) == PARLOR_OK;
    if (!measured) {
        fprintf(stderr, "%s\n", error.message);
    }
    parlor_function_free(function);
    parlor_expression_free(expression);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Reads pairs of rules, a tab between them, a pair to a line. For each it writes two lines of
 * "verdict,nanoseconds,squares...": for any counterexample, and then for a pretty one. Each is
 * timed once, parsing included, by the CPU clock.
 *
 * Given a number, it instead deals that many secrets, from each level of both rulebooks in turn. */
#include <parlor/garden.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_clock.h"

typedef struct timing {
    const char *verdict;
    long long nanoseconds;
    parlor_comparison result;
} timing;

static timing time_pair(const char *a_text, const char *b_text, parlor_random *random) {
    timing timed = {0};
    parlor_rule *a = NULL;
    parlor_rule *b = NULL;
    parlor_error error;
    long long start = cpu_nanoseconds();
    if (parlor_rule_parse(a_text, &a, &error) || parlor_rule_parse(b_text, &b, &error)) {
        fprintf(stderr, "%s\t%s: %s\n", a_text, b_text, error.message);
        exit(EXIT_FAILURE);
    }
    parlor_status status =
        parlor_rule_compare(a, b, PARLOR_DEFAULT_CONFLICTS, random, &timed.result, &error);
    timed.nanoseconds = cpu_nanoseconds() - start;
    timed.verdict = status                    ? parlor_status_name(status)
                    : timed.result.equivalent ? "equivalent"
                                              : "different";
    parlor_rule_free(a);
    parlor_rule_free(b);
    return timed;
}

static void print_timing(const timing *timed) {
    printf("%s,%lld", timed->verdict, timed->nanoseconds);
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        printf(",%s", parlor_square_name(timed->result.counterexample.squares[i]));
    }
    putchar('\n');
}

static int deal(unsigned long count, parlor_random *random) {
    for (unsigned i = 0; i < count; i++) {
        parlor_garden_level level = {i / PARLOR_RULE_LEVELS % 2, i % PARLOR_RULE_LEVELS + 1};
        parlor_rule *secret;
        if (parlor_rule_draw(level, random, &secret, NULL)) {
            return EXIT_FAILURE;
        }
        char *text = parlor_rule_print(secret);
        puts(text);
        free(text);
        parlor_rule_free(secret);
    }
    return EXIT_SUCCESS;
}

int main(int count, char **words) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "bench", 0);
    if (count > 1) {
        return deal(strtoul(words[1], NULL, 10), &random);
    }
    time_pair("atleast 1 Water", "atleast 2 Water", NULL); /* the engine fills its tables once */

    char *line = NULL;
    size_t size = 0;
    char *tab;
    while (getline(&line, &size, stdin) > 0 && (tab = strchr(line, '\t'))) {
        *tab = '\0';
        timing plain = time_pair(line, tab + 1, NULL);
        timing pretty = time_pair(line, tab + 1, &random);
        print_timing(&plain);
        print_timing(&pretty);
    }
    free(line);
    return EXIT_SUCCESS;
}

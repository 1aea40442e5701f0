/* Asks for 100 gardens again and again, avoiding all that came before, and times the slowest call.
 */
#include <parlor/garden.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/array.h"
#include "cpu_clock.h"

enum { COUNT = 100, MOST_GARDENS = 5000 };

static const char *const rules[] = {
    "Black adjacent Water",
    "atleast 15 Empty",
    "exactly 4 Water and exactly 12 Empty",
    "atleast 6 Black and atleast 5 White and atleast 5 Grey and not Black adjacent White",
};

static void require(parlor_status status, const parlor_error *error) {
    if (status) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static void print_rule(const char *text, parlor_random *random) {
    static parlor_garden gardens[MOST_GARDENS];
    parlor_rule *rule;
    parlor_error error;
    require(parlor_rule_parse(text, &rule, &error), &error);
    parlor_garden_order order = {rule, true, COUNT, gardens};
    long long slowest = 0;
    size_t found = COUNT;
    while (found == COUNT && order.avoid_count < MOST_GARDENS) {
        long long start = cpu_nanoseconds();
        require(parlor_garden_generate(&order, PARLOR_DEFAULT_CONFLICTS, random,
                                       gardens + order.avoid_count, &found, &error),
                &error);
        long long taken = cpu_nanoseconds() - start;
        slowest = taken > slowest ? taken : slowest;
        order.avoid_count += found;
    }
    printf("| `%s` | %s%zu | %.0f |\n", text, found < COUNT ? "all " : "", order.avoid_count,
           (double)slowest / 1e6);
    parlor_rule_free(rule);
}

int main(void) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "bench", 0);
    puts("| Rule | Gardens found | Slowest call, ms |\n|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        print_rule(rules[i], &random);
    }
    return EXIT_SUCCESS;
}

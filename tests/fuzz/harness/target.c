#include "harness/target.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/modules.h"
#include "base/memory.h"
#include "common/array.h"
#include "common/utf8.h"

void fail_at(const char *file, int line, const char *condition) {
    /* Standard error is closed while fuzzing, to silence the daemon's log. */
    printf("%s:%d: this does not hold: %s\n", file, line, condition);
    fflush(stdout);
    abort();
}

void require_clear_refusal(const parlor_error *error, parlor_status expected, const char *text) {
    require(error->status == expected);
    require(*error->message && utf8_is_valid(error->message));
    require(!error->has_span || error->span.start <= error->span.end);
    require(!error->has_span || error->span.end <= utf8_count(text, strlen(text)));
}

void require_client_fault(problem *problem) {
    require(problem->status >= 400 && problem->status < 500 && *problem->detail);
    json_t *json = problem_to_json(problem);
    require_printable(json);
    json_decref(json);
    problem_clear(problem);
}

void require_printable(const json_t *value) {
    char *text = json_print(value);
    json_t *again = json_loads(text, JSON_DECODE_ANY, NULL);
    require(again && json_same(value, again));
    json_decref(again);
    free(text);
}

/* So that no input takes long. */
static void shrink_limits(void) {
    static const limit small[] = {
        {"job_runners", 0},           {"workers", 1},
        {"outcomes", 2000},           {"call_samples", 100000},
        {"call_operations", 200000},  {"call_exact_steps", 1000000},
        {"job_samples", 100000},      {"job_operations", 200000},
        {"job_exact_steps", 1000000}, {"call_dice", 100000},
        {"job_dice", 100000},         {"job_threads", 1},
        {"solver_conflicts", 500},
    };
    limit *limits[MOST_LIMITS];
    api_list_limits(limits);
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        limit **found = limits;
        while (*found && strcmp((*found)->name, small[i].name) != 0) {
            found++;
        }
        require(*found);
        (*found)->value = small[i].value;
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc, (void)argv;
    require(sodium_init() >= 0);
    json_setup();
    shrink_limits();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = allocate(size + 1);
    memcpy(text, data, size);
    try_input(text, size);
    free(text);
    return 0;
}

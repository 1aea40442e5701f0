/* What a job is told of an estimate's progress. */
#include "dice/estimate.h"
#include "dice/options.h"
#include "support/suite.h"

typedef struct watcher {
    size_t reports;
    double latest;
} watcher;

static bool watch(void *context, double done) {
    watcher *seen = context;
    ck_assert_double_ge(done, seen->latest);
    ck_assert_double_le(done, 1);
    *seen = (watcher){seen->reports + 1, done};
    return true;
}

/* Only building this shows that it has too many outcomes. */
static watcher watch_estimate(const char *method, const char *expected_method) {
    json_t *request = json_pack("{ss ss si sb}", "expression", "d1000 * d1000", "method", method,
                                "samples", 100000, "outcomes", false);
    problem fault = {0};
    watcher seen = {0};
    json_t *options = dice_options_settle(request, &job_allowance, &fault);
    json_t *estimate = dice_estimate(options, &(parlor_seed){0}, &job_allowance,
                                     (parlor_progress){watch, &seen}, NULL, &fault);
    ck_assert_str_eq(json_text_or(estimate, "method", "none"), expected_method);
    json_decref(estimate);
    json_decref(options);
    json_decref(request);
    problem_clear(&fault);
    return seen;
}

START_TEST(progress_goes_on_when_exact_work_gives_way_to_sampling) {
    watcher exact = watch_estimate("exact", "none");
    ck_assert_double_gt(exact.latest, 0);
    ck_assert_uint_gt(watch_estimate("auto", "sampled").reports, exact.reports);
}
END_TEST

void add_tests(TCase *tests) {
    json_setup();
    tcase_add_test(tests, progress_goes_on_when_exact_work_gives_way_to_sampling);
}

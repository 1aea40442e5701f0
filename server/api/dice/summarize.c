#include "dice/routes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/call.h"
#include "dice/limits.h"
#include "dice/report.h"

static parlor_sample *read_sample(int64_t samples, const json_t *counts, problem *problem) {
    parlor_tally *tallies = allocate((json_array_size(counts) + 1) * sizeof *tallies);
    size_t count;
    json_t *entry;
    json_array_foreach(counts, count, entry) {
        tallies[count] = (parlor_tally){(int32_t)json_integer_or(entry, "value", 0),
                                        (uint64_t)json_integer_or(entry, "count", 0)};
    }
    parlor_sample *sample = NULL;
    parlor_error error;
    if (parlor_sample_from_tallies(tallies, count, (uint64_t)samples, &sample, &error) !=
        PARLOR_OK) {
        problem_from_engine(problem, &error, "/counts");
    } else if (parlor_sample_summary(sample).outcome_count > (size_t)most_outcomes.value) {
        problem_set(problem, 422, "too_many_outcomes",
                    "The sample has more than %" PRId64 " distinct outcomes. Group its values.",
                    most_outcomes.value);
        parlor_sample_free(sample);
        sample = NULL;
    }
    free(tallies);
    return sample;
}

json_t *dice_summarize(int64_t samples, const json_t *counts, const json_t *options,
                       problem *problem) {
    parlor_sample *sample = read_sample(samples, counts, problem);
    json_t *estimate =
        json_pack("{sn sn sn sn s[] sb sn sn}", "method", "expression", "args", "variables",
                  "warnings", "yes_or_no", false, "seed", "dice_rolled");
    if (!sample || !dice_report_sample(estimate, sample, options, problem)) {
        json_decref(estimate);
        estimate = NULL;
    }
    parlor_sample_free(sample);
    return estimate;
}

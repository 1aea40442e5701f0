/* A sample: its outcomes in ascending order with exact counts, and what follows from those. */
#include "sampler/block.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/fail.h"
#include "language/arithmetic.h"
#include "language/decimal.h"
#include "language/function.h"
#include "sampler/cost.h"
#include "sampler/workers.h"

typedef struct entry {
    int32_t value;
    uint64_t count;
    uint64_t at_most; /* this count and all before it */
} entry;

struct parlor_sample {
    uint64_t size;
    uint64_t dice_rolled;
    uint64_t tries;
    size_t entry_count;
    entry entries[];
};

/* Checks sorted entries, drops the empty ones and fills in the running totals. */
static parlor_status add_up(parlor_sample *sample, parlor_error *error) {
    entry *entries = sample->entries;
    for (size_t i = 1; i < sample->entry_count; i++) {
        if (entries[i].value == entries[i - 1].value) {
            return fail(error, PARLOR_BAD_SAMPLE,
                        "The value %" PRId32
                        " is listed more than once. Give each value one count.",
                        entries[i].value);
        }
    }
    uint64_t total = 0;
    size_t kept = 0;
    for (size_t i = 0; i < sample->entry_count; i++) {
        if (__builtin_add_overflow(total, entries[i].count, &total)) {
            return fail(error, PARLOR_BAD_SAMPLE,
                        "The counts add up to far more than the %" PRIu64 " samples.",
                        sample->size);
        }
        if (entries[i].count > 0) {
            entries[kept++] = (entry){entries[i].value, entries[i].count, total};
        }
    }
    sample->entry_count = kept;
    if (total != sample->size) {
        return fail(error, PARLOR_BAD_SAMPLE,
                    "The counts add up to %" PRIu64 ", but there are said to be %" PRIu64
                    " samples. Look for a count that is missing or mistyped.",
                    total, sample->size);
    }
    return PARLOR_OK;
}

parlor_status parlor_sample_from_tallies(const parlor_tally *tallies, size_t tally_count,
                                         uint64_t samples, parlor_sample **sample,
                                         parlor_error *error) {
    if (samples == 0) {
        return fail(error, PARLOR_BAD_SAMPLE, "There must be at least 1 sample.");
    }
    parlor_sample *made = malloc(sizeof *made + tally_count * sizeof(entry));
    if (!made) {
        return fail_no_memory(error);
    }
    *made = (parlor_sample){.size = samples, .tries = samples, .entry_count = tally_count};
    for (size_t i = 0; i < tally_count; i++) {
        made->entries[i] = (entry){tallies[i].value, tallies[i].count};
    }
    qsort(made->entries, tally_count, sizeof(entry), dice_by_value);
    parlor_status status = add_up(made, error);
    if (status != PARLOR_OK) {
        free(made);
        return status;
    }
    *sample = made;
    return PARLOR_OK;
}

static parlor_status sample_by_plan(const sampler_plan *plan, const parlor_sampling *sampling,
                                    sampler_path path, parlor_sample **sample,
                                    parlor_shortfall *shortfall, parlor_error *error) {
    histogram outcomes;
    sampling_totals totals;
    parlor_status status =
        workers_sample(plan, sampling, path, &outcomes, &totals, shortfall, error);
    if (status == PARLOR_OK) {
        size_t count;
        parlor_tally *tallies = histogram_tallies(&outcomes, &count);
        if (tallies) {
            status = parlor_sample_from_tallies(tallies, count, sampling->samples, sample, error);
        } else {
            status = fail_no_memory(error);
        }
        free(tallies);
    }
    if (status == PARLOR_OK) {
        (*sample)->dice_rolled = totals.dice;
        (*sample)->tries = totals.tries;
    }
    histogram_release(&outcomes);
    return status;
}

parlor_status sample_by_path(const parlor_function *function, const parlor_sampling *sampling,
                             sampler_path path, parlor_sample **sample, parlor_shortfall *shortfall,
                             parlor_error *error) {
    if (sampling->samples == 0) {
        return fail(error, PARLOR_BAD_ARGUMENT, "There must be at least 1 sample.");
    }
    sampler_plan plan;
    if (!sampler_plan_init(&plan, &function->tree)) {
        return fail_no_memory(error);
    }
    parlor_status status =
        cost_check_budget(&plan, sampling->samples, sampling->dice_budget, shortfall, error);
    if (status == PARLOR_OK) {
        status = sample_by_plan(&plan, sampling, path, sample, shortfall, error);
    }
    sampler_plan_release(&plan);
    return status;
}

parlor_status parlor_function_sample(const parlor_function *function,
                                     const parlor_sampling *sampling, parlor_sample **sample,
                                     parlor_shortfall *shortfall, parlor_error *error) {
    return sample_by_path(function, sampling, sampler_best_path(), sample, shortfall, error);
}

void parlor_sample_free(parlor_sample *sample) {
    free(sample);
}

uint64_t parlor_sample_size(const parlor_sample *sample) {
    return sample->size;
}

uint64_t parlor_sample_dice_rolled(const parlor_sample *sample) {
    return sample->dice_rolled;
}

double parlor_sample_condition_probability(const parlor_sample *sample) {
    return (double)sample->size / (double)sample->tries;
}

static double mean_from(const parlor_sample *sample, double origin) {
    double sum = 0;
    for (size_t i = 0; i < sample->entry_count; i++) {
        sum += (sample->entries[i].value - origin) * (double)sample->entries[i].count;
    }
    return sum / (double)sample->size;
}

parlor_summary parlor_sample_summary(const parlor_sample *sample) {
    /* Measured from the median, a small spread is not lost in the size of the values. */
    double median = parlor_sample_quantile(sample, 0.5);
    double lean = mean_from(sample, median);
    double squares = 0;
    for (size_t i = 0; i < sample->entry_count; i++) {
        double deviation = sample->entries[i].value - median - lean;
        squares += deviation * deviation * (double)sample->entries[i].count;
    }
    int32_t min = sample->entries[0].value;
    int32_t max = sample->entries[sample->entry_count - 1].value;
    double mean = fmin(fmax(mean_from(sample, 0), min), max);
    return (parlor_summary){sample->entry_count, min, max, mean,
                            sqrt(squares / (double)sample->size)};
}

parlor_outcome parlor_sample_outcome(const parlor_sample *sample, size_t index) {
    const entry *at = &sample->entries[index];
    double size = (double)sample->size;
    return (parlor_outcome){at->value, (double)at->count / size, (double)at->at_most / size,
                            (double)(sample->size - at->at_most + at->count) / size};
}

uint64_t parlor_sample_count(const parlor_sample *sample, size_t index) {
    return sample->entries[index].count;
}

int32_t parlor_sample_quantile(const parlor_sample *sample, double p) {
    uint64_t needed = dice_decimal_share(dice_decimal_of(p), sample->size);
    size_t low = 0;
    size_t high = sample->entry_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sample->entries[middle].at_most >= needed) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return sample->entries[low].value;
}

double parlor_sample_error_bound(uint64_t samples, double confidence) {
    if (confidence >= 1 || samples == 0) {
        return INFINITY;
    }
    return sqrt(log(2 / (1 - confidence)) / (2 * (double)samples));
}

/* Searches the bound itself, as its inverse could round to a size that is one off. */
uint64_t parlor_sample_size_for(double max_error, double confidence) {
    uint64_t low = 1;
    uint64_t high = UINT64_MAX;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (parlor_sample_error_bound(middle, confidence) <= max_error) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

#include "account.h"

#include <check.h>
#include <inttypes.h>

#include "common/buffer.h"

parlor_sampling sampling_of(uint64_t samples, const char *seed) {
    return (parlor_sampling){parlor_seed_from_text(seed), samples, UINT64_MAX, 100000};
}

parlor_sample *sample_of(const char *text, parlor_sampling sampling) {
    parlor_function *function = function_of(text);
    parlor_sample *sample = NULL;
    parlor_error error;
    ck_assert_msg(parlor_function_sample(function, &sampling, &sample, NULL, &error) == PARLOR_OK,
                  "%.300s: %s", text, error.message);
    parlor_function_free(function);
    return sample;
}

char *account_of_sample(const parlor_sample *sample, uint64_t dice) {
    buffer text = {0};
    buffer_printf(&text, "%" PRIu64 " dice;", dice);
    size_t outcomes = parlor_sample_summary(sample).outcome_count;
    for (size_t i = 0; i < outcomes; i++) {
        buffer_printf(&text, " %" PRId32 ":%" PRIu64, parlor_sample_outcome(sample, i).value,
                      parlor_sample_count(sample, i));
    }
    return buffer_take(&text);
}

char *account_of_refusal(const parlor_error *error, const parlor_shortfall *shortfall) {
    buffer text = {0};
    buffer_printf(&text, "%s", parlor_status_name(error->status));
    if (error->has_span) {
        buffer_printf(&text, " at %zu", error->span.start);
    }
    if (error->status == PARLOR_DICE_BUDGET_EXHAUSTED) {
        buffer_printf(&text, ": %" PRIu64 " requested, %" PRIu64 " remaining, %" PRIu64 " consumed",
                      shortfall->requested, shortfall->remaining, shortfall->consumed);
    }
    return buffer_take(&text);
}

char *account_by_path(const parlor_function *function, const parlor_sampling *sampling,
                      sampler_path path) {
    parlor_sample *sample;
    parlor_shortfall shortfall;
    parlor_error error;
    if (sample_by_path(function, sampling, path, &sample, &shortfall, &error) != PARLOR_OK) {
        return account_of_refusal(&error, &shortfall);
    }
    char *account = account_of_sample(sample, parlor_sample_dice_rolled(sample));
    parlor_sample_free(sample);
    return account;
}

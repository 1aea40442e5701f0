/* Sharing blocks among threads, with the result of running them one after another.
 *
 * Workers take blocks in order and count into histograms of their own. A block is settled when it
 * and all before it are done and their dice fit the budget. A worker cannot know what the blocks
 * still running before its own will spend, so it may spend all that the settled ones have left. If
 * a block then fails or does not fit, later ones are abandoned and it is run again alone, with the
 * true remainder, to find the very roll. */
#pragma once

#include "sampler/block.h"

typedef struct sampling_totals {
    uint64_t dice;
    uint64_t tries;
} sampling_totals;

/* Samples into `outcomes`, which is to be released whatever happens. The
 * budget has passed cost_check_budget(). Fails as parlor_function_sample() does. */
parlor_status workers_sample(const sampler_plan *plan, const parlor_sampling *sampling,
                             sampler_path path, histogram *outcomes, sampling_totals *totals,
                             parlor_shortfall *shortfall, parlor_error *error);

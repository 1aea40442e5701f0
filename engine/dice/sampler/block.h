/* Blocks: the runs of samples that threads share out.
 *
 *                  lane 0   lane 1   ...   lane 255
 *     round 0      first    +1             +255        Each lane's stream starts from the ChaCha20
 *     round 1      +256     +257           +511        stream of (seed, block), and runs on down
 *     ...                                              its column.
 *
 * The first blocks are one round long and later ones longer, so that a few heavy samples can be
 * shared and many light ones need little seeding. Nothing else decides their length, so a longer
 * sampling begins with the very samples of a shorter one. With `given` a lane holds a try, and a
 * block goes on until enough are kept. */
#pragma once

#include "sampler/histogram.h"
#include "sampler/vector/workspace.h"

/* The ways to evaluate, from the slowest up: the evaluator alone, and then vector code. All give
 * the same results. */
typedef enum sampler_path { PATH_PLAIN, PATH_PORTABLE, PATH_AVX2 } sampler_path;

/* The fastest that this build and processor have. They have all those before it too. */
sampler_path sampler_best_path(void);

/* The samples in a block, unless the sampling ends within it. */
uint32_t block_length(uint64_t block);

void block_seed(sampler_workspace *space, const parlor_seed *seed, uint64_t block);

/* Evaluates a seeded block's first `samples` samples into `outcomes`. It fails just where
 * evaluating and counting them one after another would. */
parlor_status block_run(sampler_workspace *space, sampler_path path, uint32_t samples,
                        histogram *outcomes);

/* parlor_function_sample() by a path of the caller's choice, for tests and benchmarks. */
parlor_status sample_by_path(const parlor_function *function, const parlor_sampling *sampling,
                             sampler_path path, parlor_sample **sample, parlor_shortfall *shortfall,
                             parlor_error *error);

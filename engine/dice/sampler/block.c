#include "sampler/block.h"

#include <endian.h>

#include "sampler/vector/round.h"

enum { BLOCKS_PER_DOUBLING = 8, DOUBLINGS = 10 };

/* After so many tries in a row have been rejected, whole rounds are tried however few samples are
 * lacking. Otherwise a rare condition would be left to the evaluator. */
enum { LONG_RUN_OF_MISSES = 4 * LANES };

sampler_path sampler_best_path(void) {
#ifdef SAMPLER_BUILDS_AVX2
    if (__builtin_cpu_supports("avx2")) {
        return PATH_AVX2;
    }
#endif
    return PATH_PORTABLE;
}

static vector_round *const rounds[PATH_AVX2 + 1] = {
    [PATH_PORTABLE] = round_portable,
#ifdef SAMPLER_BUILDS_AVX2
    [PATH_AVX2] = round_avx2,
#endif
};

uint32_t block_length(uint64_t block) {
    uint64_t doublings = block / BLOCKS_PER_DOUBLING;
    return (uint32_t)LANES << (doublings < DOUBLINGS ? doublings : DOUBLINGS);
}

void block_seed(sampler_workspace *space, const parlor_seed *seed, uint64_t block) {
    parlor_random random;
    parlor_random_init(&random, seed, "dice sample", block);
    lane_streams *streams = &space->streams;
    parlor_random_bytes(&random, streams, sizeof *streams);
    for (size_t lane = 0; lane < LANES; lane++) {
        streams->a[lane] = le32toh(streams->a[lane]);
        streams->b[lane] = le32toh(streams->b[lane]);
        streams->c[lane] = le32toh(streams->c[lane]);
        streams->d[lane] = le32toh(streams->d[lane]);
    }
}

/* Whether the round was done. If not, and not for being cancelled, it is as if never begun. */
static bool try_vectors(sampler_workspace *space, vector_round *round, size_t lanes) {
    const uint64_t dice_left = space->plain.budget.dice_left;
    if (round(space, lanes)) {
        return true;
    }
    if (space->plan->may_refuse) {
        for (size_t lane = 0; lane < lanes; lane++) {
            workspace_set_stream(space, lane, lane_stream(&space->saved, lane));
        }
        space->plain.budget.dice_left = dice_left;
    }
    return false;
}

/* Counts the results of some tries, as far as they are kept and wanted. Uses them up. */
static parlor_status count_tries(sampler_workspace *space, int32_t *results,
                                 const int32_t *conditions, size_t count, histogram *outcomes) {
    size_t kept = count;
    if (space->plan->has_condition) {
        const size_t wanted = space->wanted;
        size_t tried = 0;
        for (kept = 0; tried < count && kept < wanted;) {
            size_t end = count - tried < wanted - kept ? count : tried + wanted - kept;
#pragma GCC unroll 8
            for (; tried < end; tried++) {
                results[kept] = results[tried];
                kept += conditions[tried] != 0;
            }
        }
        count = tried;
    }
    space->tries += count;
    space->wanted -= (uint32_t)kept;
    return histogram_add(outcomes, results, kept);
}

static uint32_t condition_of(const sampler_plan *plan) {
    return plan->has_condition ? dice_condition(plan->tree) : 0;
}

static parlor_status run_plainly(sampler_workspace *space, size_t lane, size_t end,
                                 histogram *outcomes) {
    parlor_status status = space->plain.budget.cancelled ? PARLOR_CANCELLED : PARLOR_OK;
    for (; lane < end && status == PARLOR_OK; lane++) {
        space->plain.stream = workspace_stream(space, lane);
        status = evaluator_try(&space->plain);
        workspace_set_stream(space, lane, space->plain.stream);
        if (status == PARLOR_OK) {
            status = count_tries(space, &space->plain.values[dice_root(space->plan->tree)],
                                 &space->plain.values[condition_of(space->plan)], 1, outcomes);
        }
    }
    return status;
}

static parlor_status count_results(sampler_workspace *space, size_t lanes, histogram *outcomes) {
    return count_tries(space, workspace_row(space, dice_root(space->plan->tree)),
                       workspace_row(space, condition_of(space->plan)), lanes, outcomes);
}

static void swap_with_first_vector(sampler_workspace *space, size_t first) {
    for (size_t lane = 0; lane < WIDEST_VECTOR; lane++) {
        draw_stream other = workspace_stream(space, first + lane);
        workspace_set_stream(space, first + lane, workspace_stream(space, lane));
        workspace_set_stream(space, lane, other);
    }
}

/* Closes in on what vector code gave up at, so that the slower evaluator has few samples to redo.
 */
static parlor_status run_vector_by_vector(sampler_workspace *space, vector_round *round,
                                          size_t lanes, histogram *outcomes) {
    parlor_status status = space->plain.budget.cancelled ? PARLOR_CANCELLED : PARLOR_OK;
    for (size_t first = 0; first < lanes && status == PARLOR_OK; first += WIDEST_VECTOR) {
        swap_with_first_vector(space, first);
        status = try_vectors(space, round, WIDEST_VECTOR)
                     ? count_results(space, WIDEST_VECTOR, outcomes)
                     : run_plainly(space, 0, WIDEST_VECTOR, outcomes);
        swap_with_first_vector(space, first);
    }
    return status;
}

static parlor_status run_round(sampler_workspace *space, sampler_path path, size_t lanes,
                               histogram *outcomes) {
    size_t whole =
        path == PATH_PLAIN || !space->plan->has_vector_form ? 0 : lanes - lanes % WIDEST_VECTOR;
    parlor_status status = PARLOR_OK;
    if (whole > 0) {
        status = try_vectors(space, rounds[path], whole)
                     ? count_results(space, whole, outcomes)
                     : run_vector_by_vector(space, rounds[path], whole, outcomes);
    }
    return status == PARLOR_OK ? run_plainly(space, whole, lanes, outcomes) : status;
}

parlor_status block_run(sampler_workspace *space, sampler_path path, uint32_t samples,
                        histogram *outcomes) {
    parlor_status status = PARLOR_OK;
    space->wanted = samples;
    for (uint64_t misses = 0; space->wanted > 0 && status == PARLOR_OK;) {
        uint32_t wanted = space->wanted;
        uint32_t lanes = wanted >= LANES || misses >= LONG_RUN_OF_MISSES ? LANES : wanted;
        status = run_round(space, path, lanes, outcomes);
        misses = space->wanted == wanted ? misses + lanes : 0;
    }
    return status;
}

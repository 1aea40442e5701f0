#include "sampler/block.h"

#include <endian.h>

#include "sampler/plain.h"
#include "sampler/round.h"

enum { BLOCKS_PER_DOUBLING = 8, DOUBLINGS = 10 };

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

void block_seed(sampler_table *table, const parlor_seed *seed, uint64_t block) {
    parlor_random random;
    parlor_random_init(&random, seed, "dice sample", block);
    lane_streams *streams = &table->streams;
    parlor_random_bytes(&random, streams, sizeof *streams);
    for (size_t lane = 0; lane < LANES; lane++) {
        streams->a[lane] = le32toh(streams->a[lane]);
        streams->b[lane] = le32toh(streams->b[lane]);
        streams->c[lane] = le32toh(streams->c[lane]);
        streams->d[lane] = le32toh(streams->d[lane]);
    }
}

/* Whether the round was done. If not, and not for being cancelled, it is as if never begun. */
static bool try_vectors(sampler_table *table, vector_round *round, size_t lanes) {
    if (!table->plan->cost_varies) {
        return round(table, lanes);
    }
    const lane_streams streams = table->streams;
    const uint64_t dice_left = table->meter.dice_left;
    if (round(table, lanes)) {
        return true;
    }
    table->streams = streams;
    table->meter.dice_left = dice_left;
    return false;
}

static parlor_status run_plainly(sampler_table *table, size_t lane, size_t end,
                                 histogram *outcomes) {
    parlor_status status = table->meter.cancelled ? PARLOR_CANCELLED : PARLOR_OK;
    for (; lane < end && status == PARLOR_OK; lane++) {
        int32_t result;
        status = plain_evaluate(table, lane, &result);
        if (status == PARLOR_OK) {
            status = histogram_add(outcomes, &result, 1);
        }
    }
    return status;
}

static parlor_status count_results(const sampler_table *table, size_t lanes, histogram *outcomes) {
    return histogram_add(outcomes, table_row(table, dice_root(table->plan->tree)), lanes);
}

/* Closes in on a roll that is sure to be refused, a vector at a time so that the slow plain code
 * has few samples to redo. Each vector's streams take the place of the first, which has had its
 * turn. */
static parlor_status find_refusal(sampler_table *table, vector_round *round, size_t lanes,
                                  histogram *outcomes) {
    parlor_status status = table->meter.cancelled ? PARLOR_CANCELLED : PARLOR_OK;
    for (size_t first = 0; first < lanes && status == PARLOR_OK; first += WIDEST_VECTOR) {
        for (size_t lane = 0; lane < WIDEST_VECTOR; lane++) {
            table_set_stream(table, lane, table_stream(table, first + lane));
        }
        status = try_vectors(table, round, WIDEST_VECTOR)
                     ? count_results(table, WIDEST_VECTOR, outcomes)
                     : run_plainly(table, 0, WIDEST_VECTOR, outcomes);
    }
    return status;
}

static parlor_status run_round(sampler_table *table, sampler_path path, size_t lanes,
                               histogram *outcomes) {
    size_t whole = path == PATH_PLAIN ? 0 : lanes - lanes % WIDEST_VECTOR;
    parlor_status status = PARLOR_OK;
    if (whole > 0) {
        status = try_vectors(table, rounds[path], whole)
                     ? count_results(table, whole, outcomes)
                     : find_refusal(table, rounds[path], whole, outcomes);
    }
    return status == PARLOR_OK ? run_plainly(table, whole, lanes, outcomes) : status;
}

parlor_status block_run(sampler_table *table, sampler_path path, uint32_t samples,
                        histogram *outcomes) {
    parlor_status status = PARLOR_OK;
    for (uint32_t done = 0; done < samples && status == PARLOR_OK; done += LANES) {
        status = run_round(table, path, samples - done < LANES ? samples - done : LANES, outcomes);
    }
    return status;
}

#include "sampler/round.h"

#include "sampler/vector/evaluate.h"

bool round_portable(sampler_table *table, size_t lanes) {
    return evaluate_round(table, lanes);
}

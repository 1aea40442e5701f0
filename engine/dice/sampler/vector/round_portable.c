#include "sampler/vector/round.h"

#include "sampler/vector/evaluate.h"

bool round_portable(sampler_workspace *space, size_t lanes) {
    return evaluate_round(space, lanes);
}

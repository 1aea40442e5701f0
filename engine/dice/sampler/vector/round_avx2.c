#include "sampler/vector/round.h"

#ifdef SAMPLER_BUILDS_AVX2
#include "sampler/vector/evaluate.h"

bool round_avx2(sampler_workspace *space, size_t lanes) {
    return evaluate_round(space, lanes);
}
#endif

/* Vector code: a round of samples, one node at a time over all lanes.
 *
 * It is written once, in the headers beside this one, and compiled for each width. A lane's stream
 * moves only for that lane's own dice, so each lane gets what the evaluator would give it, whatever
 * the width. */
#pragma once

#include "sampler/vector/workspace.h"

/* Evaluates the first `lanes` lanes, a multiple of WIDEST_VECTOR, into the root's row. False if
 * it was cancelled, or if some roll may have to be refused: that is for the evaluator to say. */
typedef bool vector_round(sampler_workspace *space, size_t lanes);

vector_round round_portable; /* four lanes at a time, on any processor */
vector_round round_avx2;     /* eight; only where SAMPLER_BUILDS_AVX2 */

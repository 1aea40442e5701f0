/* Vector code: a round of samples, one node at a time over all lanes.
 *
 * It is written once, in vector/, and compiled for each width. A lane's stream moves only for that
 * lane's own dice, so each lane gets what plain_evaluate() would give it, whatever the width. */
#pragma once

#include "sampler/workspace.h"

/* Evaluates the first `lanes` lanes, a multiple of WIDEST_VECTOR, into the root's row. False if
 * the meter cancelled it or some roll must be refused: which roll is for the plain code to say. */
typedef bool vector_round(sampler_workspace *space, size_t lanes);

vector_round round_portable; /* four lanes at a time, on any processor */
vector_round round_avx2;     /* eight; only where SAMPLER_BUILDS_AVX2 */

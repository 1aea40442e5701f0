/* Gardens by chance, whatever rule they may follow. */
#pragma once

#include "garden/rule/square.h"

enum { TYPICAL_FEWEST = 3, TYPICAL_MOST = 7 };

/* Water one time in seven, otherwise any feature. */
parlor_square scatter_piece(parlor_random *random);

/* What players build: 3 to 7 such pieces, anywhere. */
parlor_garden scatter_typical(parlor_random *random);

/* From none to 16 pieces, often of few kinds, so that large counts and absences both turn up. */
parlor_garden scatter_wild(parlor_random *random);

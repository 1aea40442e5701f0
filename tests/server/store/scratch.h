/* An empty store for a test: a SQLite file or, when TEST_POSTGRES names the folder of a cluster, a
 * database there. */
#pragma once

#include "store/store.h"

store *scratch_open(void);
void scratch_close(store *store);

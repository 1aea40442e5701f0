/* An empty store for a test: a SQLite file or, when TEST_POSTGRES names the folder of a cluster, a
 * database there. With TEST_POOLED it is reached through PgBouncer, in transaction mode. */
#pragma once

#include "store/store.h"

store *scratch_open(void);
void scratch_close(store *store);

/* The same store, as another process would have it. End it with store_close(). */
store *scratch_open_again(void);

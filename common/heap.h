/* malloc keeps what is freed for the thread that freed it, so one large piece of work would raise
 * the size of the process for good. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Whether freeing this much is worth the millisecond that heap_trim() may take. */
static inline bool heap_is_much(double bytes) {
    return bytes > 16 << 20;
}

/* Gives free memory back to the system. */
static inline void heap_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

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
    /* Only freeing a block of some size makes it give back the top of this thread's own heap. */
    void *volatile block = malloc(100 << 10);
    free(block);
    malloc_trim(0);
#endif
}

/* For a program to call before it has threads. Otherwise each large block that is freed teaches
 * malloc to keep more, up to 64 MiB for each thread, which heap_trim() does not reach. */
static inline void heap_keep_little(void) {
#ifdef __GLIBC__
    enum { LITTLE = 4 << 20 };
    mallopt(M_MMAP_THRESHOLD, LITTLE);
    mallopt(M_TRIM_THRESHOLD, LITTLE);
#endif
}

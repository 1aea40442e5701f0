#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_have(void *allocated) {
    if (!allocated) {
        fputs("{\"level\":\"error\",\"event\":\"out_of_memory\"}\n", stderr);
        abort();
    }
    return allocated;
}

/* glibc's calloc() passes by each thread's cache of small blocks, and takes a lock. */
void *allocate(size_t size) {
    enum { MOST_CACHED_BYTES = 1024 };
    if (size > MOST_CACHED_BYTES) {
        return must_have(calloc(1, size));
    }
    void *block = must_have(malloc(size ? size : 1));
    explicit_bzero(block, size); /* the compiler would turn memset() back into calloc() */
    return block;
}

char *copy_text(const char *text) {
    return must_have(strdup(text));
}

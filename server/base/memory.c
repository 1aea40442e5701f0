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

void *allocate(size_t size) {
    return must_have(calloc(1, size ? size : 1));
}

char *copy_text(const char *text) {
    return must_have(strdup(text));
}

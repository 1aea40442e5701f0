/* Stands in for libFuzzer: runs a target on each paragraph of a file of seeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/target.h"

int main(int argc, char **argv) {
    LLVMFuzzerInitialize(&argc, &argv);
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    char *seeds = NULL;
    require(file && getdelim(&seeds, &(size_t){0}, '\0', file) > 0);
    fclose(file);
    for (const char *at = seeds; *at; at += strspn(at, "\n")) {
        const char *end = strstr(at, "\n\n");
        size_t length = end ? (size_t)(end - at) : strlen(at) - 1;
        printf("%.*s\n", (int)strcspn(at, "\n"), at);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)at, length);
        at += length;
    }
    free(seeds);
    return EXIT_SUCCESS;
}

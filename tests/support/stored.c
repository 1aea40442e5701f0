#include "support/stored.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

buffer begin_playthrough(const char *version) {
    buffer out = {0};
    buffer_printf(&out, "engine %.*s\n", (int)strcspn(version, "+"), version);
    return out;
}

static buffer read_stored(const char *path) {
    buffer stored = {0};
    buffer_add(&stored, "");
    FILE *file = fopen(path, "r");
    if (file) {
        for (int next; (next = getc(file)) != EOF;) {
            buffer_add_char(&stored, (char)next);
        }
        fclose(file);
    }
    return stored;
}

/* The number of the first line that differs, or 0. */
static unsigned first_difference(const char *a, const char *b) {
    unsigned line = 1;
    for (; *a && *a == *b; a++, b++) {
        line += *a == '\n';
    }
    return *a == *b ? 0 : line;
}

void assert_as_stored(const char *path, buffer *played) {
    buffer stored = read_stored(path);
    unsigned line = first_difference(played->text, stored.text);
    if (line == 1 && getenv("PARLOR_RECORD")) {
        FILE *file = fopen(path, "w");
        ck_assert(file && fputs(played->text, file) >= 0 && fclose(file) == 0);
        line = 0;
    }
    buffer_free(&stored);
    buffer_free(played);
    ck_assert_msg(
        line == 0,
        "Seeded results differ from %s at line %u. If that is meant, raise the version in "
        "the game's version.c and run this test with PARLOR_RECORD=1.",
        path, line);
}

#include "shortcuts/playthrough.h"

#include <check.h>
#include <parlor/random.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"

#define STORED "playthrough.txt"

void assert_played_as_stored(const char *played) {
    /* The rest of the version names the SAT solver, which differs between systems. */
    const char *version = parlor_engine_version();
    buffer text = {0};
    buffer_printf(&text, "engine %.*s\n%s", (int)strcspn(version, "+"), version, played);
    if (getenv("PARLOR_RECORD")) {
        FILE *file = fopen(STORED, "w");
        ck_assert(file && fputs(text.text, file) >= 0 && fclose(file) == 0);
    }
    static char stored[1 << 16];
    FILE *file = fopen(STORED, "r");
    ck_assert(file && fread(stored, 1, sizeof stored - 1, file) > 0 && fclose(file) == 0);
    ck_assert_msg(strcmp(text.text, stored) == 0,
                  "The results are no longer those of " STORED ". If that is meant, raise the "
                  "engine's version and run this test with PARLOR_RECORD=1.");
    buffer_free(&text);
}

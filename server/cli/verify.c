#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/modules.h"
#include "command.h"
#include "files.h"
#include "session/verify.h"

enum { MOST_RECORD_MEBIBYTES = 128 };

/* The server that wrote the record may have allowed more than this one would by default. */
static void lift_limits(void) {
    limit *limits[MOST_LIMITS];
    api_list_limits(limits);
    for (limit **each = limits; *each; each++) {
        if ((*each)->value < (*each)->most) {
            (*each)->value = (*each)->most;
        }
    }
}

static const char *how_checked(verdict verdict) {
    if (verdict.failure_on_trust) {
        return "Its failure was taken on trust, as no replay here could confirm it.";
    }
    if (verdict.result_on_trust) {
        return "Its result was taken on trust, as this version can no longer work it out again.";
    }
    return verdict.replayed ? "It was replayed in full from its seed."
                            : "Another engine version played it, so the facts were checked but the "
                              "house's choices were not replayed.";
}

static int run(char **words) {
    options_read(&verify_command, &(option){0}, words, 1);
    const char *path = words[0];
    const session_kind *kinds[MOST_KINDS];
    api_list_kinds(kinds);
    lift_limits();

    problem fault = {0};
    buffer contents = {0};
    json_t *record = NULL;
    if (read_text_file(path, MOST_RECORD_MEBIBYTES, &contents, &fault)) {
        json_t *saved = json_read(contents.text, contents.length, &fault);
        record = json_with_integers(saved); /* some tools save 3 as 3.0 */
        json_decref(saved);
    }
    verdict verdict;
    bool sound = record && verify_record(record, kinds, &verdict, &fault);
    if (sound) {
        printf("%s: this %s of %" PRId64 " turn%s is sound. %s\n", path,
               json_text_or(record, "kind", ""), verdict.turns, verdict.turns == 1 ? "" : "s",
               how_checked(verdict));
    } else {
        report_fault(path, &fault);
    }
    json_decref(record);
    buffer_free(&contents);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command verify_command = {"verify", "FILE",
                                "Check the record of a session; - is standard input", run};

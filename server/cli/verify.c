#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <parlor/random.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/modules.h"
#include "base/memory.h"
#include "command.h"
#include "common/utf8.h"
#include "session/verify.h"

enum { MOST_RECORD_MEBIBYTES = 128 };

static bool read_file(const char *path, buffer *contents, problem *problem) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        return refuse_record(problem, "It cannot be opened: %s.", strerror(errno));
    }
    char piece[1 << 16];
    size_t most = (size_t)MOST_RECORD_MEBIBYTES << 20;
    buffer_add(contents, "");
    for (size_t size; contents->length <= most && (size = fread(piece, 1, sizeof piece, file));) {
        buffer_add_bytes(contents, piece, size);
    }
    int failure = ferror(file) ? errno : contents->failed ? ENOMEM : 0;
    fclose(file);
    if (failure) {
        return refuse_record(problem, "It cannot be read: %s.", strerror(failure));
    }
    if (contents->length == 0) {
        return refuse_record(problem, "It is empty.");
    }
    return contents->length <= most ||
           refuse_record(problem, "It is over %d MiB, which no record is.", MOST_RECORD_MEBIBYTES);
}

/* PowerShell's `>` saves in UTF-16. Text that does not convert is left to be refused as JSON. */
static void convert_from_utf16(buffer *contents) {
    if (strncmp(contents->text, "\xFF\xFE", 2) != 0 &&
        strncmp(contents->text, "\xFE\xFF", 2) != 0) {
        return;
    }
    size_t unread = contents->length;
    size_t room = 2 * unread;
    char *converted = allocate(room);
    char *from = contents->text;
    char *to = converted;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter != -1) {
        if (iconv(converter, &from, &unread, &to, &room) != (size_t)-1) {
            contents->length = 0;
            buffer_add_bytes(contents, converted, (size_t)(to - converted));
        }
        iconv_close(converter);
    }
    free(converted);
}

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

/* A record's own words are quoted in the complaint, and must not drive the terminal. */
static void make_printable(char *text) {
    for (const char *at = text; *at;) {
        char *start = text + (at - text);
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID || utf8_is_control(point)) {
            memset(start, '?', (size_t)(at - start));
        }
    }
}

static const char *how_checked(verdict verdict) {
    if (verdict.failure_on_trust) {
        return "Its failure was taken on trust, as no replay here could confirm it.";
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
    if (read_file(path, &contents, &fault)) {
        convert_from_utf16(&contents);
        json_t *saved = json_read(contents.text, contents.length, &fault);
        record = json_with_integers(saved); /* some tools save 3 as 3.0 */
        json_decref(saved);
    }
    verdict verdict;
    bool sound = record && verify_record(record, kinds, parlor_engine_version(), &verdict, &fault);
    if (sound) {
        printf("%s: this %s of %" PRId64 " turn%s is sound. %s\n", path,
               json_text_or(record, "kind", ""), verdict.turns, verdict.turns == 1 ? "" : "s",
               how_checked(verdict));
    } else {
        make_printable(fault.detail);
        complain(EXIT_FAILURE, "%s: %s", path, fault.detail);
    }
    json_decref(record);
    buffer_free(&contents);
    problem_clear(&fault);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command verify_command = {"verify", "FILE",
                                "Check the record of a session; - is standard input", run};

#include "files.h"

#include <errno.h>
#include <libgen.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "common/utf8.h"

#define refuse_file(problem, ...) refuse(problem, 400, "bad_request", __VA_ARGS__)

bool read_text_file(const char *path, int most_mebibytes, buffer *contents, problem *problem) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        return refuse_file(problem, "It cannot be opened: %s.", strerror(errno));
    }
    char piece[1 << 16];
    size_t most = (size_t)most_mebibytes << 20;
    buffer_add(contents, "");
    for (size_t size; contents->length <= most && (size = fread(piece, 1, sizeof piece, file));) {
        buffer_add_bytes(contents, piece, size);
    }
    int failure = ferror(file) ? errno : contents->failed ? ENOMEM : 0;
    if (file != stdin) {
        fclose(file);
    }
    if (failure) {
        return refuse_file(problem, "It cannot be read: %s.", strerror(failure));
    }
    if (contents->length == 0) {
        return refuse_file(problem, "It is empty.");
    }
    if (contents->length > most) {
        return refuse_file(problem, "It is over the limit of %d MiB.", most_mebibytes);
    }
    return (strlen(contents->text) == contents->length && utf8_is_valid(contents->text)) ||
           refuse_file(problem, "It is not UTF-8 text. Save it as UTF-8, and try again.");
}

static bool refuse_to_save(problem *problem, int failure) {
    return refuse_file(problem, "It cannot be written: %s.", strerror(failure));
}

bool can_save_file(const char *path, problem *problem) {
    struct stat found;
    bool exists = stat(path, &found) == 0;
    if (exists && S_ISDIR(found.st_mode)) {
        return refuse_to_save(problem, EISDIR);
    }
    char *copy = copy_text(path);
    bool allowed =
        access(exists ? path : dirname(copy), W_OK) == 0 || refuse_to_save(problem, errno);
    free(copy);
    return allowed;
}

static bool write_whole(const char *path, const char *mode, const buffer *contents) {
    FILE *file = fopen(path, mode);
    if (!file) {
        return false;
    }
    bool written = fwrite(contents->text, 1, contents->length, file) == contents->length;
    return fclose(file) == 0 && written;
}

bool save_file(const char *path, const buffer *contents, problem *problem) {
    struct stat found;
    if (lstat(path, &found) == 0 && !S_ISREG(found.st_mode)) {
        /* A pipe, a device or a link is written through, and not replaced. */
        return write_whole(path, "wb", contents) || refuse_to_save(problem, errno);
    }
    buffer draft = {0};
    buffer_printf(&draft, "%s.%ld", path, (long)getpid());
    bool saved =
        write_whole(must_have(draft.text), "wbx", contents) && rename(draft.text, path) == 0;
    if (!saved) {
        int failure = errno;
        refuse_to_save(problem, failure);
        if (failure != EEXIST) {
            unlink(draft.text);
        }
    }
    buffer_free(&draft);
    return saved;
}

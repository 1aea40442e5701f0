#include "files.h"

#include <errno.h>
#include <iconv.h>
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

/* PowerShell's `>` saves in UTF-16. Text that does not convert within `most` bytes is left as it
 * is, for its reader to refuse. */
static void convert_from_utf16(buffer *contents, size_t most) {
    if (strncmp(contents->text, "\xFF\xFE", 2) != 0 &&
        strncmp(contents->text, "\xFE\xFF", 2) != 0) {
        return;
    }
    size_t unread = contents->length;
    size_t room = most;
    buffer converted = {.text = allocate(most + 1), .capacity = most + 1};
    char *from = contents->text;
    char *to = converted.text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter != -1) {
        if (iconv(converter, &from, &unread, &to, &room) != (size_t)-1) {
            converted.length = most - room;
            buffer_free(contents);
            *contents = converted;
            converted = (buffer){0};
        }
        iconv_close(converter);
    }
    buffer_free(&converted);
}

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
    fclose(file);
    if (failure) {
        return refuse_file(problem, "It cannot be read: %s.", strerror(failure));
    }
    if (contents->length == 0) {
        return refuse_file(problem, "It is empty.");
    }
    if (contents->length > most) {
        return refuse_file(problem, "It is over the limit of %d MiB.", most_mebibytes);
    }
    convert_from_utf16(contents, most);
    return true;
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

void make_printable(char *text) {
    for (const char *at = text; *at;) {
        char *start = text + (at - text);
        uint32_t point = utf8_next(&at);
        if (point == UTF8_INVALID || utf8_is_control(point)) {
            memset(start, '?', (size_t)(at - start));
        }
    }
}

/* A file is served at its name, where a browser must ask each time whether it has changed, and
 * under /release/RELEASE/, where it never does. Another release's path is not found: during an
 * upgrade it may be asked of any node, and a wrong answer would be cached for a year. */
#include "api/web.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "common/array.h"
#include "common/embedded.h"

extern const embedded_file web_files[], web_shell[];

#define SECURITY_POLICY                                                                            \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "                \
    "form-action 'none'; frame-ancestors 'none'"

enum { MOST_FILES = 256, RELEASE_TEXT_SIZE = 48 };

static const struct {
    const char *extension;
    const char *content_type;
} types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".webmanifest", "application/manifest+json"},
};

/* A file is compressed when it is first asked for, which takes about a millisecond. */
typedef struct web_file {
    const embedded_file *plain;
    buffer gzipped;
} web_file;

static web_file files[MOST_FILES];
static size_t file_count;
static char release_path[RELEASE_TEXT_SIZE];
static char tag[RELEASE_TEXT_SIZE]; /* one for all the files: they only ever change together */

static void add_files(const embedded_file *list) {
    for (; list->name; list++) {
        assert(file_count < MOST_FILES);
        files[file_count++].plain = list;
    }
}

static void prepare(void) {
    const char *release = embedded_find(web_shell, "release.txt")->start;
    snprintf(release_path, sizeof release_path, "/release/%s/", release);
    snprintf(tag, sizeof tag, "W/\"%s\"", release);
    add_files(web_shell);
    add_files(web_files);
}

static const char *content_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(strrchr(name, '.'), types[i].extension) == 0) {
            return types[i].content_type;
        }
    }
    return "application/octet-stream";
}

static bool is_immutable(const http_request *request) {
    return strncmp(request->path, release_path, strlen(release_path)) == 0;
}

static web_file *wanted_file(const http_request *request) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0) {
        return NULL;
    }
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    const char *name = path + (is_immutable(request) ? strlen(release_path) : *path == '/');
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(files[i].plain->name, name) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

static void send_file(http_exchange *exchange, web_file *file) {
    const embedded_file *plain = file->plain;
    http_send_static(exchange, content_type(plain->name), plain->start, embedded_size(plain));
    http_add_header(exchange, "ETag", tag);
    if (embedded_size(plain) >= HTTP_LEAST_GZIPPED) {
        static pthread_mutex_t compressing = PTHREAD_MUTEX_INITIALIZER;
        pthread_mutex_lock(&compressing);
        if (!file->gzipped.text) {
            file->gzipped = http_gzip(plain->start, embedded_size(plain));
        }
        pthread_mutex_unlock(&compressing);
        http_offer_gzipped(exchange, file->gzipped.text, file->gzipped.length);
    }
}

bool web_has(const http_request *request) {
    return wanted_file(request) != NULL;
}

bool web_serve(http_exchange *exchange) {
    const http_request *request = &exchange->request;
    web_file *file = wanted_file(request);
    if (!file) {
        return false;
    }
    if (http_has_tag(request, tag)) {
        http_send_not_modified(exchange, tag);
    } else {
        send_file(exchange, file);
    }
    http_add_header(exchange, "Cache-Control",
                    is_immutable(request) ? "max-age=31536000, immutable" : "no-cache");
    http_add_header(exchange, "Content-Security-Policy", SECURITY_POLICY);
    http_add_header(exchange, "Referrer-Policy", "no-referrer");
    return true;
}

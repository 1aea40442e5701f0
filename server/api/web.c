#include "api/web.h"

#include <pthread.h>
#include <sodium.h>
#include <string.h>

#include "common/array.h"
#include "common/embedded.h"

extern const embedded_file web_files[];

#define SECURITY_POLICY                                                                            \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "                \
    "form-action 'none'; frame-ancestors 'none'"

enum { TAG_BYTES = 16 };

static const struct {
    const char *extension;
    const char *content_type;
} types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".webmanifest", "application/manifest+json"},
};

/* One ETag for all the files, in its quotes: they only ever change together. */
static char tag[2 * TAG_BYTES + 3];

static void compute_tag(void) {
    unsigned char hash[TAG_BYTES];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    for (const embedded_file *file = web_files; file->name; file++) {
        crypto_generichash_update(&state, (const unsigned char *)file->start, embedded_size(file));
    }
    crypto_generichash_final(&state, hash, sizeof hash);
    sodium_bin2hex(tag + 1, sizeof tag - 1, hash, sizeof hash);
    tag[0] = tag[sizeof tag - 2] = '"';
}

static const char *content_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(strrchr(name, '.'), types[i].extension) == 0) {
            return types[i].content_type;
        }
    }
    return "application/octet-stream";
}

static const embedded_file *wanted_file(const http_request *request) {
    bool reading = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    const char *name = request->path + (*request->path == '/');
    return reading ? embedded_find(web_files, *name ? name : "index.html") : NULL;
}

bool web_has(const http_request *request) {
    return wanted_file(request) != NULL;
}

bool web_serve(http_exchange *exchange) {
    const http_request *request = &exchange->request;
    const embedded_file *file = wanted_file(request);
    if (!file) {
        return false;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_tag);
    http_send_static(exchange, content_type(file->name), file->start, embedded_size(file));
    if (request->if_none_match && strstr(request->if_none_match, tag)) {
        exchange->reply.status = 304; /* libmicrohttpd leaves out the body */
    }
    http_add_header(exchange, "ETag", tag);
    http_add_header(exchange, "Cache-Control", "no-cache");
    http_add_header(exchange, "Content-Security-Policy", SECURITY_POLICY);
    http_add_header(exchange, "Referrer-Policy", "no-referrer");
    return true;
}

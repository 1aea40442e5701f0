#include "api/key_cookie.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define NAME "parlor_key="

/* The most that browsers allow. The page renews it. */
enum { KEPT_SECONDS = 400 * 24 * 60 * 60 };

static bool header_begins(const http_request *request, const char *name, const char *start) {
    const char *value = http_header(request, name);
    return value && strncmp(value, start, strlen(start)) == 0;
}

/* A browser names the origin of a GET only if that is another. It would not show that origin the
 * reply in any case, since no reply here allows credentials. */
static bool is_from_own_page(const http_request *request) {
    return http_header(request, "Sec-Fetch-Site")
               ? header_begins(request, "Sec-Fetch-Site", "same-origin")
               : !http_header(request, "Origin");
}

/* There may be several such headers. The first cookie is the one with the longest path. */
void key_cookie_read(const http_request *request, char key[HEX32_SIZE]) {
    size_t count = is_from_own_page(request) ? request->header_count : 0;
    for (size_t i = 0; i < count; i++) {
        const http_field *header = &request->headers[i];
        for (const char *at = header->value; strcasecmp(header->name, "Cookie") == 0 && *at;
             at += strcspn(at, ";")) {
            at += strspn(at, "; \t");
            if (sscanf(at, NAME "%64[0-9a-fA-F]", key) == 1) {
                return;
            }
        }
    }
}

/* It names no path, so it gets that of the route's folder, under whatever prefix a proxy adds. */
void key_cookie_send(http_exchange *exchange, const char *key) {
    bool is_secure = header_begins(&exchange->request, "Origin", "https:") ||
                     header_begins(&exchange->request, "X-Forwarded-Proto", "https");
    char cookie[160];
    snprintf(cookie, sizeof cookie, NAME "%.64s; Max-Age=%d; HttpOnly; SameSite=Strict%s", key,
             *key ? KEPT_SECONDS : 0, is_secure ? "; Secure" : "");
    http_add_header(exchange, "Set-Cookie", cookie);
}

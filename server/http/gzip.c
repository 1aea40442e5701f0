/* Compressing replies. */
#define ZLIB_CONST
#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"
#include "http/exchange.h"

enum {
    LEAST_WINDOW_BITS = 11,
    WITH_GZIP_HEADER = 16,
    /* Above this size the quickest level is used. */
    MOST_BYTES_WITH_CARE = 256 * 1024,
};

buffer http_gzip(const char *bytes, size_t length) {
    /* zlib clears its tables before each use, so they are made no larger than the text needs. */
    int window_bits = LEAST_WINDOW_BITS;
    while (window_bits < MAX_WBITS && (size_t)1 << window_bits < length) {
        window_bits++;
    }
    int memory_level = window_bits - 7;
    int level = length > MOST_BYTES_WITH_CARE ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION;
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = (uInt)length};
    int status = deflateInit2(&stream, level, Z_DEFLATED, window_bits + WITH_GZIP_HEADER,
                              memory_level, Z_DEFAULT_STRATEGY);
    must_have(status == Z_OK ? &stream : NULL);

    stream.avail_out = (uInt)deflateBound(&stream, length);
    char *packed = must_have(malloc(stream.avail_out));
    stream.next_out = (Bytef *)packed;
    deflate(&stream, Z_FINISH);
    size_t size = stream.total_out;
    deflateEnd(&stream);

    packed = must_have(realloc(packed, size + 1));
    packed[size] = '\0';
    return (buffer){packed, size, size + 1};
}

bool http_needs_gzip(const http_exchange *exchange) {
    const http_reply *reply = &exchange->reply;
    return reply->length >= HTTP_LEAST_GZIPPED && !reply->is_gzipped && reply->status != 304 &&
           http_accepts_gzip(&exchange->request);
}

static void replace_body(http_reply *reply, const char *body, size_t length, bool owns_body) {
    if (reply->owns_body) {
        free((char *)reply->body);
    }
    reply->body = body;
    reply->length = length;
    reply->owns_body = owns_body;
    reply->is_gzipped = true;
}

void http_gzip_reply(http_reply *reply) {
    buffer packed = http_gzip(reply->body, reply->length);
    replace_body(reply, packed.text, packed.length, true);
}

void http_offer_gzipped(http_exchange *exchange, const char *body, size_t length) {
    if (http_needs_gzip(exchange)) {
        replace_body(&exchange->reply, body, length, false);
    }
}

/* The request headers that are lists (RFC 9110, 5.6.1). A list may be spread over several lines of
 * the same name, and is read leniently: an item that makes no sense matches nothing. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/array.h"
#include "common/spelling.h"
#include "http/exchange.h"

#define SPACE " \t"

/* A walk through a list. Set `request` and `name`, and call next_item() until it is false. */
typedef struct list {
    const http_request *request;
    const char *name;
    size_t lines_read;
    const char *rest; /* of the present line */

    const char *item; /* without its parameters */
    size_t length;
    double weight; /* its parameter `q` */
} list;

static const char *next_line(list *list) {
    while (list->lines_read < list->request->header_count) {
        const http_field *field = &list->request->headers[list->lines_read++];
        if (strcasecmp(field->name, list->name) == 0) {
            return field->value;
        }
    }
    return NULL;
}

/* The first of the `stops` that is outside quotes, or else the end. */
static const char *find_unquoted(const char *text, const char *stops) {
    for (bool quoted = false; *text && (quoted || !strchr(stops, *text)); text++) {
        quoted ^= *text == '"';
    }
    return text;
}

static bool next_item(list *list) {
    const char *at = list->rest ? list->rest : "";
    while (!*(at += strspn(at, SPACE ","))) {
        if (!(at = next_line(list))) {
            return false;
        }
    }
    list->item = at;
    list->length = (size_t)(find_unquoted(at, SPACE ";,") - at);
    list->weight = 1;
    while (*(at = find_unquoted(at, ";,")) == ';') {
        at += 1 + strspn(at + 1, SPACE);
        if (strncasecmp(at, "q=", 2) == 0) {
            list->weight = strtod(at + 2, NULL);
        }
    }
    list->rest = at;
    return true;
}

static bool item_is(const list *list, const char *word) {
    return spelling_matches(list->item, list->length, word);
}

const char *http_header(const http_request *request, const char *name) {
    return next_line(&(list){request, name});
}

static size_t weak_mark_length(const char *tag) {
    return strncmp(tag, "W/", 2) == 0 ? 2 : 0;
}

bool http_has_tag(const http_request *request, const char *tag) {
    tag += weak_mark_length(tag);
    size_t length = strlen(tag);
    for (list tags = {request, "If-None-Match"}; next_item(&tags);) {
        size_t mark = weak_mark_length(tags.item);
        if (item_is(&tags, "*") ||
            (tags.length == mark + length && memcmp(tags.item + mark, tag, length) == 0)) {
            return true;
        }
    }
    return false;
}

/* 3 if the range is that very type, 2 if it is any of its kind, 1 if any at all, and else 0. */
static int closeness(const list *range, const char *type) {
    size_t kind = strcspn(type, "/") + 1;
    if (item_is(range, type)) {
        return 3;
    }
    if (range->length == kind + 1 && strncasecmp(range->item, type, kind) == 0 &&
        range->item[kind] == '*') {
        return 2;
    }
    return item_is(range, "*/*");
}

typedef struct preference {
    double weight;
    size_t place; /* in the list */
} preference;

/* The closest range decides, so that one can accept all text but CSV. */
static preference preference_for(const http_request *request, const char *type) {
    preference found = {0};
    int closest = 0;
    size_t place = 0;
    for (list ranges = {request, "Accept"}; next_item(&ranges); place++) {
        int close = closeness(&ranges, type);
        if (close > closest) {
            closest = close;
            found = (preference){ranges.weight, place};
        }
    }
    return found;
}

size_t http_choose_type(http_exchange *exchange, const char *const *types, size_t count) {
    exchange->chosen_by_accept = true;
    size_t chosen = 0;
    preference best = {0};
    for (size_t i = 0; i < count; i++) {
        preference each = preference_for(&exchange->request, types[i]);
        if (each.weight > best.weight || (each.weight >= best.weight && each.place < best.place)) {
            chosen = i;
            best = each;
        }
    }
    return chosen;
}

bool http_accepts_gzip(const http_request *request) {
    bool accepts_any = false;
    for (list codings = {request, "Accept-Encoding"}; next_item(&codings);) {
        if (item_is(&codings, "gzip") || item_is(&codings, "x-gzip")) {
            return codings.weight > 0;
        }
        accepts_any |= item_is(&codings, "*") && codings.weight > 0;
    }
    return accepts_any;
}

/* Other words are let through, since programs that mean the character set send `utf-8` here. */
bool http_is_compressed(const http_request *request) {
    static const char *const compressions[] = {"gzip", "x-gzip",   "deflate",   "br",
                                               "zstd", "compress", "x-compress"};
    for (list codings = {request, "Content-Encoding"}; next_item(&codings);) {
        for (size_t i = 0; i < COUNT_OF(compressions); i++) {
            if (item_is(&codings, compressions[i])) {
                return true;
            }
        }
    }
    return false;
}

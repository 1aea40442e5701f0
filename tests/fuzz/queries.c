/* Any query is refused, or read into JSON. Escaping its letters and digits changes nothing. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/schema.h"
#include "common/utf8.h"
#include "core/query.h"
#include "harness/target.h"

/* A parameter of each type. The `requests` target has the routes' own schemas. */
static const char schema_text[] =
    "{\"type\": \"object\", \"additionalProperties\": false, \"properties\": {"
    " \"text\": {\"type\": \"string\"},"
    " \"word\": {\"type\": \"string\", \"enum\": [\"json\", \"csv\"]},"
    " \"flag\": {\"type\": \"boolean\"},"
    " \"real\": {\"type\": \"number\", \"exclusiveMinimum\": 0},"
    " \"list\": {\"type\": \"array\", \"maxItems\": 9, \"items\": {\"type\": \"integer\"}},"
    " \"map\": {\"type\": \"object\", \"additionalProperties\": {\"type\": \"integer\"}}}}";

/* NULL if it is refused. */
static json_t *read_checked(const char *query, const json_t *schema) {
    problem refusal = {0};
    json_t *object = query_read(query, schema, &refusal);
    if (object && schema_check(schema, object, &refusal)) {
        require_printable(object);
        return object;
    }
    require_client_fault(&refusal);
    json_decref(object);
    return NULL;
}

static char *escape(const char *query) {
    buffer escaped = {0};
    for (const unsigned char *at = (const unsigned char *)query; *at; at++) {
        if (*at == '%' && isxdigit(at[1]) && isxdigit(at[2])) {
            buffer_add_bytes(&escaped, at, 3);
            at += 2;
        } else {
            buffer_printf(&escaped, isalnum(*at) ? "%%%02X" : "%c", *at);
        }
    }
    return buffer_take(&escaped);
}

void try_input(const char *text, size_t length) {
    (void)length;
    static json_t *schema;
    schema = schema ? schema : json_loads(schema_text, 0, NULL);
    char *escaped = escape(text);
    json_t *plain = read_checked(text, schema);
    json_t *again = read_checked(escaped, schema);
    require(plain ? json_same(plain, again) : !again);

    char *with_plus_signs = query_keeping_plus_signs(text, "text");
    require(with_plus_signs ? utf8_is_valid(with_plus_signs) : !json_object_get(plain, "text"));
    free(with_plus_signs);
    free(escaped);
    json_decref(plain);
    json_decref(again);
}

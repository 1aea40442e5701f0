/* Reading JSON as people send it. Clean input goes straight to jansson; only what jansson refuses
 * is looked at again, to mend what has one meaning and to name the cause of the rest. */
#include "base/json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "common/utf8.h"

enum { READ_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY };

static bool nests_within(const json_t *value, int depth) {
    const char *name;
    size_t index;
    json_t *member;
    if (!json_is_object(value) && !json_is_array(value)) {
        return true;
    }
    bool within = depth > 0;
    json_object_foreach((json_t *)value, name, member) {
        within = within && nests_within(member, depth - 1);
    }
    json_array_foreach(value, index, member) {
        within = within && nests_within(member, depth - 1);
    }
    return within;
}

static const char *end_of_string(const char *opening_quote) {
    const char *at = opening_quote + 1;
    while (*at && *at != '"') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

/* Copies the number at `at`, in quotes if jansson would overflow on it, and returns its end. */
static const char *mend_number(buffer *out, const char *at) {
    size_t length = strspn(at, "+-.0123456789eE");
    bool overflows;
    if (strspn(at, "-0123456789") == length) {
        errno = 0;
        (void)strtoll(at, NULL, 10);
        overflows = errno == ERANGE;
    } else {
        overflows = isinf(strtod(at, NULL));
    }
    buffer_add(out, overflows ? "\"" : "");
    buffer_add_bytes(out, at, length);
    buffer_add(out, overflows ? "\"" : "");
    return at + length;
}

/* What is wrong with a character outside strings, if it is a slip that people make. */
static const char *advice_on_slip(uint32_t point, const char *rest) {
    if (point >= 0x2018 && point <= 0x201E) {
        return " It has curly quotes, as a word processor writes them: use straight double quotes "
               "(\").";
    }
    switch (point) {
    case '\'':
        return " JSON puts text in double quotes, not single ones.";
    case '`':
        return " It has the backticks of a Markdown code block: send only what is between them.";
    case '/':
    case '#':
        return " JSON has no comments: take them out.";
    case ',':
        rest = utf8_skip_space(rest);
        return *rest == '}' || *rest == ']' ? " JSON allows no comma after the last item." : NULL;
    default:
        return NULL;
    }
}

/* Outside strings, turns pasted spaces into plain ones and quotes huge numbers. Sets `*advice` on
 * meeting a slip that it cannot mend. */
static char *mend(const char *text, const char **advice) {
    buffer out = {0};
    for (const char *at = text; *at;) {
        const char *start = at;
        uint32_t point = utf8_next(&at);
        if (point == '-' || (point >= '0' && point <= '9')) {
            at = mend_number(&out, start);
            continue;
        }
        if (point == '"') {
            at = end_of_string(start);
        } else if (!*advice) {
            *advice = advice_on_slip(point, at);
        }
        bool pasted_space = point >= 0x80 && utf8_is_space(point);
        buffer_add_bytes(&out, pasted_space ? " " : start, pasted_space ? 1 : (size_t)(at - start));
    }
    return must_have(buffer_take(&out));
}

static void refuse_depth(problem *problem) {
    problem_set(problem, 400, "bad_json", "The JSON nests too deep: the limit is %d levels.",
                JSON_MOST_DEPTH);
}

static const char *advice_for(const json_error_t *error) {
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        return " The text is not UTF-8: save or send it as UTF-8.";
    case json_error_duplicate_key:
        return " A field is repeated: give each one once.";
    case json_error_premature_end_of_input:
        return " The text ends too soon: it may have been cut short.";
    default:
        return "";
    }
}

typedef struct source {
    const char *rest;
    size_t length;
    size_t started_at; /* of json_bytes_allocated() */
    size_t most_bytes;
    bool is_over_budget;
} source;

/* jansson is not safe against a failed allocation, so the text is made to end instead. */
static size_t feed(void *piece, size_t size, void *context) {
    source *source = context;
    source->is_over_budget = json_bytes_allocated() - source->started_at > source->most_bytes;
    size_t fed = source->is_over_budget ? 0 : size < source->length ? size : source->length;
    memcpy(piece, source->rest, fed);
    source->rest += fed;
    source->length -= fed;
    return fed;
}

static json_t *load(const char *text, size_t length, size_t most_bytes, json_error_t *error,
                    problem *problem) {
    source source = {text, length, json_bytes_allocated(), most_bytes};
    json_t *value = json_load_callback(feed, &source, READ_FLAGS, error);
    if (!value && source.is_over_budget) {
        problem_set(problem, 413, "too_large",
                    "This JSON has too many values for its size, and would take too much memory.");
    }
    return value;
}

static json_t *read_again(const char *text, size_t length, size_t most_bytes, problem *problem) {
    if (memchr(text, '\0', length)) {
        problem_set(problem, 400, "bad_json",
                    "The text holds zero bytes, as UTF-16 does: save or send it as UTF-8.");
        return NULL;
    }
    const char *advice = NULL;
    char *copy = must_have(strndup(text, length));
    char *mended = mend(copy, &advice);
    free(copy);
    json_error_t error;
    json_t *value = load(mended, strlen(mended), most_bytes, &error, problem);
    free(mended);
    if (value || problem->status) {
        return value;
    }
    if (json_error_code(&error) == json_error_stack_overflow) {
        refuse_depth(problem);
    } else if (json_error_code(&error) == json_error_null_character) {
        problem_set(problem, 400, "bad_json", "No text may hold \\u0000, as line %d does.",
                    error.line);
    } else {
        problem_set(problem, 400, "bad_json", "This is not valid JSON at line %d, column %d: %s.%s",
                    error.line, error.column, error.text, advice ? advice : advice_for(&error));
    }
    return NULL;
}

static json_t *read_within(const char *text, size_t length, size_t most_bytes, problem *problem) {
    json_t *value = load(text, length, most_bytes, NULL, problem);
    if (!value && !problem->status) {
        value = read_again(text, length, most_bytes, problem);
    }
    if (value && !nests_within(value, JSON_MOST_DEPTH)) {
        json_decref(value);
        refuse_depth(problem);
        return NULL;
    }
    return value;
}

json_t *json_read(const char *text, size_t length, problem *problem) {
    return read_within(text, length, SIZE_MAX, problem);
}

/* One long string costs jansson up to five times its length, and the rest is for the copies here.
 */
json_t *json_read_metered(const char *text, size_t length, problem *problem) {
    enum { TIMES_LENGTH = 5, MORE_BYTES = 28 << 20 };
    return read_within(text, length, TIMES_LENGTH * length + MORE_BYTES, problem);
}

#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/json.h"

void problem_set(problem *problem, int status, const char *code, const char *format, ...) {
    struct problem filled = {.status = status, .code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.detail, sizeof filled.detail, format, arguments);
    va_end(arguments);
    problem_clear(problem);
    *problem = filled;
}

void problem_point(problem *problem, const char *format, ...) {
    char pointer[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(pointer, sizeof pointer, format, arguments);
    va_end(arguments);
    problem_add(problem, "pointer", json_repaired_string(pointer));
}

void problem_add(problem *problem, const char *name, json_t *value) {
    if (!problem->members) {
        problem->members = json_object();
    }
    json_object_set_new(problem->members, name, value);
}

/* A problem with no `type` takes the status's own phrase as its title. */
static const char *title(int status) {
    switch (status) {
    case 400:
        return "Bad Request";
    case 401:
        return "Unauthorized";
    case 403:
        return "Forbidden";
    case 404:
        return "Not Found";
    case 405:
        return "Method Not Allowed";
    case 409:
        return "Conflict";
    case 413:
        return "Content Too Large";
    case 415:
        return "Unsupported Media Type";
    case 422:
        return "Unprocessable Content";
    case 429:
        return "Too Many Requests";
    case 431:
        return "Request Header Fields Too Large";
    case 503:
        return "Service Unavailable";
    default:
        return "Internal Server Error";
    }
}

json_t *problem_to_json(const problem *problem) {
    json_t *json =
        json_pack("{si ss ss so}", "status", problem->status, "title", title(problem->status),
                  "code", problem->code, "detail", json_repaired_string(problem->detail));
    if (problem->members) {
        json_object_update(json, problem->members);
    }
    return json;
}

void problem_clear(problem *problem) {
    json_decref(problem->members);
    problem->members = NULL;
    problem->status = 0;
}

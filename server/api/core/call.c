#include "core/call.h"

#include <string.h>

#include "base/memory.h"
#include "common/utf8.h"

limit reply_bytes = {"reply_bytes", 16 << 20, 1 << 10, 1 << 30, "size of a reply"};

/* A kind's functions know nothing of calls, so this cannot be passed down to them. */
static _Thread_local bool hurried;

bool api_is_hurried(void) {
    return hurried;
}

api_answer api_run_handler(api_call *call) {
    hurried = call->is_hurried;
    api_answer answer = call->route->handler(call);
    hurried = false;
    return answer;
}

api_answer api_await_answer(api_call *call, api_answer answer) {
    return answer.move ? api_json(host_await_move(answer.move, &call->problem)) : answer;
}

void api_answer_clear(api_answer *answer) {
    json_decref(answer->json);
    buffer_free(&answer->text);
}

void api_call_clear(api_call *call) {
    json_decref(call->body);
    json_decref(call->query);
    problem_clear(&call->problem);
}

char *api_trimmed_field(const api_call *call, const char *name) {
    const char *typed = json_text_or(call->body, name, "");
    size_t length = utf8_trim(&typed);
    return must_have(strndup(typed, length));
}

api_answer api_json(json_t *reply) {
    return reply ? (api_answer){200, reply} : API_REFUSED;
}

api_answer api_done(bool done) {
    return done ? (api_answer){204} : API_REFUSED;
}

api_format api_wanted_format(api_call *call, unsigned offered) {
    api_format named = json_text_is(call->query, "format", "json")   ? API_JSON
                       : json_text_is(call->query, "format", "text") ? API_TEXT
                       : json_text_is(call->query, "format", "csv")  ? API_CSV
                                                                     : 0;
    if (named & offered) {
        return named;
    }
    for (size_t i = 0; i < API_FORMAT_COUNT; i++) {
        if (call->preferred[i] & offered) {
            return call->preferred[i];
        }
    }
    return API_JSON;
}

api_answer api_text(api_format format, buffer *text) {
    api_answer answer = {200, .text = *text,
                         .media_type = format == API_CSV ? "text/csv; charset=utf-8"
                                                         : "text/plain; charset=utf-8"};
    *text = (buffer){0};
    return answer;
}

json_t *span_to_json(parlor_span span) {
    return json_pack("{sI sI}", "start", (json_int_t)span.start, "end", (json_int_t)span.end);
}

void problem_from_engine(problem *problem, const parlor_error *error, const char *pointer) {
    int status = 422;
    const char *code = parlor_status_name(error->status);
    switch (error->status) {
    case PARLOR_BAD_ARGUMENT:
        status = 400;
        code = "bad_request";
        break;
    case PARLOR_GAME_OVER:
        status = 409;
        code = "session_over";
        break;
    case PARLOR_GUESS_LOCKED:
    case PARLOR_GARDEN_ON_TABLE:
    case PARLOR_NO_MORE_HINTS:
    case PARLOR_NOT_YOUR_TURN:
    case PARLOR_ALREADY_PREDICTED:
    case PARLOR_STALE_ROUND:
    case PARLOR_NO_STUDENTS:
    case PARLOR_PARTY_FULL:
        status = 409;
        break;
    case PARLOR_NO_MEMORY:
    case PARLOR_CANCELLED:
        status = 503;
        code = "busy";
        break;
    default:
        break;
    }
    problem_set(problem, status, code, "%s", error->message);
    if (pointer) {
        problem_point(problem, "%s", pointer);
    }
    if (error->has_span) {
        problem_add(problem, "span", span_to_json(error->span));
    }
}

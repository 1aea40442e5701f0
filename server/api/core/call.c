#include "core/call.h"

#include <stdio.h>

#include "base/clock.h"
#include "common/array.h"

enum { TAG_DIGITS = 24 };

#define LONG_WAIT (10 * SECOND)

limit reply_bytes = {"reply_bytes", 16 << 20, 1 << 10, 1 << 30, "size of a reply"};

static const struct {
    api_format format;
    const char *name;
    const char *media_type;
} formats[] = {
    {API_JSON, "json", "application/json"},
    {API_TEXT, "text", "text/plain"},
    {API_CSV, "csv", "text/csv"},
};

/* A kind's functions know nothing of calls, so this cannot be passed down to them. */
static _Thread_local bool hurried;

bool api_is_hurried(void) {
    return hurried;
}

bool api_wait_for_change(api_call *call) {
    int64_t patience = (int64_t)(json_number_or(call->query, "wait", 0) * SECOND);
    int64_t until = http_after_arrival(call->exchange, patience);
    /* Long waits end on whole seconds. Idle watchers are then answered together, and ask again
     * together, which costs far less than waking up for each. */
    if (patience >= LONG_WAIT) {
        until += SECOND - until % SECOND;
    }
    return patience && http_hold(call->exchange, call->id, until);
}

/* The tag is a hash of the body, so it changes just when that does, and every node agrees on it. */
static void tag_reply(api_call *call) {
    http_exchange *exchange = call->exchange;
    char hash[HEX32_SIZE];
    char tag[sizeof "W/\"\"" + TAG_DIGITS];
    token_hash((const char *[]){exchange->reply.body ? exchange->reply.body : "", NULL}, hash);
    snprintf(tag, sizeof tag, "W/\"%.*s\"", TAG_DIGITS, hash);
    if (!http_has_tag(&exchange->request, tag)) {
        http_add_header(exchange, "ETag", tag);
        return;
    }
    http_send_not_modified(exchange, tag);
    if (call->route->watched) {
        api_wait_for_change(call);
    }
}

bool api_run_handler(api_call *call) {
    http_exchange *exchange = call->exchange;
    hurried = exchange->lane != HTTP_COMPUTE;
    bool answered = call->route->handler(call);
    hurried = false;
    if (!answered && call->problem.status == API_NOT_YET) {
        problem_clear(&call->problem);
        return http_rerun_in(exchange, HTTP_COMPUTE);
    }
    if (answered && call->route->tagged && exchange->next == HTTP_REPLY &&
        exchange->reply.status == 200) {
        tag_reply(call);
    }
    return answered;
}

bool api_reply(api_call *call, json_t *reply) {
    if (!reply) {
        return false;
    }
    http_send_json(call->exchange, 200, reply);
    json_decref(reply);
    return true;
}

bool api_reply_nothing(api_call *call, bool done) {
    call->exchange->reply.status = 204;
    return done;
}

api_format api_wanted_format(api_call *call, unsigned offered) {
    const char *types[COUNT_OF(formats)];
    api_format choices[COUNT_OF(formats)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (offered & formats[i].format) {
            if (json_text_is(call->query, "format", formats[i].name)) {
                return formats[i].format;
            }
            types[count] = formats[i].media_type;
            choices[count++] = formats[i].format;
        }
    }
    return count ? choices[http_choose_type(call->exchange, types, count)] : API_JSON;
}

bool api_reply_text(api_call *call, api_format format, buffer *text) {
    http_send(call->exchange, 200,
              format == API_CSV ? "text/csv; charset=utf-8" : "text/plain; charset=utf-8", text);
    return true;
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

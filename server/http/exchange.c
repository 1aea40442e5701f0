#include "http/exchange.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"

void http_send(http_exchange *exchange, int status, const char *content_type, buffer *body) {
    http_reply *reply = &exchange->reply;
    reply->status = status;
    reply->content_type = content_type;
    reply->length = body->length;
    reply->body = must_have(buffer_take(body));
    reply->owns_body = true;
}

void http_send_static(http_exchange *exchange, const char *content_type, const char *body,
                      size_t length) {
    http_reply *reply = &exchange->reply;
    reply->status = 200;
    reply->content_type = content_type;
    reply->length = length;
    reply->body = body;
}

void http_send_json(http_exchange *exchange, int status, const json_t *json) {
    buffer body = {0};
    json_print_to(&body, json);
    buffer_add_char(&body, '\n');
    http_send(exchange, status, status < 400 ? "application/json" : "application/problem+json",
              &body);
}

void http_send_not_modified(http_exchange *exchange, const char *tag) {
    http_reply_clear(&exchange->reply);
    exchange->reply.status = 304;
    http_add_header(exchange, "ETag", tag);
}

void http_send_problem(http_exchange *exchange, problem *problem) {
    http_reply_clear(&exchange->reply);
    json_t *json = problem_to_json(problem);
    http_send_json(exchange, problem->status, json);
    json_decref(json);
    if (problem->status == 401) {
        http_add_header(exchange, "WWW-Authenticate", "Bearer");
    } else if (problem->status == 429 || problem->status == 503) {
        http_add_header(exchange, "Retry-After", "1");
    }
    problem_clear(problem);
}

void http_add_header(http_exchange *exchange, const char *name, const char *value) {
    http_reply *reply = &exchange->reply;
    assert(reply->header_count < HTTP_MOST_HEADERS);
    reply->headers[reply->header_count++] = (http_field){name, copy_text(value)};
}

const char *http_reply_header(const http_reply *reply, const char *name) {
    for (size_t i = 0; i < reply->header_count; i++) {
        if (strcasecmp(reply->headers[i].name, name) == 0) {
            return reply->headers[i].value;
        }
    }
    return NULL;
}

void http_reply_clear(http_reply *reply) {
    if (reply->owns_body) {
        free((char *)reply->body);
    }
    for (size_t i = 0; i < reply->header_count; i++) {
        free((char *)reply->headers[i].value);
    }
    *reply = (http_reply){0};
}

bool http_rerun_in(http_exchange *exchange, work_sort work) {
    static const int order[] = {
        [WORK_LOOP] = 0, [WORK_MOVES] = 1, [WORK_BULK] = 2, [WORK_COMPUTE] = 3};
    if (order[work] <= order[exchange->work]) {
        return false;
    }
    exchange->work = work;
    exchange->next = HTTP_RERUN;
    return true;
}

bool http_hold(http_exchange *exchange, const char *topic, int64_t until) {
    if (!exchange->may_hold || clock_steady() >= until) {
        return false;
    }
    exchange->next = HTTP_HOLD;
    exchange->topic = http_topic_hash(topic);
    exchange->held_until = until;
    return true;
}

void http_defer(http_exchange *exchange, http_sequel *sequel, void *context) {
    assert(exchange->may_defer);
    exchange->next = HTTP_DEFER;
    exchange->sequel = sequel;
    exchange->sequel_context = context;
}

int64_t http_after_arrival(const http_exchange *exchange, int64_t milliseconds) {
    return exchange->request.arrived_microseconds / 1000 + milliseconds;
}

/* FNV-1a. Topics that collide only cost a needless run. */
uint64_t http_topic_hash(const char *topic) {
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *topic; topic++) {
        hash = (hash ^ (unsigned char)*topic) * UINT64_C(1099511628211);
    }
    return hash;
}

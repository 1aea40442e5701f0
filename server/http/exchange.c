#include "http/exchange.h"

#include <assert.h>
#include <stdlib.h>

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
    reply->headers[reply->header_count].name = name;
    reply->headers[reply->header_count++].value = copy_text(value);
}

/* FNV-1a. Topics that collide only cost a needless look. */
uint32_t http_topic_hash(const char *topic) {
    uint32_t hash = 2166136261U;
    for (; *topic; topic++) {
        hash = (hash ^ (unsigned char)*topic) * 16777619U;
    }
    return hash;
}

bool http_wait(http_exchange *exchange, const char *topic, int64_t patience) {
    exchange->topic = http_topic_hash(topic);
    exchange->wait_until = exchange->request.arrived_microseconds / 1000 + patience;
    exchange->waiting = exchange->may_wait && clock_steady() < exchange->wait_until;
    return exchange->waiting;
}

void http_reply_clear(http_reply *reply) {
    if (reply->owns_body) {
        free((char *)reply->body);
    }
    for (size_t i = 0; i < reply->header_count; i++) {
        free(reply->headers[i].value);
    }
    *reply = (http_reply){0};
}

#include "api/over_http.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/invoke.h"
#include "api/key_cookie.h"
#include "api/state.h"
#include "base/clock.h"
#include "base/memory.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "core/query.h"

#define LONG_WAIT (10 * SECOND)

/* Reading the call */

/* For the caller to free, or NULL. People forget the word "Bearer", so a bare token will do. */
static char *read_bearer(const char *header) {
    size_t first_word = header ? strcspn(header, " \t") : 0;
    bool is_bare = first_word == HEX32_SIZE - 1;
    if (!header || (!is_bare && !spelling_matches(header, first_word, "Bearer"))) {
        return NULL;
    }
    const char *token = is_bare ? header : header + first_word;
    size_t length = utf8_trim(&token);
    return length ? must_have(strndup(token, length)) : NULL;
}

static bool is_operator(const api_options *options, const http_request *request) {
    return (request->way == HTTP_DIRECT && address_is_loopback(&request->address)) ||
           (request->way != HTTP_FORWARDED_BY_STRANGER &&
            address_is_within(&request->address, options->metrics_readers,
                              options->metrics_reader_count));
}

static void read_preferences(http_exchange *exchange, api_format preferred[API_FORMAT_COUNT]) {
    const char *types[API_FORMAT_COUNT] = {"application/json", "text/plain", "text/csv"};
    api_format formats[API_FORMAT_COUNT] = {API_JSON, API_TEXT, API_CSV};
    for (size_t left = API_FORMAT_COUNT; left; left--) {
        size_t best = http_choose_type(exchange, types, left);
        *preferred++ = formats[best];
        for (size_t i = best; i + 1 < left; i++) {
            types[i] = types[i + 1];
            formats[i] = formats[i + 1];
        }
    }
}

static bool read_path(api_call *call, const api_route *route, const char *path) {
    if (strstr(route->path, "{id}") && !router_read_id(route, path, call->id)) {
        return refuse(&call->problem, 404, "not_found",
                      "There is no such session. An id is 32 hex digits: the `id` that came when "
                      "the session was created, not its `token`.");
    }
    router_read_part(route, path, call->part);
    return true;
}

static void read_values(api_call *call, const endpoint *endpoint, http_exchange *exchange) {
    const buffer *body = &exchange->request.body;
    /* Probes of health gather parameters that mean nothing here. */
    bool in_api = strncmp(endpoint->route->path, "/v1", strlen("/v1")) == 0;
    call->query_text = in_api ? exchange->request.query : "";
    call->query = query_read(call->query_text, endpoint->query_schema, &call->problem);
    if (call->query) {
        bool blank = !endpoint->body_schema || !body->text ||
                     utf8_skip_space(body->text) == body->text + body->length;
        call->body =
            blank ? json_object() : json_read_metered(body->text, body->length, &call->problem);
    }
    if (endpoint->has_formats) {
        read_preferences(exchange, call->preferred);
    }
    if (endpoint->route->keeps_key) {
        key_cookie_read(&exchange->request, call->kept_key);
    }
    if (endpoint->route->creates) {
        call->idempotency_key = http_header(&exchange->request, "Idempotency-Key");
    }
}

/* Sending the answer */

/* Holds the request until its {id} changes or its `wait` is up. False if it must be answered. */
static bool wait_for_change(const api_call *call, http_exchange *exchange) {
    int64_t patience = (int64_t)(json_number_or(call->query, "wait", 0) * SECOND);
    int64_t until = http_after_arrival(exchange, patience);
    /* Long waits end on whole seconds. Idle watchers are then answered together, and ask again
     * together, which costs far less than waking up for each. */
    if (patience >= LONG_WAIT) {
        until += SECOND - until % SECOND;
    }
    return patience && http_hold(exchange, call->id, until);
}

static void send_answer(api_answer *answer, http_exchange *exchange) {
    if (answer->json) {
        http_send_json(exchange, answer->status, answer->json);
    } else if (answer->fixed) {
        http_send_static(exchange, answer->media_type, answer->fixed->plain.text,
                         answer->fixed->plain.length);
        http_offer_gzipped(exchange, answer->fixed->gzipped.text, answer->fixed->gzipped.length);
    } else if (answer->media_type) {
        http_send(exchange, answer->status, answer->media_type, &answer->text);
    } else {
        exchange->reply.status = answer->status;
    }
    if (answer->key_to_keep) {
        key_cookie_send(exchange, answer->key_to_keep);
    }
    if (*answer->location) {
        http_add_header(exchange, "Location", answer->location);
    }
}

static void resume(void *exchange) {
    http_resume(exchange);
}

static bool send_stored_move(http_exchange *exchange, void *move) {
    problem failure = {0};
    json_t *reply = host_end_move(move, &failure);
    if (reply) {
        http_send_json(exchange, 200, reply);
    } else if (failure.status) {
        http_send_problem(exchange, &failure);
    }
    json_decref(reply);
    return exchange->reply.status;
}

static void answer_call(api_call *call, const endpoint *endpoint, http_exchange *exchange) {
    api_answer answer = api_invoke(call, endpoint);
    if (answer.move && exchange->may_defer) {
        http_defer(exchange, send_stored_move, answer.move);
        host_store_move(answer.move, resume, exchange);
        return;
    }
    answer = api_await_answer(call, answer);
    if (answer.status) {
        if (!answer.is_unfinished || !wait_for_change(call, exchange)) {
            send_answer(&answer, exchange);
        }
        api_answer_clear(&answer);
    } else if (!call->problem.status) {
        exchange->next = HTTP_RERUN;
    } else if (call->problem.status == API_NOT_YET) {
        http_rerun_in(exchange, WORK_COMPUTE);
    } else {
        http_send_problem(exchange, &call->problem);
    }
}

/* The tag is a hash of the body, so it changes just when that does, and every node agrees on it. */
static void hash_reply(const http_reply *reply, char tag[TAG_SIZE]) {
    char hash[HEX32_SIZE];
    token_hash((const char *[]){reply->body ? reply->body : "", NULL}, hash);
    snprintf(tag, TAG_SIZE, "W/\"%.*s\"", TAG_DIGITS, hash);
}

/* `shared` is NULL unless the request watches. */
static void answer_with_tag(api_call *call, const endpoint *endpoint, http_exchange *exchange,
                            shared_reply *shared) {
    char built[TAG_SIZE];
    if (!shared || !shared_reply_is_ready(shared)) {
        answer_call(call, endpoint, exchange);
        if (exchange->next != HTTP_REPLY || exchange->reply.status != 200) {
            return;
        }
        hash_reply(&exchange->reply, built);
        shared = shared && shared_reply_keep(shared, exchange, built) ? shared : NULL;
    }
    const char *tag = shared ? shared_reply_tag(shared) : built;
    if (http_has_tag(&exchange->request, tag)) {
        http_send_not_modified(exchange, tag);
        if (endpoint->route->watched) {
            wait_for_change(call, exchange);
        }
        return;
    }
    if (shared) {
        shared_reply_send(shared, exchange);
    }
    http_add_header(exchange, "ETag", tag);
}

void api_serve_exchange(api *api, const endpoint *endpoint, http_exchange *exchange) {
    const api_route *route = endpoint->route;
    const http_request *request = &exchange->request;
    char *bearer = read_bearer(request->authorization);
    api_call call = {api, .caller = {request->client}, .bearer = bearer,
                     .is_operator = is_operator(&api->options, request),
                     .is_hurried = exchange->work != WORK_COMPUTE};
    if (!read_path(&call, route, request->path)) {
        http_send_problem(exchange, &call.problem);
    } else {
        read_values(&call, endpoint, exchange);
        shared_reply *shared = route->watched && json_object_get(call.query, "wait")
                                   ? shared_reply_acquire(api->shared_replies, exchange, call.id,
                                                          route->is_public ? NULL : bearer)
                                   : NULL;
        if (route->tagged) {
            answer_with_tag(&call, endpoint, exchange, shared);
        } else {
            answer_call(&call, endpoint, exchange);
        }
        if (shared) {
            shared_reply_release(shared);
        }
    }
    api_call_clear(&call);
    free(bearer);
}

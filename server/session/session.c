#include "session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

bool session_start(session *session, const session_kind *kind, const json_t *header) {
    const char *seed = json_text_or(header, "seed", "");
    const char *secret = json_text_or(header, "secret", NULL);
    bool whole = strlen(seed) == HEX32_SIZE - 1 && (secret != NULL) == (kind->reveal != NULL);
    session->state = whole ? kind->start(header) : NULL;
    if (!session->state) {
        return false;
    }
    session->kind = kind;
    session->secret = secret ? copy_text(secret) : NULL;
    snprintf(session->seed, sizeof session->seed, "%s", seed);
    snprintf(session->status, sizeof session->status, "%s", session_kind_first_status(kind));
    return true;
}

void session_clear(session *session) {
    if (session->kind) {
        session->kind->free(session->state);
    }
    free(session->secret);
    *session = (struct session){0};
}

bool session_is_over(const session *session) {
    return session_kind_is_over(session->kind, session->status);
}

session_due session_next_due(const session *session, int64_t deadline) {
    if (session_is_over(session)) {
        return (session_due){0};
    }
    return session->kind->due ? session->kind->due(session->state)
                              : (session_due){deadline, SESSION_RESIGN};
}

json_t *session_read(const session *session, const session_move *move, const json_t *request,
                     problem *problem) {
    return move->read ? move->read(session->state, request, problem) : json_object();
}

json_t *session_reveal(const session *session) {
    json_t *revealed = json_pack("{ss ss}", "seed", session->seed, "secret", session->secret);
    session->kind->reveal(session->state, revealed);
    return revealed;
}

json_t *session_reply(const session *session, json_t *result) {
    json_t *reply = json_pack("{sI sn}", "turn", (json_int_t)session->turn + 1, "status");
    json_object_update_new(reply, result);
    if (session->secret && session_kind_is_over(session->kind, json_text_or(reply, "status", ""))) {
        json_object_set_new(reply, "reveal", session_reveal(session));
    }
    return reply;
}

json_t *session_decide(const session *session, const session_move *move, const json_t *request,
                       session_turn *turn, problem *problem) {
    turn->seed = session->seed;
    turn->number = session->turn + 1;
    json_t *result = move->decide(session->state, request, turn, problem);
    return result ? session_reply(session, result) : NULL;
}

bool session_apply(session *session, const char *move, const json_t *request, const json_t *reply) {
    const session_move *made = session_kind_move(session->kind, move);
    const char *status = json_text_or(reply, "status", NULL);
    if (!made || !status || (made->apply && !made->apply(session->state, request, reply))) {
        return false;
    }
    snprintf(session->status, sizeof session->status, "%s", status);
    session->turn++;
    return true;
}

json_t *session_commitment(const session *session) {
    if (!session->secret) {
        return json_null();
    }
    char commitment[HEX32_SIZE];
    token_commitment(session->seed, session->secret, commitment);
    return json_string(commitment);
}

void session_view(const session *session, json_t *view) {
    if (session->secret) {
        json_object_set_new(view, "commitment", session_commitment(session));
    } else {
        json_object_set_new(view, "seed", json_string(session->seed));
    }
    session->kind->view(session->state, view);
    if (session->secret && session_is_over(session)) {
        json_object_set_new(view, "reveal", session_reveal(session));
    }
}

json_t *session_summary(const session_kind *kind, const json_t *view) {
    json_t *summary = json_object();
    for (const char *const *field = kind->summary; field && *field; field++) {
        json_object_set(summary, *field, json_object_get(view, *field));
    }
    return summary;
}

char *session_print_summary(const session_kind *kind, const json_t *view) {
    json_t *summary = session_summary(kind, view);
    char *text = json_print(summary);
    json_decref(summary);
    return text;
}

size_t session_size(const session *session) {
    size_t secret = session->secret ? strlen(session->secret) : 0;
    return session->kind ? secret + session->kind->size(session->state) : 0;
}

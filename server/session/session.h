/* One session in memory: a header and the events so far, played into a state. It knows nothing of
 * storage or locking, so the daemon and `parlor verify` share it. */
#pragma once

#include "base/token.h"
#include "session/kind.h"

typedef struct session {
    const session_kind *kind; /* NULL in an empty session, which is all zeros */
    void *state;
    char seed[HEX32_SIZE];
    char *secret; /* or NULL */
    char status[16];
    int64_t turn;
} session;

/* Fills an empty session from a header. False, and it stays empty, if the header makes no sense. */
bool session_start(session *session, const session_kind *kind, const json_t *header);
void session_clear(session *session);

bool session_is_over(const session *session);

/* `deadline` is the one in the session's row. */
session_due session_next_due(const session *session, int64_t deadline);

/* A request in canonical form. */
json_t *session_read(const session *session, const session_move *move, const json_t *request,
                     problem *problem);

/* The whole reply to a canonical request, or a refusal. Sets the seed and number of `turn`. */
json_t *session_decide(const session *session, const session_move *move, const json_t *request,
                       session_turn *turn, problem *problem);

/* The whole reply for a result such as `decide` gives. Takes the reference to `result`. */
json_t *session_reply(const session *session, json_t *result);

/* After false, the session is fit only to be cleared. */
bool session_apply(session *session, const char *move, const json_t *request, const json_t *reply);

/* Adds `commitment` and `reveal`, or `seed`, as fairness allows, and then the kind's own fields. */
void session_view(const session *session, json_t *view);

/* The few fields of a view that say what the session is, and the same as text for the caller to
 * free. */
json_t *session_summary(const session_kind *kind, const json_t *view);
char *session_print_summary(const session_kind *kind, const json_t *view);

/* Text, or null for a session without a secret. */
json_t *session_commitment(const session *session);

/* Only for a session that has a secret. */
json_t *session_reveal(const session *session);

size_t session_size(const session *session);

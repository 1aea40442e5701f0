/* Contests: one puzzle for many people, with standings.
 *
 * A contest is a session, and so has a token, an owner, a deadline and an expiry like any other.
 * Its header holds the header that each entry's game is given, and its one move closes it. */
#pragma once

#include "base/line.h"
#include "session/host.h"

#define CONTEST_KIND "contest"

enum { MOST_TITLE_CHARACTERS = 80 };

/* Its sessions are made only by contest_create(), and it has no records. */
extern const session_kind contest_kind;

typedef struct contest_terms {
    const char *kind;
    char title[LINE_SIZE(MOST_TITLE_CHARACTERS)]; /* or empty */
    bool players_only;
    int64_t closes_at;

    /* If the entries are games: their kind and header. Otherwise NULL, and {"options": ...}. */
    const session_kind *game;
    const json_t *puzzle;
    const json_t *shown; /* an object of more fields for the view, or NULL */
} contest_terms;

/* Reads all that does not depend on the kind from a request to make a contest. */
bool contest_read_terms(const json_t *request, int64_t now, contest_terms *terms, problem *problem);

/* Gives the view. Of `wanted` it needs the caller, the token and the creation. */
json_t *contest_create(host *host, const contest_terms *terms, new_session wanted,
                       problem *problem);

/* The view, which is the same for everyone. */
json_t *contest_view(host *host, const char *id, problem *problem);

/* All of a contest, the secret too: {"kind", "players_only", "puzzle", "deadline", ...}. */
json_t *contest_read(host *host, const char *id, problem *problem);

/* These are for the host. Entries in play are resigned within a second, or when they are read. */
bool contest_close(host *host, session_address address, problem *problem);
bool contest_strike(host *host, session_address address, const char *entry_id, problem *problem);

/* The embargo: a `may_show` for host_options. */
bool contest_may_show(store *store, const char *contest, const caller *caller, problem *problem);

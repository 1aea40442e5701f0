#include "contest/contest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "common/utf8.h"
#include "session/session.h"

#define USUAL_LENGTH (7 * DAY)
#define MOST_LENGTH (366 * DAY)

static json_t *decide_close(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    (void)state, (void)request, (void)turn, (void)problem;
    return json_pack("{ss}", "status", "closed");
}

/* The state is the header's options, which never change. */
static void *start(const json_t *header) {
    const json_t *options = json_object_get(header, "options");
    return json_is_object(json_object_get(options, "puzzle")) ? json_deep_copy(options) : NULL;
}

static void view_whole(const void *state, json_t *view) {
    json_object_update(view, (json_t *)state);
}

static size_t size_of(const void *state) {
    return json_footprint(state);
}

static void free_state(void *state) {
    json_decref(state);
}

const session_kind contest_kind = {
    .name = CONTEST_KIND,
    .moves = (const session_move[]){{SESSION_RESIGN, .decide = decide_close}, {0}},
    .start = start,
    .view = view_whole,
    .shows_deadline = true,
    .size = size_of,
    .free = free_state,
    .is_parent = true,
};

static bool read_closing(const json_t *request, int64_t now, int64_t *closes_at, problem *problem) {
    const char *typed = json_text_or(request, "closes_at", "");
    *closes_at = now + USUAL_LENGTH;
    if (!json_object_get(request, "closes_at")) {
        return true;
    }
    char example[TIME_TEXT_SIZE];
    clock_print(*closes_at / HOUR * HOUR, example);
    size_t length = utf8_trim(&typed);
    char *trimmed = must_have(strndup(typed, length));
    bool is_time = clock_parse(trimmed, closes_at);
    free(trimmed);
    if (!is_time) {
        return refuse_field(
            problem, "/closes_at",
            "`closes_at` must be a real date and time with its zone, such as %.19sZ "
            "or %.19s+01:00.",
            example, example);
    }
    clock_print(now, example);
    return (*closes_at > now && *closes_at <= now + MOST_LENGTH) ||
           refuse_field(problem, "/closes_at",
                        "`closes_at` must be in the coming year, but is %s. It is now %s.",
                        *closes_at > now ? "further off" : "past", example);
}

bool contest_read_terms(const json_t *request, int64_t now, contest_terms *terms,
                        problem *problem) {
    terms->kind = json_text_or(request, "kind", "");
    terms->players_only = json_boolean_or(request, "players_only", false);
    return line_read(json_text_or(request, "title", ""), "title", MOST_TITLE_CHARACTERS,
                     terms->title, problem) &&
           read_closing(request, now, &terms->closes_at, problem);
}

/* Adds what a game's own view shows of the puzzle, and what it shows once the game is over. */
static void describe_game(const contest_terms *terms, json_t *whole) {
    session game = {0};
    if (session_start(&game, terms->game, terms->puzzle)) {
        json_t *view = json_pack("{ss}", "status", game.status);
        session_view(&game, view);
        json_t *shown = session_summary(terms->game, view);
        json_object_del(shown, "daily");
        json_object_update_new(whole, json_pack("{so so so}", "options", shown, "commitment",
                                                session_commitment(&game), "reveal",
                                                session_reveal(&game)));
        json_decref(view);
    }
    session_clear(&game);
}

/* Takes the reference to `whole`, and names each field that may be seen. */
static json_t *publish(json_t *whole, int64_t entry_count) {
    bool open = json_text_is(whole, "status", "active");
    json_t *view = json_pack(
        "{sO sO sO ss sO sO sO sO sI sO sO* sO*}", "id", json_object_get(whole, "id"), "kind",
        json_object_get(whole, "kind"), "title", json_object_get(whole, "title"), "status",
        open ? "open" : "closed", "created_at", json_object_get(whole, "created_at"), "closes_at",
        json_object_get(whole, "deadline"), "expires_at", json_object_get(whole, "expires_at"),
        "players_only", json_object_get(whole, "players_only"), "entry_count",
        (json_int_t)entry_count, "options", json_object_get(whole, "options"), "commitment",
        json_object_get(whole, "commitment"), "reveal",
        open ? NULL : json_object_get(whole, "reveal"));
    json_object_update(view, json_object_get(whole, "shown"));
    json_decref(whole);
    return view;
}

json_t *contest_create(host *host, const contest_terms *terms, new_session wanted,
                       problem *problem) {
    json_t *whole = json_pack(
        "{ss ss? sb sO sO sO*}", "kind", terms->kind, "title", *terms->title ? terms->title : NULL,
        "players_only", terms->players_only, "options", json_object_get(terms->puzzle, "options"),
        "puzzle", terms->puzzle, "shown", terms->shown);
    if (terms->game) {
        describe_game(terms, whole);
    }
    /* It has its games' seed, which is thus logged when it closes. */
    token_draw(wanted.seed);
    json_t *header = json_pack("{ss so}", "seed", json_text_or(terms->puzzle, "seed", wanted.seed),
                               "options", whole);
    wanted.kind = &contest_kind;
    wanted.header = header;
    wanted.deadline = terms->closes_at;
    json_t *made = host_create(host, &wanted, problem);
    json_decref(header);
    return made ? publish(made, 0) : NULL;
}

json_t *contest_read(host *host, const char *id, problem *problem) {
    return host_view(host, (session_address){&contest_kind, id, &(caller){0}}, problem);
}

json_t *contest_view(host *host, const char *id, problem *problem) {
    json_t *whole = contest_read(host, id, problem);
    store_page page = {id};
    if (whole && store_read_entries(host_store(host), &page) != STORE_OK) {
        json_decref(whole);
        (void)refuse_unavailable(problem);
    }
    return problem->status ? NULL : publish(whole, page.entry_count);
}

bool contest_close(host *host, session_address address, problem *problem) {
    json_t *request = json_object();
    json_decref(host_move(host, address, (new_move){SESSION_RESIGN, request}, problem));
    json_decref(request);
    if (problem->status == 409) { /* it was closed already */
        problem_clear(problem);
    }
    return !problem->status;
}

bool contest_strike(host *host, session_address address, const char *entry_id, problem *problem) {
    store *store = host_store(host);
    if (!host_authorize(host, address, BY_OWNER, problem)) {
        return false;
    }
    store_status status = store_strike(store, address.id, entry_id, store_now(store));
    if (status == STORE_MISSING) {
        return refuse(
            problem, 404, "not_found",
            "This contest has no entry with this id. Its standings give each entry's `id`.");
    }
    host_announce(host, address.id);
    return status == STORE_OK ? host_settle_overdue(host, (store_scope){address.id}, problem)
                              : refuse_unavailable(problem);
}

bool contest_may_show(store *store, const char *contest, const caller *caller, problem *problem) {
    store_status status =
        store_find_embargo(store, contest, caller->id, caller->player.number, store_now(store));
    if (status == STORE_OK) {
        return refuse(
            problem, 403, "embargoed",
            "This game is in a contest that is still open. Look again once that has closed, or "
            "finish an entry of your own that stands, and send its token.");
    }
    return status == STORE_MISSING || refuse_unavailable(problem);
}

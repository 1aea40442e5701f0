/* A player's own routes: registering, itself, and its lists. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/state.h"
#include "base/memory.h"
#include "common/utf8.h"
#include "contest/contest.h"
#include "core/creation.h"
#include "player/player.h"

enum { USUAL_PAGE = 50 };

static bool is_registration_open(api_call *call) {
    return !call->api->options.closed_registration ||
           refuse(&call->problem, 403, "registration_closed",
                  "This server's operator makes and changes its players, so ask them. Games "
                  "and practice matches need no key.");
}

static json_t *name_to_json(const char *name) {
    return json_pack("{ss?}", "name", *name ? name : NULL);
}

static json_t *make_player(api_call *call, const char *key, const store_creation *creation) {
    new_player wanted = {json_text_or(call->body, "name", NULL), key, creation};
    bool made = is_registration_open(call) &&
                host_take_room(call->host, &call->caller, &call->problem) &&
                player_add(call->store, &wanted, &call->problem);
    return made ? name_to_json(wanted.name) : NULL;
}

static json_t *find_player(api_call *call, const char *key_id) {
    store_player player;
    store_status status = store_find_player(call->store, key_id, &player);
    if (status == STORE_MISSING) {
        problem_set(&call->problem, 404, "not_found", "There is no such player.");
    } else if (status != STORE_OK) {
        (void)refuse_unavailable(&call->problem);
    }
    return status == STORE_OK ? name_to_json(player.name) : NULL;
}

static bool register_player(api_call *call) {
    return api_create(call, &(api_maker){"key", make_player, find_player});
}

static bool show_player(api_call *call) {
    json_t *view = name_to_json(call->caller.player.name);
    bool going = host_settle_overdue(
        call->host, (store_scope){.player = call->caller.player.number}, &call->problem);
    for (const api_module *const *module = api_modules; going && *module; module++) {
        going = !(*module)->describe_player || (*module)->describe_player(call, view);
    }
    if (!going) {
        json_decref(view);
        return false;
    }
    return api_reply(call, view);
}

/* Takes the reference to `changed`, and passes `done` on. */
static bool announce(api_call *call, json_t *changed, bool done) {
    const char *id;
    json_t *unused;
    json_object_foreach(changed, id, unused) {
        host_announce(call->host, id);
    }
    json_decref(changed);
    return done;
}

static bool rename_player(api_call *call) {
    json_t *changed = json_object();
    bool done = is_registration_open(call) &&
                player_rename(call->store, &call->caller.player,
                              json_text_or(call->body, "name", ""), changed, &call->problem);
    return announce(call, changed, done) && show_player(call);
}

/* A field as it may have been pasted, for the caller to free. */
static char *trimmed_field(const api_call *call, const char *name) {
    const char *typed = json_text_or(call->body, name, "");
    size_t length = utf8_trim(&typed);
    return must_have(strndup(typed, length));
}

static bool merge_players(api_call *call) {
    json_t *changed = json_object();
    char *key = trimmed_field(call, "key");
    bool done = is_registration_open(call) &&
                player_merge(call->store, &call->caller.player, key, changed, &call->problem);
    free(key);
    return announce(call, changed, done) && show_player(call);
}

static bool delete_player(api_call *call) {
    json_t *changed = json_object();
    bool done = is_registration_open(call) &&
                player_erase(call->store, &call->caller.player, changed, &call->problem);
    return api_reply_nothing(call, announce(call, changed, done));
}

/* A key that is nobody's here may be that of a server on another port, so it is left alone. */
static bool show_kept_key(api_call *call) {
    char key_id[ID_SIZE];
    store_status status = token_id(call->kept_key, key_id)
                              ? store_find_player(call->store, key_id, &(store_player){0})
                              : STORE_MISSING;
    return status == STORE_UNAVAILABLE
               ? refuse_unavailable(&call->problem)
               : api_reply(call,
                           json_pack("{ss?}", "key", status == STORE_OK ? call->kept_key : NULL));
}

static bool keep_key(api_call *call) {
    call->answer.key_to_keep = call->bearer;
    return api_reply_nothing(call, true);
}

static bool forget_key(api_call *call) {
    call->answer.key_to_keep = "";
    return api_reply_nothing(call, true);
}

/* A page of a list. One more row is read than is shown, to learn whether another page follows. */
typedef struct page {
    json_t *items;
    size_t limit;
    int64_t last_number;
    bool has_more;
} page;

/* Whether the row with that number belongs on the page. */
static bool has_room(page *page, int64_t number) {
    page->has_more = json_array_size(page->items) == page->limit;
    page->last_number = page->has_more ? page->last_number : number;
    return !page->has_more;
}

static void add_item(void *context, const store_item *stored) {
    page *page = context;
    if (!has_room(page, stored->number)) {
        return;
    }
    const api_kind *kind = api_kind_named(stored->kind);
    json_t *item = json_pack("{ss ss ss sI so so*}", "id", stored->id, "kind", stored->kind,
                             "status", stored->status, "turn", (json_int_t)stored->turn,
                             "created_at", json_time(stored->created_at), "url",
                             kind ? json_sprintf("%s/%s", kind->path, stored->id) : NULL);
    json_object_update_new(item, json_loads(stored->summary, 0, NULL));
    json_object_update_new(item, json_pack("{ss* ss* so*}", "ended_by",
                                           *stored->ended_by ? stored->ended_by : NULL, "contest",
                                           *stored->parent ? stored->parent : NULL, "score",
                                           *stored->score ? json_verbatim(stored->score) : NULL));
    json_array_append_new(page->items, item);
}

/* A page's `next` is the number of its last row, as text so that no client counts on that. */
static bool read_after(api_call *call, int64_t *number) {
    const char *after = json_text_or(call->query, "after", NULL);
    char *end = NULL;
    *number = after ? strtoll(after, &end, 10) : INT64_MAX;
    return !after || (*number > 0 && *number < INT64_MAX && !*end) ||
           refuse_field(&call->problem, "/after",
                        "`after` must be the `next` of an earlier page, just as it was given.");
}

static page begin_page(const api_call *call) {
    return (page){json_array(), (size_t)json_integer_or(call->query, "limit", USUAL_PAGE)};
}

/* Gives {name: the items, "next"}, or NULL if the call has been refused. */
static json_t *end_page(const api_call *call, page *page, const char *name) {
    if (call->problem.status) {
        json_decref(page->items);
        return NULL;
    }
    return json_pack("{so so?}", name, page->items, "next",
                     page->has_more ? json_sprintf("%" PRId64, page->last_number) : NULL);
}

/* `list` says which of the player's sessions are wanted. */
static page read_sessions(api_call *call, store_list list) {
    page page = begin_page(call);
    list.player = call->caller.player.number;
    list.limit = (int64_t)page.limit + 1;
    list.read = add_item;
    list.context = &page;
    if (read_after(call, &list.before)) {
        host_list(call->host, &list, &call->problem);
    }
    return page;
}

static bool list_sessions(api_call *call) {
    store_list list = {.id = "",
                       .kind = json_text_or(call->query, "kind", ""),
                       .status = json_text_or(call->query, "status", "")};
    page page = read_sessions(call, list);
    return api_reply(call, end_page(call, &page, "sessions"));
}

/* Puts a contest's view in place of its id, which each item has as `field`. An item whose contest
 * has gone meanwhile is dropped. */
static void show_contests(api_call *call, json_t *items, const char *field) {
    for (size_t i = json_array_size(items); i-- && !call->problem.status;) {
        json_t *item = json_array_get(items, i);
        json_t *view = contest_view(call->host, json_text_or(item, field, ""), &call->problem);
        if (view) {
            json_object_set_new(item, field, view);
        } else if (call->problem.status == 404) {
            problem_clear(&call->problem);
            json_array_remove(items, i);
        }
    }
}

static bool list_contests(api_call *call) {
    page page = read_sessions(call, (store_list){.id = "", .kind = CONTEST_KIND, .status = ""});
    show_contests(call, page.items, "id");
    for (size_t i = 0; i < json_array_size(page.items); i++) {
        json_array_set(page.items, i, json_object_get(json_array_get(page.items, i), "id"));
    }
    return api_reply(call, end_page(call, &page, "contests"));
}

static void add_entry(void *context, const store_own_entry *entry) {
    page *page = context;
    if (has_room(page, entry->number)) {
        json_array_append_new(page->items,
                              json_pack("{ss ss ss so? ss}", "id", entry->id, "name", entry->name,
                                        "status", entry->status, "score",
                                        entry->is_won ? json_integer(entry->score) : NULL,
                                        "contest", entry->contest));
    }
}

static bool list_entries(api_call *call) {
    const char *typed = json_text_or(call->query, "contest", "");
    char contest[ID_SIZE] = "";
    if (*typed && !token_read_id(typed, strlen(typed), contest)) {
        return refuse_field(&call->problem, "/contest", "A contest's `id` is 32 hex digits.");
    }
    page page = begin_page(call);
    store_own_entries list = {call->caller.player.number, contest, .limit = (int64_t)page.limit + 1,
                              add_entry, &page};
    if (read_after(call, &list.before) &&
        host_settle_overdue(call->host, (store_scope){.player = list.player}, &call->problem) &&
        store_list_entries(call->store, &list) == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(&call->problem);
    }
    show_contests(call, page.items, "contest");
    return api_reply(call, end_page(call, &page, "entries"));
}

static bool refuse_token(api_call *call) {
    problem_set(&call->problem, 404, "not_found",
                "There is no game with this token. A token is 64 hex digits, and came when the "
                "game was created.");
    problem_point(&call->problem, "/token");
    return false;
}

static bool adopt_session(api_call *call) {
    char *token = trimmed_field(call, "token");
    char id[ID_SIZE];
    bool is_token = token_id(token, id);
    free(token);
    if (!is_token ||
        !host_adopt(call->host, (session_address){NULL, id, &call->caller}, &call->problem)) {
        return (!is_token || call->problem.status == 404) && refuse_token(call);
    }
    page page = read_sessions(call, (store_list){.id = id, .kind = "", .status = ""});
    json_t *item = json_incref(json_array_get(page.items, 0));
    json_decref(page.items);
    return item ? api_reply(call, item) : !call->problem.status && refuse_token(call);
}

/* Adopting loads a session of any size, and merging or deleting a player may take thousands along.
 */
static const api_route routes[] = {
    {"POST", "/v1/players", register_player, HTTP_MOVES, .takes_key = true, .creates = true},
    {"GET", "/v1/players/me", show_player, HTTP_MOVES, .needs_key = true, .tagged = true},
    {"PATCH", "/v1/players/me", rename_player, HTTP_MOVES, .needs_key = true},
    {"DELETE", "/v1/players/me", delete_player, HTTP_BULK, .needs_key = true},
    {"POST", "/v1/players/me/merge", merge_players, HTTP_BULK, .needs_key = true},
    {"GET", "/v1/players/me/sessions", list_sessions, HTTP_MOVES, .needs_key = true,
     .tagged = true},
    {"POST", "/v1/players/me/sessions", adopt_session, HTTP_BULK, .needs_key = true},
    {"GET", "/v1/players/me/contests", list_contests, HTTP_MOVES, .needs_key = true,
     .tagged = true},
    {"GET", "/v1/players/me/entries", list_entries, HTTP_MOVES, .needs_key = true, .tagged = true},
    {"GET", "/v1/browser/key", show_kept_key, HTTP_MOVES, .keeps_key = true},
    {"POST", "/v1/browser/key", keep_key, HTTP_MOVES, .needs_key = true, .keeps_key = true},
    {"DELETE", "/v1/browser/key", forget_key, HTTP_MOVES, .keeps_key = true},
    {0},
};

const api_module players_module = {.routes = routes};

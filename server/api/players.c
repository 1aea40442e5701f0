/* A player's own routes: registering, itself, and its lists. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/state.h"
#include "base/memory.h"
#include "common/utf8.h"
#include "contest/contest.h"
#include "contest/standings.h"
#include "core/creation.h"
#include "player/player.h"

enum { USUAL_PAGE = 50 };

static bool is_registration_open(api_call *call) {
    return !call->api->options.closed_registration ||
           refuse(
               &call->problem, 403, "registration_closed",
               "This server's operator makes, renames and removes its players, so ask them. Games "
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

static bool rename_player(api_call *call) {
    return is_registration_open(call) &&
           player_rename(call->store, &call->caller.player, json_text_or(call->body, "name", ""),
                         &call->problem) &&
           show_player(call);
}

static bool delete_player(api_call *call) {
    return is_registration_open(call) &&
           api_reply_nothing(call, standings_forget_player(call->host, call->caller.player.number,
                                                           &call->problem));
}

/* A page of a list. One more row is read than is shown, to learn whether another page follows. */
typedef struct page {
    json_t *items;
    size_t limit;
    int64_t last_number;
    bool has_more;
} page;

static void add_item(void *context, const store_item *stored) {
    page *page = context;
    page->has_more = json_array_size(page->items) == page->limit;
    if (page->has_more) {
        return;
    }
    const api_kind *kind = api_kind_named(stored->kind);
    json_t *item = json_pack("{ss ss ss sI so so*}", "id", stored->id, "kind", stored->kind,
                             "status", stored->status, "turn", (json_int_t)stored->turn,
                             "created_at", json_time(stored->created_at), "url",
                             kind ? json_sprintf("%s/%s", kind->path, stored->id) : NULL);
    json_object_update_new(item, json_loads(stored->summary, 0, NULL));
    json_object_update_new(item, json_pack("{ss* so*}", "contest",
                                           *stored->parent ? stored->parent : NULL, "score",
                                           *stored->score ? json_verbatim(stored->score) : NULL));
    json_array_append_new(page->items, item);
    page->last_number = stored->number;
}

/* A page's `next` is the number of its last session, as text so that no client counts on that. */
static bool read_after(api_call *call, int64_t *number) {
    const char *after = json_text_or(call->query, "after", NULL);
    char *end = NULL;
    *number = after ? strtoll(after, &end, 10) : INT64_MAX;
    return !after || (*number > 0 && *number < INT64_MAX && !*end) ||
           refuse_field(&call->problem, "/after",
                        "`after` must be the `next` of an earlier page, just as it was given.");
}

/* Gives {name: the items, "next"}. `list` says which of the player's sessions are wanted. */
static json_t *read_page(api_call *call, store_list list, const char *name) {
    page page = {json_array(), (size_t)json_integer_or(call->query, "limit", USUAL_PAGE)};
    list.player = call->caller.player.number;
    list.limit = (int64_t)page.limit + 1;
    list.read = add_item;
    list.context = &page;
    if (!read_after(call, &list.before) || !host_list(call->host, &list, &call->problem)) {
        json_decref(page.items);
        return NULL;
    }
    return json_pack("{so so?}", name, page.items, "next",
                     page.has_more ? json_sprintf("%" PRId64, page.last_number) : NULL);
}

static bool list_sessions(api_call *call) {
    store_list list = {.id = "",
                       .kind = json_text_or(call->query, "kind", ""),
                       .status = json_text_or(call->query, "status", "")};
    return api_reply(call, read_page(call, list, "sessions"));
}

static bool list_contests(api_call *call) {
    json_t *reply =
        read_page(call, (store_list){.id = "", .kind = CONTEST_KIND, .status = ""}, "contests");
    const json_t *items = json_object_get(reply, "contests");
    json_t *views = json_array();
    for (size_t i = 0; i < json_array_size(items) && !call->problem.status; i++) {
        const char *id = json_text_or(json_array_get(items, i), "id", "");
        json_array_append_new(views, contest_view(call->host, id, &call->problem));
        if (call->problem.status == 404) { /* it has been deleted meanwhile */
            problem_clear(&call->problem);
        }
    }
    json_object_set_new(reply, "contests", views);
    if (call->problem.status) {
        json_decref(reply);
        return false;
    }
    return api_reply(call, reply);
}

static bool refuse_token(api_call *call) {
    problem_set(&call->problem, 404, "not_found",
                "There is no game with this token. A token is 64 hex digits, and came when the "
                "game was created.");
    problem_point(&call->problem, "/token");
    return false;
}

static bool adopt_session(api_call *call) {
    const char *typed = json_text_or(call->body, "token", "");
    size_t length = utf8_trim(&typed);
    char *token = must_have(strndup(typed, length));
    char id[ID_SIZE];
    bool is_token = token_id(token, id);
    free(token);
    if (!is_token ||
        !host_adopt(call->host, (session_address){NULL, id, &call->caller}, &call->problem)) {
        return (!is_token || call->problem.status == 404) && refuse_token(call);
    }
    json_t *page = read_page(call, (store_list){.id = id, .kind = "", .status = ""}, "sessions");
    json_t *item = json_incref(json_array_get(json_object_get(page, "sessions"), 0));
    json_decref(page);
    return item ? api_reply(call, item) : !call->problem.status && refuse_token(call);
}

/* Adopting loads a session of any size, and deleting a player may take thousands along. */
static const api_route routes[] = {
    {"POST", "/v1/players", register_player, HTTP_MOVES, .takes_key = true, .creates = true},
    {"GET", "/v1/players/me", show_player, HTTP_MOVES, .needs_key = true, .tagged = true},
    {"PATCH", "/v1/players/me", rename_player, HTTP_MOVES, .needs_key = true},
    {"DELETE", "/v1/players/me", delete_player, HTTP_BULK, .needs_key = true},
    {"GET", "/v1/players/me/sessions", list_sessions, HTTP_MOVES, .needs_key = true,
     .tagged = true},
    {"POST", "/v1/players/me/sessions", adopt_session, HTTP_BULK, .needs_key = true},
    {"GET", "/v1/players/me/contests", list_contests, HTTP_MOVES, .needs_key = true,
     .tagged = true},
    {0},
};

const api_module players_module = {.routes = routes};

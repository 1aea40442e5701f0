/* A player's own routes: registering, changing and erasing it, and keeping its key in a browser. */
#include <stdlib.h>

#include "api/player_lists.h"
#include "api/state.h"
#include "core/creation.h"
#include "player/player.h"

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

static api_answer register_player(api_call *call) {
    return api_create(call, &(api_maker){"key", make_player, find_player});
}

static api_answer show_player(api_call *call) {
    json_t *view = name_to_json(call->caller.player.name);
    bool going = host_settle_overdue(
        call->host, (store_scope){.player = call->caller.player.number}, &call->problem);
    for (const api_module *const *module = api_modules; going && *module; module++) {
        going = !(*module)->describe_player || (*module)->describe_player(call, view);
    }
    if (!going) {
        json_decref(view);
        return API_REFUSED;
    }
    return api_json(view);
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

static api_answer rename_player(api_call *call) {
    json_t *changed = json_object();
    bool done = is_registration_open(call) &&
                player_rename(call->store, &call->caller.player,
                              json_text_or(call->body, "name", ""), changed, &call->problem);
    return announce(call, changed, done) ? show_player(call) : API_REFUSED;
}

static api_answer merge_players(api_call *call) {
    json_t *changed = json_object();
    char *key = api_trimmed_field(call, "key");
    bool done = is_registration_open(call) &&
                player_merge(call->store, &call->caller.player, key, changed, &call->problem);
    free(key);
    return announce(call, changed, done) ? show_player(call) : API_REFUSED;
}

static api_answer delete_player(api_call *call) {
    json_t *changed = json_object();
    bool done = is_registration_open(call) &&
                player_erase(call->store, &call->caller.player, changed, &call->problem);
    return api_done(announce(call, changed, done));
}

/* A key that is nobody's here may be that of a server on another port, so it is left alone. */
static api_answer show_kept_key(api_call *call) {
    char key_id[ID_SIZE];
    store_status status = token_id(call->kept_key, key_id)
                              ? store_find_player(call->store, key_id, &(store_player){0})
                              : STORE_MISSING;
    return status == STORE_UNAVAILABLE
               ? api_refusal(refuse_unavailable(&call->problem))
               : api_json(json_pack("{ss?}", "key", status == STORE_OK ? call->kept_key : NULL));
}

static api_answer keep_key(api_call *call) {
    return (api_answer){204, .key_to_keep = call->bearer};
}

static api_answer forget_key(api_call *call) {
    (void)call;
    return (api_answer){204, .key_to_keep = ""};
}

/* Adopting loads a session of any size, and merging or deleting a player may take thousands along.
 */
static const api_route routes[] = {
    {"POST", "/v1/players", register_player, WORK_MOVES, .takes_key = true, .creates = true},
    {"GET", "/v1/players/me", show_player, WORK_MOVES, .needs_key = true, .tagged = true},
    {"PATCH", "/v1/players/me", rename_player, WORK_MOVES, .needs_key = true},
    {"DELETE", "/v1/players/me", delete_player, WORK_BULK, .needs_key = true},
    {"POST", "/v1/players/me/merge", merge_players, WORK_BULK, .needs_key = true},
    {"GET", "/v1/players/me/sessions", players_list_sessions, WORK_MOVES, .needs_key = true,
     .tagged = true},
    {"POST", "/v1/players/me/sessions", players_adopt_session, WORK_BULK, .needs_key = true},
    {"GET", "/v1/players/me/contests", players_list_contests, WORK_MOVES, .needs_key = true,
     .tagged = true},
    {"GET", "/v1/players/me/entries", players_list_entries, WORK_MOVES, .needs_key = true,
     .tagged = true},
    {"GET", "/v1/browser/key", show_kept_key, WORK_MOVES, .keeps_key = true},
    {"POST", "/v1/browser/key", keep_key, WORK_MOVES, .needs_key = true, .keeps_key = true},
    {"DELETE", "/v1/browser/key", forget_key, WORK_MOVES, .keeps_key = true},
    {0},
};

const api_module players_module = {.routes = routes};

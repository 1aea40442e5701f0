#include "api/player_lists.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/modules.h"
#include "contest/contest.h"

enum { USUAL_PAGE = 50 };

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
    if (stored->is_guest) {
        json_object_set_new(item, "guest", json_true());
    }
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

api_answer players_list_sessions(api_call *call) {
    store_list list = {.id = "",
                       .kind = json_text_or(call->query, "kind", ""),
                       .status = json_text_or(call->query, "status", "")};
    page page = read_sessions(call, list);
    return api_json(end_page(call, &page, "sessions"));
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

api_answer players_list_contests(api_call *call) {
    page page = read_sessions(call, (store_list){.id = "", .kind = CONTEST_KIND, .status = ""});
    show_contests(call, page.items, "id");
    for (size_t i = 0; i < json_array_size(page.items); i++) {
        json_array_set(page.items, i, json_object_get(json_array_get(page.items, i), "id"));
    }
    return api_json(end_page(call, &page, "contests"));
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

api_answer players_list_entries(api_call *call) {
    const char *typed = json_text_or(call->query, "contest", "");
    char contest[ID_SIZE] = "";
    if (*typed && !token_read_id(typed, strlen(typed), contest)) {
        return api_refusal(
            refuse_field(&call->problem, "/contest", "A contest's `id` is 32 hex digits."));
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
    return api_json(end_page(call, &page, "entries"));
}

static api_answer refuse_token(api_call *call) {
    problem_set(&call->problem, 404, "not_found",
                "There is no game with this token. A token is 64 hex digits, and came when the "
                "game was created.");
    problem_point(&call->problem, "/token");
    return API_REFUSED;
}

api_answer players_adopt_session(api_call *call) {
    char *token = api_trimmed_field(call, "token");
    char id[ID_SIZE];
    bool is_token = token_id(token, id);
    free(token);
    if (!is_token ||
        !host_adopt(call->host, (session_address){NULL, id, &call->caller}, &call->problem)) {
        return !is_token || call->problem.status == 404 ? refuse_token(call) : API_REFUSED;
    }
    page page = read_sessions(call, (store_list){.id = id, .kind = "", .status = ""});
    json_t *item = json_incref(json_array_get(page.items, 0));
    json_decref(page.items);
    return item || call->problem.status ? api_json(item) : refuse_token(call);
}

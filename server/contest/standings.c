#include "contest/standings.h"

#include <string.h>

#include "base/json.h"

static json_t *integer_if(bool known, int64_t value) {
    return known ? json_integer(value) : json_null();
}

static void add_row(void *context, const store_row *row) {
    json_t *entry = json_pack("{so ss ss ss so so}", "rank", integer_if(row->rank, row->rank),
                              "name", row->name, "id", row->id, "status", row->status, "turn",
                              integer_if(row->turn >= 0, row->turn), "score",
                              integer_if(row->rank, row->score));
    if (row->best_rank) {
        json_object_update_new(entry, json_pack("{sI sI}", "best_rank", (json_int_t)row->best_rank,
                                                "worst_rank", (json_int_t)row->worst_rank));
    }
    if (row->same_as) {
        json_object_set_new(entry, "same_as",
                            *row->same_as ? json_string(row->same_as) : json_null());
    }
    if (*row->detail) {
        json_object_update_new(entry, json_loads(row->detail, 0, NULL));
    }
    json_array_append_new(context, entry);
}

json_t *standings_read(store *store, store_page *page, problem *problem) {
    json_t *rows = json_array();
    page->read = add_row;
    page->context = rows;
    if (store_read_entries(store, page) != STORE_OK) {
        json_decref(rows);
        (void)refuse_unavailable(problem);
        return NULL;
    }
    return rows;
}

static void add_if_contest(void *context, const char *board, bool won) {
    (void)won;
    if (!strchr(board, '/')) {
        json_array_append_new(context, json_string(board));
    }
}

/* The player goes last, so that a call which is cut short can be made again with the same key. */
bool standings_forget_player(host *host, int64_t player, problem *problem) {
    store *store = host_store(host);
    json_t *contests = json_array();
    bool forgotten =
        store_read_boards_of(store, player, add_if_contest, contests) != STORE_UNAVAILABLE &&
        host_delete_all_of(host, player, problem) &&
        store_remove_player(store, player) != STORE_UNAVAILABLE;
    for (size_t i = 0; i < json_array_size(contests); i++) {
        host_announce(host, json_string_value(json_array_get(contests, i)));
    }
    json_decref(contests);
    return forgotten || refuse_unavailable(problem);
}

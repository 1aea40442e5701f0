#include "contest/standings.h"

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

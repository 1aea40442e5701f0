#include "store/tables/seats.h"

#include <stdlib.h>

#include "base/json.h"
#include "store/tables/parts.h"

bool seats_lock(sql_link *link, const char *session_id, const store_seat *guest, int64_t now) {
    static const sql_statement lock =
        SQL_LOCK("SELECT 1 FROM sessions WHERE id = $1 FOR NO KEY UPDATE");
    sql_execute(link, &lock, sql_text(session_id));
    return !guest->player || players_touch(link, guest->player, now);
}

void seats_add(sql_link *link, const char *session_id, const store_seat *guest) {
    static const sql_statement insert = {
        "INSERT INTO seats (session, id, seat, player) VALUES (" SESSION_WITH_ID ", $2, $3, $4)"};
    sql_execute(link, &insert, sql_text(session_id), sql_text(guest->id), sql_integer(guest->seat),
                sql_integer_or_null(guest->player));
    if (guest->creation) {
        creations_add(link, guest->creation, guest->id);
    }
}

typedef struct vacated {
    int64_t seat;
    char session_id[ID_SIZE];
    int64_t turn;   /* of the event that gave it */
    char *texts[2]; /* that event's request and reply, or NULL for one that has no name */
} vacated;

static void read_vacated(void *context, const sql_value *row) {
    vacated *gone = context;
    sql_read_id(gone->session_id, row);
    gone->seat = row[1].integer;
}

/* The names differ, so that the record still verifies. */
static void read_without_name(void *context, const sql_value *row) {
    vacated *gone = context;
    gone->turn = row[2].integer;
    for (size_t i = 0; i < 2; i++) {
        json_t *fields = json_loads(row[i].text, 0, NULL);
        if (json_object_get(fields, "name")) {
            json_object_set_new(fields, "name", json_sprintf("(deleted %d)", (int)gone->seat + 1));
            gone->texts[i] = json_print(fields);
        }
        json_decref(fields);
    }
}

bool seats_remove_one(sql_link *link, int64_t player, json_t *changed) {
    static const sql_statement find = {
        "SELECT sessions.id, seat FROM seats JOIN sessions ON sessions.number = session "
        "WHERE seats.player = $1 LIMIT 1"};
    static const sql_statement lock = SQL_LOCK("SELECT 1 FROM sessions WHERE id = $1 FOR UPDATE");
    static const sql_statement find_event = {
        "SELECT request, reply, turn FROM events WHERE session = " SESSION_WITH_ID
        " AND seat = $2 ORDER BY turn LIMIT 1"};
    static const sql_statement rewrite = {
        "UPDATE events SET request = coalesce($3, request), reply = coalesce($4, reply) "
        "WHERE session = " SESSION_WITH_ID " AND turn = $2"};
    /* Any other chain will do: it tells each node that what it has cached is not this history. */
    static const sql_statement fork = {"UPDATE events SET chain = chain / 2 "
                                       "WHERE session = " SESSION_WITH_ID " AND turn >= $2"};
    static const sql_statement delete = {"DELETE FROM seats WHERE session = " SESSION_WITH_ID
                                         " AND seat = $2"};
    vacated gone = {0};
    if (!sql_select(link, &find, read_vacated, &gone, sql_integer(player))) {
        return false;
    }
    sql_value id = sql_text(gone.session_id);
    sql_execute(link, &lock, id);
    sql_select(link, &find_event, read_without_name, &gone, id, sql_integer(gone.seat));
    sql_execute(link, &rewrite, id, sql_integer(gone.turn), sql_text(gone.texts[0]),
                sql_text(gone.texts[1]));
    sql_execute(link, &fork, id, sql_integer(gone.turn));
    sql_execute(link, &delete, id, sql_integer(gone.seat));
    note_change(changed, &id);
    free(gone.texts[0]);
    free(gone.texts[1]);
    return true;
}

store_status store_find_seat(store *store, const char *session_id, store_seat *guest) {
    static const sql_statement select = {"SELECT seat FROM seats WHERE session = " SESSION_WITH_ID
                                         " AND (id = $2 OR player = $3) "
                                         "ORDER BY seat DESC LIMIT 1"};
    int64_t seat = OWNERS_SEAT;
    store_status status = sql_read_query(
        store, (sql_query){&select,
                           {sql_text(session_id), sql_text(guest->id), sql_integer(guest->player)},
                           sql_read_integer,
                           &seat});
    guest->seat = (int)seat;
    return status;
}

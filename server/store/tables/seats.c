#include "store/tables/seats.h"

#include "store/tables/parts.h"

void seats_add(sql_link *link, const char *session_id, const store_seat *guest) {
    static const sql_statement insert = {
        "INSERT INTO seats (session, id, seat, player) VALUES (" SESSION_WITH_ID ", $2, $3, $4)"};
    sql_execute(link, &insert, sql_text(session_id), sql_text(guest->id), sql_integer(guest->seat),
                sql_integer_or_null(guest->player));
    if (guest->creation) {
        creations_add(link, guest->creation, guest->id);
    }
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

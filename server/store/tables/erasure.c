/* Erasing a player. */
#include "store/tables/parts.h"

typedef struct erasure {
    int64_t player;
    int64_t now;
    json_t *changed;
} erasure;

static store_status remove_seat(sql_link *link, void *context) {
    const erasure *of = context;
    return seats_remove_one(link, of->player, of->changed) ? STORE_OK : STORE_MISSING;
}

/* In many transactions, so that moves are not held up. False if the store fails. */
static bool remove_games(store *store, erasure *of) {
    store_removal removal = {of->now, .player = of->player};
    store_status status;
    while ((status = store_remove_sessions(store, &removal)) == STORE_OK) {
        for (size_t i = 0; i < removal.count; i++) {
            json_object_set(of->changed, removal.sessions[i].id, json_null());
        }
    }
    if (status == STORE_MISSING) {
        while ((status = sql_write(store, remove_seat, of)) == STORE_OK) {
        }
    }
    return status == STORE_MISSING;
}

static store_status remove_player(sql_link *link, void *context) {
    static const sql_statement lock =
        SQL_LOCK("SELECT 1 FROM players WHERE number = $1 FOR UPDATE");
    static const sql_statement find_contests = {
        "SELECT board FROM entries WHERE player = $1 AND name IS NOT NULL"};
    /* Otherwise erasing oneself would be a way to a second try that nobody sees. */
    static const sql_statement leave_gaps = {
        "UPDATE entries SET player = NULL, name = '" ERASED_NAME "', folded_name = NULL, "
        "status = 'resigned', place = 2, score = 0, finish = 0, detail = NULL, sha256 = NULL "
        "WHERE player = $1 AND players_only = 1 AND EXISTS (SELECT 1 FROM sessions "
        "WHERE id = entries.board AND ending IS NULL AND deadline > $2)"};
    static const sql_statement delete = {"DELETE FROM players WHERE number = $1"};
    const erasure *of = context;
    sql_value player = sql_integer(of->player);
    sql_execute(link, &lock, player);
    sql_select(link, &find_contests, note_change, of->changed, player);
    sql_execute(link, &leave_gaps, player, sql_integer(of->now));
    return sql_execute(link, &delete, player) ? STORE_OK : STORE_MISSING;
}

/* The games go first, so that a call which is cut short can be made again with the same key. Once
 * the player has gone it gets no more, so a second pass finds all that was made meanwhile. */
store_status store_erase_player(store *store, int64_t player, int64_t now, json_t *changed) {
    erasure of = {player, now, changed};
    store_status status =
        remove_games(store, &of) ? sql_write(store, remove_player, &of) : STORE_UNAVAILABLE;
    return status == STORE_OK && !remove_games(store, &of) ? STORE_UNAVAILABLE : status;
}

/* Making two players one. */
#include <stdio.h>

#include "common/array.h"
#include "store/tables/parts.h"

typedef struct merger {
    int64_t kept;
    int64_t other;
    int64_t now;
    json_t *changed;

    /* What the one player will have. */
    char name[NAME_SIZE];
    char folded_name[2 * NAME_SIZE];
    int64_t idle_since; /* or 0 */
} merger;

static void read_player(void *context, const sql_value *row) {
    merger *both = context;
    if (*row[1].text ? row[0].integer == both->kept || !*both->name : !*both->folded_name) {
        snprintf(both->name, sizeof both->name, "%s", row[1].text);
        snprintf(both->folded_name, sizeof both->folded_name, "%s", row[2].text);
    }
    if (!row[3].integer) {
        both->idle_since = 0;
    }
}

#define PLAYERS                                                                                    \
    "SELECT number, name, folded_name, idle_since FROM players WHERE number IN ($1, $2) "          \
    "ORDER BY number"

/* A session may be made between the two locks. To wait for that one would be out of order. */
static store_status lock_both(sql_link *link, merger *both) {
    static const sql_statement lock_sessions =
        SQL_LOCK("SELECT 1 FROM sessions WHERE player = $1 ORDER BY number FOR NO KEY UPDATE");
    static const sql_statement lock_players = {PLAYERS, PLAYERS " FOR UPDATE"};
    static const sql_statement find_busy = {
        "SELECT 1 WHERE FALSE",
        "SELECT number FROM sessions WHERE player = $1 EXCEPT SELECT number FROM "
        "(SELECT number FROM sessions WHERE player = $1 FOR NO KEY UPDATE SKIP LOCKED) locked"};
    sql_value other = sql_integer(both->other);
    sql_execute(link, &lock_sessions, other);
    if (sql_select(link, &lock_players, read_player, both, sql_integer(both->kept), other) < 2) {
        return STORE_MISSING;
    }
    return sql_execute(link, &find_busy, other) ? STORE_CONFLICT : STORE_OK;
}

/* These have the kept player as $1, the other as $2, and the time as $3. */
static const sql_statement moves[] = {
    /* Of two rows where there may be one, a daily game's is the first, unless that has lapsed, and
     * any other is the better. Standings are written anew. */
    {"DELETE FROM entries WHERE number IN (SELECT number FROM "
     " (SELECT number, best_case, row_number() OVER (PARTITION BY board ORDER BY "
     "    CASE WHEN counts_until IS NULL THEN score WHEN place = 1 AND counts_until <= $3 THEN 1 "
     "         ELSE 0 END, CASE WHEN counts_until IS NULL THEN finish ELSE number END) AS merit "
     "  FROM entries WHERE player IN ($1, $2) AND name IS NULL AND games IS NULL) ranked "
     " WHERE merit > 1 OR best_case IS NOT NULL)"},
    {"UPDATE entries SET player = $1 WHERE player = $2"},
    {"UPDATE sessions SET player = $1 WHERE player = $2"},
    {"UPDATE seats SET player = $1 WHERE player = $2"},
    {"INSERT INTO tallies (player, kind, played, won) "
     "SELECT $1, kind, played, won FROM tallies WHERE player = $2 ON CONFLICT (player, kind) "
     "DO UPDATE SET played = tallies.played + excluded.played, won = tallies.won + excluded.won"},
    {"UPDATE merged_keys SET player = $1 WHERE player = $2"},
    {"INSERT INTO merged_keys (key_id, player) SELECT key_id, $1 FROM players WHERE number = $2"},
    {"DELETE FROM players WHERE number = $2"},
};

static store_status merge(sql_link *link, void *context) {
    static const sql_statement update = {
        "UPDATE players SET name = $2, folded_name = $3, idle_since = $4 WHERE number = $1"};
    merger both = *(merger *)context;
    store_status status = lock_both(link, &both);
    if (status != STORE_OK) {
        return status;
    }
    sql_value kept = sql_integer(both.kept);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        sql_execute(link, &moves[i], kept, sql_integer(both.other), sql_integer(both.now));
    }
    sql_execute(link, &update, kept, sql_text(both.name), sql_text(both.folded_name),
                sql_integer_or_null(both.idle_since));
    form_write_standings(link, both.kept);
    if (*both.name) {
        names_follow(link, both.kept, both.name, both.changed);
    }
    return STORE_OK;
}

store_status store_merge_players(store *store, int64_t kept, int64_t other, int64_t now,
                                 json_t *changed) {
    enum { MOST_TRIES = 20 };
    merger both = {kept, other, now, changed, .idle_since = now};
    store_status status = kept == other ? STORE_OK : STORE_CONFLICT;
    for (int tries = 0; tries < MOST_TRIES && status == STORE_CONFLICT; tries++) {
        status = sql_write(store, merge, &both);
    }
    return status;
}

#include "store/tables/entries.h"

#include <stdio.h>
#include <string.h>

#include "store/tables/parts.h"

/* For a win with the score $2. */
#define NEXT_FINISH                                                                                \
    "(SELECT coalesce(max(finish), 0) + 1 FROM entries earlier "                                   \
    " WHERE earlier.board = entries.board AND earlier.place = 0 AND earlier.score = $2)"

/* Entering a contest holds its row, so entries are made one at a time, and none as it closes. */
#define IS_OPEN "SELECT ending IS NULL AND deadline > $2 FROM sessions WHERE id = $1"

static entry_obstacle check_contest(sql_link *link, const char *contest, int64_t now) {
    static const sql_statement lock = {IS_OPEN, IS_OPEN " FOR NO KEY UPDATE"};
    int64_t open = 0;
    if (!sql_select(link, &lock, sql_read_integer, &open, sql_text(contest), sql_integer(now))) {
        return ENTRY_NO_CONTEST;
    }
    return open ? ENTRY_UNHINDERED : ENTRY_CLOSED;
}

static entry_obstacle check_room(sql_link *link, const store_entry *entry, sql_value folded) {
    static const sql_statement count_rows = {"SELECT count(*) FROM entries WHERE board = $1"};
    int64_t count = 0;
    sql_select(link, &count_rows, sql_read_integer, &count, sql_text(entry->board));
    if (count >= MOST_CONTEST_ENTRIES) {
        return ENTRY_FULL;
    }
    if (!*entry->name) {
        return ENTRY_NO_NAME;
    }
    if (entry->players_only && entry->has_own_name) {
        return ENTRY_UNHINDERED;
    }
    if (entry->players_only && names_is_anothers(link, folded, 0)) {
        return ENTRY_NAME_OWNED;
    }
    return names_is_entered(link, entry->board, folded) ? ENTRY_NAME_TAKEN : ENTRY_UNHINDERED;
}

static void read_earlier(void *context, const sql_value *row) {
    store_entry *entry = context;
    sql_read_id(entry->earlier_id, row);
    entry->earlier_has_name = row[1].integer;
}

/* What stands in the way of a new row. If `again` allows a second try, only a close comes before
 * the player's earlier row. */
static entry_obstacle find_obstacle(sql_link *link, store_entry *entry, int64_t player, int64_t now,
                                    bool again) {
    /* A player who was two may have several. */
    static const sql_statement find_earlier = {
        "SELECT id, coalesce(folded_name = $3, FALSE) AS is_named FROM entries "
        "WHERE player = $1 AND board = $2 AND (games IS NULL OR place = 1) AND is_adopted IS NULL "
        "ORDER BY is_named DESC, place, score LIMIT 1"};
    char text[NAME_SIZE];
    sql_value folded = names_fold(entry->name, text);
    bool in_contest = entry->rule == ENTRY_CONTEST;
    if (in_contest) {
        names_lock(link, folded);
    }
    entry_obstacle state = in_contest ? check_contest(link, entry->board, now) : ENTRY_UNHINDERED;
    if (state == ENTRY_NO_CONTEST || (state && again)) {
        return state;
    }
    if (player && !players_touch(link, player, now)) {
        return ENTRY_NO_PLAYER;
    }
    if (player && sql_select(link, &find_earlier, read_earlier, entry, sql_integer(player),
                             sql_text(entry->board), folded)) {
        return ENTRY_MADE_ALREADY;
    }
    return state || !in_contest ? state : check_room(link, entry, folded);
}

static void add_row(sql_link *link, const store_entry *entry, const char *id, int64_t player) {
    static const sql_statement insert = {
        "INSERT INTO entries (id, board, player, name, folded_name, counts_until, status, place, "
        "score, finish, games, has_own_name, players_only) "
        "VALUES ($1, $2, $3, nullif($4, ''), nullif($5, ''), $6, 'active', 1, 0, 0, $7, $8, $9)"};
    char text[NAME_SIZE];
    sql_value folded = names_fold(entry->name, text);
    if (entry->players_only && entry->has_own_name) {
        names_displace(link, entry->board, folded);
    }
    sql_execute(link, &insert, sql_text(id), sql_text(entry->board), sql_integer_or_null(player),
                sql_text(entry->name), folded, sql_integer_or_null(entry->counts_until),
                entry->rule == ENTRY_RANKED ? sql_integer(0) : (sql_value){SQL_NULL},
                sql_integer_or_null(entry->has_own_name), sql_integer_or_null(entry->players_only));
}

store_status entries_open(sql_link *link, const store_new_session *session) {
    store_entry *entry = session->entry;
    store_entry row = *entry;
    if (entry->rule == ENTRY_RANKED) {
        snprintf(row.board, sizeof row.board, "%.48s" RESULTS_SUFFIX, entry->board);
    }
    entry->obstacle = find_obstacle(link, &row, session->player, session->created_at, false);
    memcpy(entry->earlier_id, row.earlier_id, ID_SIZE);
    if (!entry->obstacle) {
        add_row(link, &row, session->id, session->player);
    } else if (entry->obstacle == ENTRY_MADE_ALREADY && entry->rule == ENTRY_OPEN) {
        entry->obstacle = ENTRY_UNHINDERED;
    }
    return entry->obstacle ? STORE_CONFLICT : STORE_OK;
}

void entries_adopt(sql_link *link, const char *id, int64_t player) {
    static const sql_statement update = {
        "UPDATE entries SET player = $2, is_adopted = 1 WHERE id = $1 AND player IS NULL"};
    sql_execute(link, &update, sql_text(id), sql_integer(player));
}

void entries_end(sql_link *link, const char *id, const store_ending *ending) {
    static const sql_statement update = {
        "UPDATE entries SET score = $2, status = $3, place = $4, turn = " ITS_TURN ", "
        "finish = CASE WHEN $3 = 'won' THEN " NEXT_FINISH " ELSE 0 END "
        "WHERE id = $1 AND place = 1 AND (counts_until IS NULL OR counts_until > $5)"};
    bool won = strcmp(ending->status, "won") == 0;
    int64_t score = won && ending->score ? ending->score->total : 0;
    sql_execute(link, &update, sql_text(id), sql_integer(score), sql_text(ending->status),
                sql_integer(won ? PLACE_WON : PLACE_NOT_WON), sql_integer(ending->at));
}

void entries_clear_board(sql_link *link, const char *board) {
    static const sql_statement delete = {"DELETE FROM entries WHERE board = $1"};
    static const sql_statement delete_marks = {"DELETE FROM house_marks WHERE board = $1"};
    sql_execute(link, &delete, sql_text(board));
    sql_execute(link, &delete_marks, sql_text(board));
}

static store_status submit(sql_link *link, void *context) {
    static const sql_statement improve = {
        "UPDATE entries SET status = 'won', place = 0, score = $2, detail = $3, sha256 = $4, "
        "finish = " NEXT_FINISH " WHERE id = $1 AND (place = 1 OR score > $2)"};
    static const sql_statement find_best = {"SELECT score FROM entries WHERE id = $1"};
    static const sql_statement count_better = {
        "SELECT count(*) FROM entries WHERE board = $1 AND place = 0 AND score < $2"};
    store_submission *submission = context;
    store_entry *entry = submission->entry;
    entry->obstacle = find_obstacle(link, entry, submission->player, submission->now, true);
    if (!entry->obstacle) {
        char token[HEX32_SIZE];
        token_draw(token);
        token_id(token, entry->earlier_id);
        add_row(link, entry, entry->earlier_id, submission->player);
    } else if (entry->obstacle != ENTRY_MADE_ALREADY) {
        return STORE_CONFLICT;
    } else if (*entry->name && !entry->has_own_name && !entry->earlier_has_name) {
        entry->obstacle = ENTRY_NAMED_OTHERWISE;
        return STORE_CONFLICT;
    }
    sql_value id = sql_text(entry->earlier_id);
    sql_execute(link, &improve, id, sql_integer(submission->score), sql_text(submission->detail),
                sql_text(submission->sha256));
    sql_select(link, &find_best, sql_read_integer, &submission->best, id);
    sql_select(link, &count_better, sql_read_integer, &submission->rank, sql_text(entry->board),
               sql_integer(submission->best));
    submission->rank++;
    return STORE_OK;
}

store_status store_submit(store *store, store_submission *submission) {
    return sql_write(store, submit, submission);
}

static store_status strike(sql_link *link, void *context) {
    static const sql_statement end_play = {
        "UPDATE sessions SET deadline = $3, ended_by = 'struck' "
        "WHERE id = $1 AND parent = $2 AND deadline > $3 AND ending IS NULL"};
    static const sql_statement delete = {"DELETE FROM entries WHERE id = $1 AND board = $2"};
    const sql_value *values = context;
    sql_execute(link, &end_play, values[0], values[1], values[2]);
    return sql_execute(link, &delete, values[0], values[1]) ? STORE_OK : STORE_MISSING;
}

store_status store_strike(store *store, const char *board, const char *id, int64_t now) {
    return sql_write(store, strike, (sql_value[]){sql_text(id), sql_text(board), sql_integer(now)});
}

#define HAS_FINISHED(whose)                                                                        \
    "EXISTS (SELECT 1 FROM sessions own WHERE " whose " AND parent = $1 AND ending IS NOT NULL "   \
    "        AND EXISTS (SELECT 1 FROM entries WHERE id = own.id)) "

store_status store_find_embargo(store *store, const char *contest, const char *bearer_id,
                                int64_t player, int64_t now) {
    static const sql_statement select = {
        "SELECT 1 FROM sessions WHERE id = $1 AND ending IS NULL AND deadline > $4 "
        "AND id <> $2 AND (player IS NULL OR player <> $3) "
        "AND NOT " HAS_FINISHED("id = $2") "AND NOT " HAS_FINISHED("player = $3")};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_text(contest), sql_text(bearer_id),
                                              sql_integer(player), sql_integer(now)}});
}

/* Names, of players and of their entries in contests. Each is stored with its folded form, by which
 * it is compared. Players from before format 3 may fold alike, and the column is unique, so all but
 * one of those have a tab and their number after it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/unicode.h"
#include "common/array.h"
#include "store/tables/parts.h"

/* What does not fit is cut off between characters. */
static void copy_what_fits(char *copy, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while ((text[length] & 0xC0) == 0x80) {
        length--;
    }
    snprintf(copy, size, "%.*s", (int)length, text);
}

sql_value names_fold(const char *name, char folded[NAME_SIZE]) {
    char *whole = unicode_fold(name);
    copy_what_fits(folded, NAME_SIZE, whole);
    free(whole);
    return sql_text(folded);
}

void names_lock(sql_link *link, sql_value folded) {
    static const sql_statement take_turn =
        SQL_LOCK("SELECT pg_advisory_xact_lock(hashtextextended($1, 1))");
    sql_execute(link, &take_turn, folded);
}

bool names_is_anothers(sql_link *link, sql_value folded, int64_t player) {
    static const sql_statement find = {"SELECT 1 FROM players WHERE " IS_NAMED " AND number <> $2"};
    return sql_execute(link, &find, folded, sql_integer(player));
}

void names_follow(sql_link *link, int64_t player, const char *name, json_t *changed) {
    /* A player who was two may have several rows in a contest, and only one can have the name. */
    static const sql_statement update = {
        "UPDATE entries SET name = $3, folded_name = $1, has_own_name = 1 WHERE number IN "
        " (SELECT coalesce(min(number) FILTER (WHERE folded_name = $1), min(number)) FROM entries "
        "  WHERE player = $2 AND (has_own_name = 1 OR folded_name = $1) GROUP BY board) "
        "AND NOT EXISTS (SELECT 1 FROM entries other WHERE other.board = entries.board "
        "                AND other.folded_name = $1 AND other.number <> entries.number) "
        "RETURNING board"};
    char folded[NAME_SIZE];
    sql_select(link, &update, note_change, changed, names_fold(name, folded), sql_integer(player),
               sql_text(name));
}

bool names_is_entered(sql_link *link, const char *contest, sql_value folded) {
    static const sql_statement find = {
        "SELECT 1 FROM entries WHERE board = $1 AND folded_name = $2"};
    return sql_execute(link, &find, sql_text(contest), folded);
}

static void read_named(void *context, const sql_value *row) {
    json_array_append_new(
        context, json_pack("{sI ss}", "number", (json_int_t)row[0].integer, "name", row[1].text));
}

void names_displace(sql_link *link, const char *contest, sql_value folded) {
    static const sql_statement find = {
        "SELECT number, name FROM entries WHERE board = $2 AND folded_name = $1 AND NOT EXISTS "
        "(SELECT 1 FROM players WHERE number = entries.player AND " IS_NAMED ")"};
    static const sql_statement update = {
        "UPDATE entries SET name = $2, folded_name = $3 WHERE number = $1"};
    json_t *rows = json_array();
    sql_select(link, &find, read_named, rows, folded, sql_text(contest));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        char stem[MOST_NAME_CHARACTERS - sizeof "(1000)"];
        char name[NAME_SIZE];
        char refolded[NAME_SIZE];
        copy_what_fits(stem, sizeof stem, json_text_or(row, "name", ""));
        int copy = 2;
        do {
            snprintf(name, sizeof name, "%s (%d)", stem, copy++);
        } while (copy <= MOST_CONTEST_ENTRIES &&
                 names_is_entered(link, contest, names_fold(name, refolded)));
        sql_execute(link, &update, sql_integer(json_integer_or(row, "number", 0)), sql_text(name),
                    sql_text(refolded));
    }
    json_decref(rows);
}

typedef struct refolding {
    sql_statement read;  /* the next names after the row $1 */
    sql_statement write; /* $1, which is folded, for the row $2 */
} refolding;

typedef struct refolding_batch {
    const refolding *table;
    int64_t cursor;
    json_t *rows; /* that must change, with their folded names */
} refolding_batch;

static void read_unfolded(void *context, const sql_value *row) {
    refolding_batch *batch = context;
    char folded[NAME_SIZE];
    batch->cursor = row[0].integer;
    sql_value refolded[] = {row[0], names_fold(row[1].text, folded)};
    if (strcmp(folded, row[2].text) != 0) {
        read_named(batch->rows, refolded);
    }
}

static store_status refold_batch(sql_link *link, void *context) {
    static const sql_statement take_turn =
        SQL_LOCK("SELECT pg_advisory_xact_lock(" SQL_LOCK_TO_MIGRATE ")");
    refolding_batch *batch = context;
    json_array_clear(batch->rows);
    sql_execute(link, &take_turn, {0});
    bool any =
        sql_select(link, &batch->table->read, read_unfolded, batch, sql_integer(batch->cursor));
    for (size_t i = 0; i < json_array_size(batch->rows); i++) {
        const json_t *row = json_array_get(batch->rows, i);
        sql_execute(link, &batch->table->write, sql_text(json_text_or(row, "name", "")),
                    sql_integer(json_integer_or(row, "number", 0)));
    }
    return any ? STORE_OK : STORE_MISSING;
}

#define NEXT_NAMES(table)                                                                          \
    "SELECT number, name, folded_name FROM " table                                                 \
    " WHERE number > $1 AND name <> '' ORDER BY number LIMIT 500"

bool store_refold_names(store *store) {
    static const sql_statement find_mark = {"SELECT 1 FROM settings WHERE name = 'refold_names'"};
    static const sql_statement delete_mark = {"DELETE FROM settings WHERE name = 'refold_names'"};
    static const refolding tables[] = {
        {{NEXT_NAMES("players")},
         {"UPDATE players SET folded_name = $1 || coalesce((SELECT '\t' || $2 FROM players "
          "WHERE folded_name = $1 AND number <> $2), '') WHERE number = $2"}},
        {{NEXT_NAMES("entries")}, {"UPDATE entries SET folded_name = $1 WHERE number = $2"}},
    };
    store_status status = sql_read_query(store, (sql_query){&find_mark});
    if (status != STORE_OK) {
        return status == STORE_MISSING;
    }
    for (size_t i = 0; i < COUNT_OF(tables) && status != STORE_UNAVAILABLE; i++) {
        refolding_batch batch = {&tables[i], 0, json_array()};
        while ((status = sql_write(store, refold_batch, &batch)) == STORE_OK) {
        }
        json_decref(batch.rows);
    }
    return status != STORE_UNAVAILABLE &&
           sql_write_query(store, (sql_query){&delete_mark}) != STORE_UNAVAILABLE;
}

#include "store/tables/events.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "store/tables/parts.h"

/* A long reply is stored as "Z", its length, a space, and its zlib stream in base64. */
enum {
    LONGEST_PLAIN_REPLY = 256 << 10,
    LONGEST_REPLY = 1 << 30,
    BASE64 = sodium_base64_VARIANT_ORIGINAL
};

/* For the caller to free. NULL if the reply is stored as it is. */
static char *compress_reply(const char *reply) {
    size_t length = strlen(reply);
    if (length <= LONGEST_PLAIN_REPLY) {
        return NULL;
    }
    uLongf size = compressBound(length);
    Bytef *bytes = allocate(size);
    char *text = NULL;
    if (compress(bytes, &size, (const Bytef *)reply, length) == Z_OK) {
        size_t room = sizeof "Z18446744073709551615 " + sodium_base64_encoded_len(size, BASE64);
        text = allocate(room);
        size_t prefix = (size_t)snprintf(text, room, "Z%zu ", length);
        sodium_bin2base64(text + prefix, room - prefix, bytes, size, BASE64);
    }
    free(bytes);
    return text;
}

/* For the caller to free. NULL if the text is not compressed, or is damaged. */
static char *expand_reply(const char *text) {
    char *encoded = NULL;
    uLongf length = *text == 'Z' ? strtoul(text + 1, &encoded, 10) : 0;
    if (!length || length > LONGEST_REPLY) {
        return NULL;
    }
    size_t size = strlen(encoded);
    Bytef *bytes = allocate(size + 1);
    char *reply = allocate(length + 1);
    if (sodium_base642bin(bytes, size, encoded, size, " ", &size, NULL, BASE64) != 0 ||
        uncompress((Bytef *)reply, &length, bytes, size) != Z_OK) {
        free(reply);
        reply = NULL;
    }
    free(bytes);
    return reply;
}

typedef struct event_reading {
    store_event_reader *read;
    void *context;
} event_reading;

static void read_event_row(void *context, const sql_value *row) {
    event_reading *reading = context;
    char *expanded = expand_reply(row[4].text);
    store_event event = {row[0].integer,
                         row[1].integer,
                         row[2].text,
                         row[3].text,
                         expanded ? expanded : row[4].text,
                         row[5].text,
                         row[6].integer,
                         (int)row[7].integer};
    reading->read(reading->context, &event);
    free(expanded);
}

store_status store_read_events(store *store, const char *id, int64_t first, int64_t last,
                               store_event_reader *read, void *context) {
    static const sql_statement select = {
        "SELECT turn, made_at, move, request, reply, engine, coalesce(chain, made_at), "
        "coalesce(seat, -1) "
        "FROM events WHERE session = " SESSION_WITH_ID " AND turn BETWEEN $2 AND $3 ORDER BY turn"};
    event_reading reading = {read, context};
    return sql_read_query(store, (sql_query){&select,
                                             {sql_text(id), sql_integer(first), sql_integer(last)},
                                             read_event_row,
                                             &reading});
}

/* The session that an event may be appended to. A turn's number is not enough: a database that was
 * restored, or that failed over, may have grown another event of that number. */
#define SESSION_IT_FOLLOWS(id, turn, follows, deadline)                                            \
    "FROM sessions WHERE id = " id " AND coalesce(deadline, 0) = " deadline " AND (" turn " = 1 "  \
    "OR " follows " = (SELECT coalesce(chain, made_at) FROM events "                               \
    "                  WHERE session = number AND turn = " turn " - 1)) "
#define EVENTS "events (session, turn, made_at, move, request, reply, engine, chain, seat) "
#define ITS_VALUES "$2, $3, $4, $5, $6, $7, $8, $9"
#define ITS_SESSION SESSION_IT_FOLLOWS("$1", "$2", "$10", "$11")
#define EACH_SESSION SESSION_IT_FOLLOWS("new.id", "new.turn", "new.follows", "new.deadline")

/* For a batch of moves. Starting a statement is most of what PostgreSQL spends on one. */
static const sql_statement insert_events = {
    "WITH due AS ("
    "  SELECT DISTINCT ON (number, turn) number, new.* "
    "  FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[], "
    "              $7::text[], $8::bigint[], $9::bigint[], $10::bigint[], $11::bigint[]) "
    "       WITH ORDINALITY AS new (id, turn, made_at, move, request, reply, engine, chain, seat, "
    "                               follows, deadline, place), "
    "  LATERAL (SELECT number " EACH_SESSION "FOR KEY SHARE) AS found), "
    "made AS ("
    "  INSERT INTO " EVENTS
    "  SELECT number, turn, made_at, move, request, reply, engine, chain, seat FROM due "
    "  ON CONFLICT DO NOTHING RETURNING session AS number, turn) "
    "SELECT place FROM due JOIN made USING (number, turn)"};

static sql_query insertion_of(const store_new_event *appended) {
    /* SQLite would pass INSERT ... SELECT through a temporary table, so there it is a null session
     * that is ignored. PostgreSQL's lock makes a race with a delete end in no row, not an error. */
    static const sql_statement insert = {"INSERT OR IGNORE INTO " EVENTS
                                         "VALUES ((SELECT number " ITS_SESSION "), " ITS_VALUES ")",
                                         "INSERT INTO " EVENTS "SELECT number, " ITS_VALUES
                                         " " ITS_SESSION "FOR KEY SHARE ON CONFLICT DO NOTHING",
                                         &insert_events};
    const store_event *event = &appended->event;
    sql_value seat = event->seat == OWNERS_SEAT ? (sql_value){SQL_NULL} : sql_integer(event->seat);
    return (sql_query){&insert,
                       {sql_text(appended->id), sql_integer(event->turn),
                        sql_integer(event->made_at), sql_text(event->move),
                        sql_text(event->request), sql_text(event->reply), sql_text(event->engine),
                        sql_integer(event->chain), seat, sql_integer(appended->follows),
                        sql_integer(appended->deadline)}};
}

int64_t store_room_spent_by(const store_event *event) {
    enum { MOST_SMALL_BYTES = 4096, SMALL_EVENTS_TOGETHER = 16, ROW_BYTES = 48 };
    int64_t bytes = ROW_BYTES + (int64_t)(strlen(event->request) + strlen(event->reply));
    if (bytes > MOST_SMALL_BYTES) {
        return bytes;
    }
    return event->turn % SMALL_EVENTS_TOGETHER ? 0 : bytes * SMALL_EVENTS_TOGETHER;
}

static store_status append(sql_link *link, void *context) {
    static const sql_statement spend = {
        "UPDATE sessions SET reserved = CASE WHEN reserved > $2 THEN reserved - $2 ELSE 0 END "
        "WHERE id = $1 AND reserved > 0"};
    static const sql_statement steer = {
        "UPDATE sessions SET status = nullif($2, 'active'), deadline = $3 WHERE id = $1"};
    const store_new_event *appended = context;
    const store_seat *guest = appended->guest;
    sql_value id = sql_text(appended->id);
    sql_query insertion = insertion_of(appended);
    /* A guest whose player has just gone must ask again too, as whoever it now is. */
    if (guest && ((guest->creation && creations_repeat(link, guest->creation)) ||
                  !seats_lock(link, appended->id, guest, appended->event.made_at))) {
        return STORE_REPEATED;
    }
    if (!sql_run(link, &insertion)) {
        return STORE_CONFLICT;
    }
    if (appended->ending) {
        sessions_end(link, appended->id, appended->ending);
        return STORE_OK;
    }
    int64_t spent = store_room_spent_by(&appended->event);
    if (spent) {
        sql_execute(link, &spend, id, sql_integer(spent));
    }
    if (appended->course) {
        sql_execute(link, &steer, id, sql_text(appended->course->status),
                    sql_integer_or_null(appended->course->deadline));
    }
    if (guest) {
        seats_add(link, appended->id, guest);
    }
    if (appended->score) {
        form_record(link, appended->id, appended->score);
    }
    return STORE_OK;
}

void store_append(store *store, const store_new_event *appended, store_listener listener) {
    bool is_one_row = !appended->score && !appended->ending && !appended->course &&
                      !appended->guest && !store_room_spent_by(&appended->event);
    if (is_one_row && !appended->is_contested) {
        store->driver->write_later(store, &(sql_later){insertion_of(appended), listener});
        return;
    }
    store_new_event stored = *appended;
    char *compressed = compress_reply(stored.event.reply);
    stored.event.reply = compressed ? compressed : stored.event.reply;
    store_status status = (is_one_row ? sql_write_alone : sql_write)(store, append, &stored);
    free(compressed);
    listener.hear(listener.context, status);
}

static store_status end_session(sql_link *link, void *context) {
    const store_new_event *ended = context;
    sessions_end(link, ended->id, ended->ending);
    return STORE_OK;
}

store_status store_end_session(store *store, const char *id, const store_ending *ending) {
    return sql_write(store, end_session, &(store_new_event){id, .ending = ending});
}

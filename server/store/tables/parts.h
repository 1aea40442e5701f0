/* The parts that the store's other tables play in a session's transactions. */
#pragma once

#include "store/sql.h"
#include "store/tables/events.h"
#include "store/tables/sessions.h"

#define SESSION_WITH_ID "(SELECT number FROM sessions WHERE id = $1)"

/* The time of the last move of a row of `sessions`, or of its creation. */
#define LAST_MOVE                                                                                  \
    "coalesce((SELECT max(made_at) FROM events WHERE session = sessions.number), created_at)"

/* Writes how a session ended, in its own row and wherever it is entered. Does nothing if that is
 * written already. */
void sessions_end(sql_link *link, const char *id, const store_ending *ending);

bool jobs_have_room(sql_link *link, const store_new_session *session);
void jobs_enqueue(sql_link *link, const store_new_session *session);
void jobs_dequeue(sql_link *link, const char *id);

/* Locks a player and puts off its expiry. False if there is no such player. */
bool players_touch(sql_link *link, int64_t player, int64_t now);
bool players_keep_for_ever(sql_link *link, int64_t player);
void players_count_game(sql_link *link, int64_t player, const char *kind, const char *ending);
int64_t players_expire(sql_link *link, int64_t cutoff, int64_t now);

/* A reader that adds the id in a row's first column to a `changed`: see players.h. */
static inline void note_change(void *changed, const sql_value *row) {
    json_object_set(changed, row[0].text, json_null());
}

/* Of a row of `players`, where $1 is a folded name. */
#define IS_NAMED "folded_name BETWEEN $1 AND $1 || '\n'"

sql_value names_fold(const char *name, char folded[NAME_SIZE]);

/* Those who want one name take turns. It is an advisory lock. */
void names_lock(sql_link *link, sql_value folded);
bool names_is_anothers(sql_link *link, sql_value folded, int64_t player);
bool names_is_entered(sql_link *link, const char *contest, sql_value folded);

/* Gives a player's name to the entries that were made under its own, wherever that is free. */
void names_follow(sql_link *link, int64_t player, const char *name, json_t *changed);

/* Numbers the entries that have a name which is not their player's, as in "Cy (2)". */
void names_displace(sql_link *link, const char *contest, sql_value folded);

/* Locks the session and the guest's player. False if that player has gone. */
bool seats_lock(sql_link *link, const char *session_id, const store_seat *guest, int64_t now);
void seats_add(sql_link *link, const char *session_id, const store_seat *guest);

/* Takes one of a player's seats away, and its name out of that log. False if it has none. */
bool seats_remove_one(sql_link *link, int64_t player, json_t *changed);

/* The values of the column `place` of `entries`. */
enum { PLACE_WON, PLACE_IN_PLAY, PLACE_NOT_WON };

#define IN_ORDER "ORDER BY place, score, finish, number"

/* Of the row of `entries` in hand. */
#define ITS_NAME "coalesce(name, (SELECT name FROM players WHERE number = player))"
#define ITS_TURN                                                                                   \
    "coalesce((SELECT max(turn) FROM events "                                                      \
    "          WHERE session = (SELECT number FROM sessions WHERE id = entries.id)), 0)"

/* Checks and makes a new session's row on its board. */
store_status entries_open(sql_link *link, const store_new_session *session);
void entries_adopt(sql_link *link, const char *id, int64_t player);
void entries_end(sql_link *link, const char *id, const store_ending *ending);
void entries_clear_board(sql_link *link, const char *board);

/* A ranked session's entry is on the board whose name ends so. */
#define RESULTS_SUFFIX "/results"
void form_record(sql_link *link, const char *id, const store_score *score);
void form_write_standings(sql_link *link, int64_t player);
void form_add(sql_link *link, const char *id, int64_t player, const store_ending *ending);

/* Waits for any transaction with the same fingerprint, and says whether one has made something. */
bool creations_repeat(sql_link *link, const store_creation *creation);

/* Notes what was made: the session or the seat with that id, or the player with that key. */
void creations_add(sql_link *link, const store_creation *creation, const char *id);

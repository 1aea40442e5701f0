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

/* A name in ASCII lower case. */
sql_value players_fold(const char *name, char folded[NAME_SIZE]);

void seats_add(sql_link *link, const char *session_id, const store_seat *guest);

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
void entries_end(sql_link *link, const char *id, const store_ending *ending);
void entries_clear_board(sql_link *link, const char *board);

/* A ranked session's entry is on the board whose name ends so. */
#define RESULTS_SUFFIX "/results"
void form_record(sql_link *link, const char *id, const store_score *score);
void form_add(sql_link *link, const char *id, int64_t player, const store_ending *ending);

/* Waits for any transaction with the same fingerprint, and says whether one has made something. */
bool creations_repeat(sql_link *link, const store_creation *creation);

/* Notes what was made: the session or the seat with that id, or the player with that key. */
void creations_add(sql_link *link, const store_creation *creation, const char *id);

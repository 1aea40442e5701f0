/* A SQLite file as a whole: making sure that it is a store of ours, and bringing it up to date. */
#pragma once

#include <sqlite3.h>

#include "base/problem.h"

/* Refuses a name that SQLite would not take as a file's, and a mistyped URL, whose password the
 * messages about a file would quote. */
bool sqlite_check_name(const char *path, problem *problem);

/* Makes an empty file if there is none and it may, and otherwise refuses. */
bool sqlite_provide_file(const char *path, bool may_create, problem *problem);

/* A connection with the store's settings, or NULL. `flags` are sqlite3_open_v2()'s. */
sqlite3 *sqlite_connect(const char *path, int flags, problem *problem);

/* Refuses a file that is damaged, foreign or of a newer format, without changing it. */
bool sqlite_inspect(sqlite3 *database, const char *path, problem *problem);

/* Inspects the file, then creates or upgrades its tables. */
bool sqlite_migrate(sqlite3 *database, const char *path, problem *problem);

/* If no other process has the file open, marks it as one that has no write-ahead log. A copy of it
 * is then never taken for the owner of a log that is lying there. */
void sqlite_put_to_rest(sqlite3 *database);

/* A SQLite file as a whole: making sure that it is a store of ours, and bringing it up to date. */
#pragma once

#include <sqlite3.h>

#include "base/problem.h"

/* Refuses a name that SQLite would not take as a file's, and a mistyped URL, whose password the
 * messages about a file would quote. */
bool sqlite_check_name(const char *path, problem *problem);

/* A connection with the store's settings, or NULL. `flags` are sqlite3_open_v2()'s. */
sqlite3 *sqlite_connect(const char *path, int flags, problem *problem);

/* Refuses a file that is damaged, foreign or of a newer format, without changing it. */
bool sqlite_inspect(sqlite3 *database, const char *path, problem *problem);

/* Inspects the file, then creates or upgrades its tables. */
bool sqlite_migrate(sqlite3 *database, const char *path, problem *problem);

#include "store/sqlite/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sql.h"

enum {
    APPLICATION_ID = 0x50524C52, /* "PRLR" */
    BUSY_TIMEOUT = 5000,
    BUSY_PAUSE = 10,
    /* Start-up may not slow as the store grows, so only a small one is checked page by page. */
    MOST_PAGES_CHECKED = 2048,
};

static const char *advice_for(int code) {
    switch (code) {
    case SQLITE_NOTADB:
        return "Name a Parlor store, or a new file.";
    case SQLITE_CORRUPT:
        return "It is damaged: restore a backup.";
    case SQLITE_BUSY:
        return "Another program is holding it.";
    default:
        return "Check that it is a file, and that its folder exists, may be written to and has "
               "room.";
    }
}

static bool refuse_file(sqlite3 *database, const char *path, problem *problem) {
    return refuse(problem, 503, "store_unavailable", "Cannot use the store %s: %s. %s", path,
                  sqlite3_errmsg(database), advice_for(sqlite3_errcode(database)));
}

static bool refuse_damaged(const char *path, problem *problem) {
    return refuse(problem, 503, "store_unavailable", "The store %s is damaged: restore a backup.",
                  path);
}

bool sqlite_check_name(const char *path, problem *problem) {
    const char *colon = strchr(path, ':');
    bool is_url = strstr(path, "://") || strstr(path, "file:") == path;
    bool has_password = (colon && strchr(colon, '@')) || strstr(path, "password=");
    return (!is_url && !has_password && strcmp(path, ":memory:") != 0) ||
           refuse(problem, 503, "store_unavailable",
                  "A store is named by a plain path to a file, or by a URL that starts with "
                  "postgres:// or postgresql://.");
}

static bool has_contents(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0;
}

/* SQLite would apply the log to whatever file has its name, or delete it if there is none. */
static bool refuse_stray_log(const char *path, const char *log, problem *problem) {
    return refuse(
        problem, 503, "store_unavailable",
        "%s holds the latest moves of a store that is no longer at %s. To use a backup, "
        "run `parlor restore`. Otherwise put the old store back, or move that file away with it.",
        log, path);
}

bool sqlite_provide_file(const char *path, bool may_create, problem *problem) {
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s-wal", path);
    if (has_contents(log) && !has_contents(path)) {
        return refuse_stray_log(path, log, problem);
    }
    if (!may_create) {
        return has_contents(path) || (access(path, F_OK) != 0 && errno != ENOENT) ||
               sql_refuse_absent(path, problem);
    }
    /* The store holds the secrets of live games, and SQLite would make it readable by all. */
    int created = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    if (created >= 0) {
        close(created);
    }
    return true;
}

/* It reads through SQLite's own descriptor, since closing another would drop this process's locks.
 */
static bool expects_log(sqlite3 *database) {
    enum { VERSION_BYTE = 18, LOGGING_AHEAD = 2 };
    sqlite3_file *file = NULL;
    unsigned char version = 0;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xRead(file, &version, 1, VERSION_BYTE);
    return version == LOGGING_AHEAD;
}

sqlite3 *sqlite_connect(const char *path, int flags, problem *problem) {
    sqlite3 *database;
    if (sqlite3_open_v2(path, &database, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        refuse_file(database, path, problem);
        sqlite3_close(database);
        return NULL;
    }
    /* The log is looked at twice, as another process may be putting the file to rest. */
    const char *log = sqlite3_filename_wal(sqlite3_db_filename(database, "main"));
    if (has_contents(log) && !expects_log(database) && has_contents(log)) {
        refuse_stray_log(path, log, problem);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, BUSY_TIMEOUT);
    /* SQLite 3.40 can damage a file that two connections both write and checkpoint, so only
     * a server turns this on. The checkpoint at closing is safe: it needs the file to itself. */
    sqlite3_wal_autocheckpoint(database, 0);
    /* Until the file is known to be ours, closing it may not fold in a log that was lying there. */
    bool has_log = access(log, F_OK) == 0;
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    return database;
}

/* Runs a query for one row of integers. */
static bool ask(sqlite3 *database, const char *query, int64_t *const *answers) {
    sqlite3_stmt *statement = NULL;
    bool answered = sqlite3_prepare_v2(database, query, -1, &statement, NULL) == SQLITE_OK &&
                    sqlite3_step(statement) == SQLITE_ROW;
    for (int i = 0; answered && answers[i]; i++) {
        *answers[i] = sqlite3_column_int64(statement, i);
    }
    sqlite3_finalize(statement);
    return answered;
}

static bool read_format(sqlite3 *database, const char *path, int64_t *format, problem *problem) {
    int64_t application = 0;
    int64_t objects = 0;
    if (!ask(database,
             "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
             "FROM pragma_application_id, pragma_user_version",
             (int64_t *const[]){&application, format, &objects, NULL})) {
        return refuse_file(database, path, problem);
    }
    if (application != APPLICATION_ID && (application || *format || objects)) {
        return refuse(problem, 503, "store_unavailable",
                      "%s is another program's database, not a Parlor store. Name a Parlor store, "
                      "or a new file.",
                      path);
    }
    if (application && *format < 1) {
        return refuse_damaged(path, problem);
    }
    return *format <= STORE_FORMAT || sql_refuse_newer(path, *format, problem);
}

bool sqlite_inspect(sqlite3 *database, const char *path, problem *problem) {
    int64_t format = 0;
    int64_t pages = 0;
    int64_t sound = 1;
    if (!read_format(database, path, &format, problem)) {
        return false;
    }
    if (!ask(database, "PRAGMA page_count", (int64_t *const[]){&pages, NULL}) ||
        (pages <= MOST_PAGES_CHECKED &&
         !ask(database, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1",
              (int64_t *const[]){&sound, NULL}))) {
        return refuse_file(database, path, problem);
    }
    if (!sound) {
        return refuse_damaged(path, problem);
    }
    char *script = sql_name_every_column(format);
    bool is_whole = sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK;
    free(script);
    return is_whole || refuse(problem, 503, "store_unavailable",
                              "The store %s is damaged: restore a backup. SQLite says: %s.", path,
                              sqlite3_errmsg(database));
}

static bool execute(sqlite3 *database, const char *script, const char *path, problem *problem) {
    return sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK ||
           refuse_file(database, path, problem);
}

/* SQLite does not wait for the lock that this takes, as it does for others. */
static bool start_logging_ahead(sqlite3 *database, const char *path, problem *problem) {
    int waited = 0;
    while (sqlite3_exec(database, "PRAGMA journal_mode = WAL", NULL, NULL, NULL) != SQLITE_OK) {
        if (sqlite3_errcode(database) != SQLITE_BUSY || waited >= BUSY_TIMEOUT) {
            return refuse_file(database, path, problem);
        }
        waited += sqlite3_sleep(BUSY_PAUSE);
    }
    /* The log grows for as long as a backup is reading. The limit, 64 MiB, cuts it back after. */
    return execute(database, "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864",
                   path, problem);
}

bool sqlite_migrate(sqlite3 *database, const char *path, problem *problem) {
    int64_t format = 0;
    /* The format is read again under the write lock, as another process may be doing the same. */
    if (!sqlite_inspect(database, path, problem) || !start_logging_ahead(database, path, problem) ||
        !execute(database, "BEGIN IMMEDIATE", path, problem) ||
        !read_format(database, path, &format, problem)) {
        return false;
    }
    for (int next = (int)format + 1; next <= STORE_FORMAT; next++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 APPLICATION_ID, next);
        if (!execute(database, sql_migration("sqlite", next), path, problem) ||
            !execute(database, stamp, path, problem)) {
            return false;
        }
    }
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return execute(database, "COMMIT", path, problem);
}

void sqlite_put_to_rest(sqlite3 *database) {
    sqlite3_busy_timeout(database, 0);
    sqlite3_exec(database, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
}

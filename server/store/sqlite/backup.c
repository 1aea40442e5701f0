/* A backup is made under another name, checked, written to the disk, and only then given its own.
 * So a file of that name is always whole. It takes no lock that a server's writes wait for. */
#include "store/sqlite/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "common/array.h"
#include "store/sql.h"
#include "store/sqlite/file.h"

/* How many of SQLite's instructions run between looks at `cancelled`. */
enum { STEPS_BETWEEN_LOOKS = 10000 };

static bool refuse_copy(const store_backup *backup, const char *reason, problem *problem) {
    return refuse(problem, 503, "store_unavailable", "Cannot copy %s to %s: %s.", backup->location,
                  backup->copy, reason);
}

static bool refuse_existing(const store_backup *backup, problem *problem) {
    return refuse_copy(backup, "that exists already. Name a new file", problem);
}

static int is_cancelled(void *backup) {
    return *((const store_backup *)backup)->cancelled;
}

/* One read transaction, so the copy is of one moment. Deleted rows stay behind. */
static bool write_copy(const store_backup *backup, sqlite3 *source, const char *draft,
                       problem *problem) {
    char *statement = must_have(sqlite3_mprintf("VACUUM INTO %Q", draft));
    sqlite3_progress_handler(source, STEPS_BETWEEN_LOOKS, is_cancelled, (void *)backup);
    bool written = sqlite3_exec(source, statement, NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_free(statement);
    return written || refuse_copy(backup, sqlite3_errmsg(source), problem);
}

static int stop_at_any_row(void *context, int count, char **values, char **names) {
    (void)context, (void)count, (void)values, (void)names;
    return 1;
}

static bool check_copy(const store_backup *backup, const char *draft, problem *problem) {
    static const char find_faults[] =
        "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok';"
        "PRAGMA foreign_key_check; SELECT 1 FROM sessions LIMIT 0";
    sqlite3 *copy = sqlite_connect(draft, SQLITE_OPEN_READONLY, problem);
    if (!copy) {
        return false;
    }
    sqlite3_progress_handler(copy, STEPS_BETWEEN_LOOKS, is_cancelled, (void *)backup);
    int outcome = sqlite3_exec(copy, find_faults, stop_at_any_row, NULL, NULL);
    const char *reason = outcome == SQLITE_ABORT   ? "the store is damaged"
                         : outcome == SQLITE_ERROR ? "it is not a Parlor store"
                                                   : sqlite3_errstr(outcome);
    sqlite3_close(copy);
    return outcome == SQLITE_OK || refuse_copy(backup, reason, problem);
}

static bool write_to_disk(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool written = file >= 0 && fsync(file) == 0;
    if (file >= 0) {
        close(file);
    }
    return written;
}

/* Which not every file system can. */
static void write_folder_to_disk(const char *file) {
    char *path = copy_text(file);
    write_to_disk(dirname(path));
    free(path);
}

/* Neither way replaces a file. NFS has only the second, and FAT only the first. */
static bool rename_to_new(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(from, to) == 0);
}

static bool publish(const store_backup *backup, const char *draft, problem *problem) {
    if (!write_to_disk(draft) || !rename_to_new(draft, backup->copy)) {
        return errno == EEXIST ? refuse_existing(backup, problem)
                               : refuse_copy(backup, strerror(errno), problem);
    }
    write_folder_to_disk(backup->copy);
    return true;
}

static bool copy_from(const store_backup *backup, sqlite3 *source, problem *problem) {
    buffer draft = {0};
    buffer_printf(&draft, "%s.partial-XXXXXX", backup->copy);
    int file = mkostemp(must_have(draft.text), O_CLOEXEC);
    bool copied = file >= 0 || refuse_copy(backup, strerror(errno), problem);
    if (copied) {
        close(file);
        copied = write_copy(backup, source, draft.text, problem) &&
                 check_copy(backup, draft.text, problem) && publish(backup, draft.text, problem);
        unlink(draft.text);
        buffer_add(&draft, "-journal");
        unlink(draft.text);
    }
    buffer_free(&draft);
    return copied;
}

bool store_back_up(const store_backup *backup, problem *problem) {
    struct stat file;
    if (sql_is_postgres_url(backup->location) || sql_is_postgres_url(backup->copy)) {
        return refuse(problem, 503, "store_unavailable",
                      "Only a SQLite store is copied this way, and only to a file. Back up "
                      "PostgreSQL with pg_dump.");
    }
    if (!sqlite_check_name(backup->location, problem) ||
        !sqlite_check_name(backup->copy, problem)) {
        return false;
    }
    if (stat(backup->location, &file) != 0) {
        return refuse(problem, 503, "store_unavailable",
                      "Cannot read the store %s: %s. Name it with --store.", backup->location,
                      strerror(errno));
    }
    if (lstat(backup->copy, &file) == 0) {
        return refuse_existing(backup, problem);
    }
    /* Nothing is written, but a connection that cannot write leaves its side files behind. */
    sqlite3 *source = sqlite_connect(backup->location, SQLITE_OPEN_READWRITE, problem);
    bool copied = source && sqlite_inspect(source, backup->location, problem) &&
                  copy_from(backup, source, problem);
    sqlite3_close(source);
    return copied;
}

/* Restoring */

static bool refuse_restoring(const store_backup *backup, const char *reason, problem *problem) {
    return refuse(problem, 503, "store_unavailable", "Cannot restore %s to %s: %s.", backup->copy,
                  backup->location, reason);
}

/* Every connection in use holds a lock on some of a store's bytes. `*lock` is -1 if there is no
 * store, and otherwise keeps others out until it is closed. */
static bool lock_store(const store_backup *backup, int *lock, problem *problem) {
    *lock = open(backup->location, O_RDWR | O_CLOEXEC);
    if (*lock < 0) {
        return errno == ENOENT || refuse_restoring(backup, strerror(errno), problem);
    }
    return fcntl(*lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0 ||
           refuse_restoring(backup, "a server or a tool has that store open. Stop it first",
                            problem);
}

/* Root restores for the user who has the store, or else its folder. */
static bool hand_over(const store_backup *backup, const char *draft) {
    char *path = copy_text(backup->location);
    struct stat model;
    bool handed =
        geteuid() != 0 || ((stat(path, &model) == 0 || stat(dirname(path), &model) == 0) &&
                           chown(draft, model.st_uid, model.st_gid) == 0);
    free(path);
    return handed;
}

static bool move_aside(const store_backup *backup, const char *aside, bool *has_moved) {
    static const char *const endings[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char from[PATH_MAX];
        char to[PATH_MAX];
        snprintf(from, sizeof from, "%s%s", backup->location, endings[i]);
        snprintf(to, sizeof to, "%s%s", aside, endings[i]);
        if (rename_to_new(from, to)) {
            unlink(from);
            *has_moved = true;
        } else if (errno != ENOENT) {
            return false;
        }
    }
    return true;
}

bool store_restore(const store_backup *backup, buffer *set_aside, problem *problem) {
    if (sql_is_postgres_url(backup->location)) {
        return refuse(
            problem, 503, "store_unavailable",
            "Only a SQLite store is restored this way. Restore PostgreSQL with pg_restore.");
    }
    if (!sqlite_check_name(backup->location, problem) ||
        !sqlite_check_name(backup->copy, problem)) {
        return false;
    }
    if (access(backup->copy, R_OK) != 0) {
        return refuse_restoring(backup, strerror(errno), problem);
    }
    int64_t now = clock_wall();
    buffer draft = {0};
    buffer aside = {0};
    buffer_printf(&draft, "%s.partial-%" PRId64, backup->location, now);
    buffer_printf(&aside, "%s.before-%" PRId64, backup->location, now);
    int lock;
    bool has_moved = false;
    bool restored =
        lock_store(backup, &lock, problem) &&
        store_back_up(&(store_backup){backup->copy, draft.text, backup->cancelled}, problem) &&
        ((hand_over(backup, draft.text) && move_aside(backup, aside.text, &has_moved) &&
          rename_to_new(draft.text, backup->location)) ||
         refuse_restoring(backup, strerror(errno), problem));
    unlink(must_have(draft.text));
    write_folder_to_disk(backup->location);
    if (lock >= 0) {
        close(lock);
    }
    if (has_moved) {
        buffer_add(set_aside, aside.text);
    }
    buffer_free(&draft);
    buffer_free(&aside);
    return restored;
}

/* What a store of some format must have is read off an empty one, made in memory, so that there is
 * no second list to keep. */
#include <sqlite3.h>

#include "base/memory.h"
#include "store/sql.h"

static int keep_script(void *script, int count, char **values, char **names) {
    (void)count, (void)names;
    *(char **)script = copy_text(values[0] ? values[0] : "");
    return 0;
}

char *sql_name_every_column(int64_t format) {
    static const char write_script[] =
        "SELECT group_concat(query, ' ') FROM "
        "(SELECT 'SELECT ' || group_concat(c.name) || ' FROM ' || t.name || ' LIMIT 0;' AS query "
        " FROM sqlite_schema t, pragma_table_info(t.name) c "
        " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' GROUP BY t.name)";
    sqlite3 *empty;
    sqlite3_open(":memory:", &empty);
    for (int next = 1; next <= format; next++) {
        sqlite3_exec(empty, sql_migration("sqlite", next), NULL, NULL, NULL);
    }
    char *script = NULL;
    sqlite3_exec(empty, write_script, keep_script, (void *)&script, NULL);
    sqlite3_close(empty);
    return must_have(script);
}

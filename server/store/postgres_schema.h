/* A PostgreSQL store as a whole: the first schema on the search path, usually `public`. Its table
 * `parlor_format` marks it as ours, and holds its format. */
#pragma once

#include "store/postgres_link.h"

/* Creates or upgrades the tables, in one transaction that other nodes wait for. A schema that is
 * damaged, foreign or of a newer format is refused, and unchanged once the link is closed. */
bool postgres_migrate(postgres_link *link, problem *problem);

#include "scratch.h"

#include <check.h>
#include <libpq-fe.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

static char location[2 * PATH_MAX];

static void make_database(const char *cluster) {
    char folder[PATH_MAX];
    char name[64];
    char create[96];
    ck_assert_ptr_nonnull(realpath(cluster, folder));
    snprintf(name, sizeof name, "test_%d_%lld", getpid(), (long long)clock_steady_microseconds());
    snprintf(create, sizeof create, "CREATE DATABASE %s", name);
    PGconn *admin = PQsetdbLogin(folder, "5432", NULL, NULL, "postgres", "parlor", NULL);
    PGresult *result = PQexec(admin, create);
    ck_assert_msg(PQresultStatus(result) == PGRES_COMMAND_OK, "%s", PQerrorMessage(admin));
    PQclear(result);
    PQfinish(admin);
    snprintf(location, sizeof location, "postgresql:///%s?user=parlor&port=%s&host=%s", name,
             getenv("TEST_POOLED") ? "6432" : "5432", folder);
}

store *scratch_open(void) {
    const char *cluster = getenv("TEST_POSTGRES");
    if (cluster) {
        make_database(cluster);
    } else {
        snprintf(location, sizeof location, P_tmpdir "/parlor-test-XXXXXX");
        close(mkstemp(location));
    }
    return scratch_open_again();
}

store *scratch_open_again(void) {
    problem failure = {0};
    store *store = store_open(location, &failure);
    ck_assert_msg(store, "%s", failure.detail);
    return store;
}

void scratch_close(store *store) {
    store_close(store);
    if (!getenv("TEST_POSTGRES")) {
        unlink(location);
    }
}

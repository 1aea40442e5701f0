#include "api/modules.h"

#include <assert.h>
#include <string.h>

#include "cards/routes.h"
#include "contest/contest.h"
#include "dice/routes.h"
#include "garden/routes.h"
#include "http/server.h"

/* A game adds its header above and its module here. */
const api_module *const api_modules[] = {
    &service_module,
    &players_module,
    &contests_module,
    &garden_module,
    &cards_module,
    &dice_module,
    NULL,
};

bool api_list_routes(api_route_reader *read, void *context) {
    bool going = true;
    for (const api_module *const *module = api_modules; *module; module++) {
        for (const api_kind *const *kind = (*module)->kinds; kind && *kind; kind++) {
            going = going && api_list_routes_of(*kind, read, context);
        }
        for (const api_route *route = (*module)->routes; route && route->path; route++) {
            going = going && read(context, route);
        }
    }
    return going;
}

void api_list_kinds(const session_kind *kinds[MOST_KINDS]) {
    size_t count = 0;
    for (const api_module *const *module = api_modules; *module; module++) {
        for (const api_kind *const *kind = (*module)->kinds; kind && *kind; kind++) {
            assert(count + 2 < MOST_KINDS);
            kinds[count++] = (*kind)->kind;
        }
    }
    kinds[count++] = &contest_kind;
    kinds[count] = NULL;
}

const api_kind *api_kind_named(const char *name) {
    for (const api_module *const *module = api_modules; *module; module++) {
        for (const api_kind *const *kind = (*module)->kinds; kind && *kind; kind++) {
            if (strcmp((*kind)->kind->name, name) == 0) {
                return *kind;
            }
        }
    }
    return NULL;
}

const api_puzzle *api_puzzle_named(const char *name) {
    for (const api_module *const *module = api_modules; *module; module++) {
        for (const api_puzzle *puzzle = (*module)->puzzles; puzzle && puzzle->name; puzzle++) {
            if (strcmp(puzzle->name, name) == 0) {
                return puzzle;
            }
        }
    }
    return NULL;
}

static size_t add_limits(limit *limits[MOST_LIMITS], size_t count, limit *const *more) {
    for (; more && *more; more++) {
        assert(count + 1 < MOST_LIMITS);
        limits[count++] = *more;
    }
    limits[count] = NULL;
    return count;
}

void api_list_limits(limit *limits[MOST_LIMITS]) {
    size_t count = add_limits(limits, add_limits(limits, 0, http_limits), host_limits);
    for (const api_module *const *module = api_modules; *module; module++) {
        count = add_limits(limits, count, (*module)->limits);
    }
}

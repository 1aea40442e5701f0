#include "cards/arena/seasons.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cards/prices.h"
#include "cards/routes.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "store/tables/marks.h"

/* These names are in the store, where they sort by their months. */
#define BOARD_PREFIX "seasons/"

enum { NAME_LENGTH = SEASON_NAME_SIZE - 1 };

static void name_month(int64_t time, char name[SEASON_NAME_SIZE]) {
    char text[TIME_TEXT_SIZE];
    clock_print(time, text);
    snprintf(name, SEASON_NAME_SIZE, "%.*s", NAME_LENGTH, text);
}

/* When the month that these first characters name begins. */
static bool parse_month(const char *name, int64_t *begins_at) {
    char date[DATE_LENGTH + 1];
    snprintf(date, sizeof date, "%.*s-01", NAME_LENGTH, name);
    return clock_parse_date(date, strlen(date), begins_at);
}

bool season_read(api_call *call, const char *typed, season *found) {
    int64_t now = store_now(call->store);
    char current[SEASON_NAME_SIZE];
    name_month(now, current);
    size_t length = utf8_trim(&typed);
    bool is_current = spelling_matches(typed, length, "current");
    int64_t begins_at;
    if ((!is_current && length != NAME_LENGTH) ||
        !parse_month(is_current ? current : typed, &begins_at)) {
        return refuse_field(&call->problem, "/season",
                            "A season is \"current\", or a month since 1970 written like %s.",
                            current);
    }
    name_month(begins_at, found->name);
    if (begins_at > now) {
        problem_set(&call->problem, 404, "not_found",
                    "The season %s has not begun, so nobody knows its deck. It is now %s in UTC.",
                    found->name, current);
        problem_point(&call->problem, "/season");
        return false;
    }
    char following[SEASON_NAME_SIZE];
    name_month(begins_at + 31 * DAY, following);
    parse_month(following, &found->closes_at);
    found->is_open = now < found->closes_at;

    char label[32];
    char seed[HEX32_SIZE];
    snprintf(label, sizeof label, "cards season %s", found->name);
    if (!host_derive_seed(call->host, label, seed, &call->problem)) {
        return false;
    }
    found->prices = prices_from_seed(seed);
    return true;
}

void season_name_board(const char *name, int size, char board[BOARD_SIZE]) {
    snprintf(board, BOARD_SIZE, BOARD_PREFIX "%s/%d", name, size);
}

api_answer cards_show_season(api_call *call) {
    season found;
    if (!season_read(call, call->part, &found)) {
        json_object_del(call->problem.members, "pointer"); /* it is in the path, and no field */
        return API_REFUSED;
    }
    return api_json(json_pack("{ss ss so so}", "season", found.name, "status",
                              found.is_open ? "open" : "closed", "closes_at",
                              json_time(found.closes_at), "prices", prices_to_json(&found.prices)));
}

static void add_winner(void *winners, const char *board, const char *name, int64_t cost) {
    const char *month = board + strlen(BOARD_PREFIX);
    json_array_append_new(winners, json_pack("{ss# si ss sI}", "season", month, NAME_LENGTH,
                                             "cards", month[NAME_LENGTH + 1] - '0', "name", name,
                                             "cost", (json_int_t)cost));
}

api_answer cards_list_winners(api_call *call) {
    char current[SEASON_NAME_SIZE];
    char end[BOARD_SIZE];
    name_month(store_now(call->store), current);
    season_name_board(current, 0, end);
    json_t *winners = json_array();
    if (store_read_leaders(call->store, BOARD_PREFIX, end, add_winner, winners) ==
        STORE_UNAVAILABLE) {
        json_decref(winners);
        return api_refusal(refuse_unavailable(&call->problem));
    }
    return api_json(json_pack("{so}", "winners", winners));
}

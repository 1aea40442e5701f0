#include "cards/arena.h"

#include "base/clock.h"
#include "cards/fields.h"
#include "contest/entry.h"
#include "store/standings.h"

enum { DEFAULT_PAGE = 50 };

/* These are stored with each result. */
static const char *const boards[PARLOR_HAND_MAX_CARDS + 1] = {
    NULL, "cards/1", "cards/2", "cards/3", "cards/4", "cards/5",
};

static bool check_ranked_options(const json_t *options, problem *problem) {
    if (json_object_get(options, "seed")) {
        return refuse_field(problem, "/seed",
                            "The server draws a ranked match's seed. Leave out `seed`, or practise "
                            "without `ranked`.");
    }
    if (json_object_get(options, "games")) {
        return refuse_field(problem, "/games",
                            "All ranked matches are the same length. Leave out `games`, or "
                            "practise without `ranked`.");
    }
    return true;
}

bool cards_prepare_match(api_call *call, json_t *options, new_session *wanted) {
    if (!json_boolean_or(options, "ranked", false)) {
        return true;
    }
    int size;
    if (!check_ranked_options(options, &call->problem) ||
        !hand_size_read(options, &size, &call->problem) ||
        !entry_for_board(&call->caller, ENTRY_RANKED, boards[size], &wanted->entry,
                         &call->problem)) {
        return false;
    }
    json_object_set_new(options, "player", json_string(call->caller.player.name));
    wanted->deadline = store_now(call->store) + HOUR;
    return true;
}

typedef struct ranking {
    int64_t last_rank;
    json_t *players;
} ranking;

static void add_standing(void *context, const store_standing *standing) {
    ranking *ranking = context;
    json_t *matches = json_array();
    for (size_t i = 0; i < standing->session_count; i++) {
        json_array_append_new(matches, json_string(standing->session_ids[i]));
    }
    json_array_append_new(ranking->players,
                          json_pack("{sI ss sf sf sI sb so}", "rank",
                                    (json_int_t)++ranking->last_rank, "name", standing->name,
                                    "mean", standing->mean, "margin", standing->margin, "games",
                                    (json_int_t)standing->games, "provisional",
                                    standing->provisional, "matches", matches));
}

static json_t *house_means(int size) {
    json_t *house = json_array();
    for (parlor_strategy strategy = 0; (int)strategy < PARLOR_STRATEGY_COUNT; strategy++) {
        parlor_cards_totals totals = parlor_cards_house_totals(size, strategy);
        json_array_append_new(house,
                              json_pack("{ss sf}", "strategy", parlor_strategy_name(strategy),
                                        "mean", (double)totals.guesses / totals.answers));
    }
    return house;
}

bool cards_show_leaderboard(api_call *call) {
    int size;
    if (!hand_size_read(call->query, &size, &call->problem) ||
        !host_settle_overdue(call->host, (store_scope){.ranked = true}, &call->problem)) {
        return false;
    }
    int64_t offset = json_integer_or(call->query, "offset", 0);
    ranking ranking = {offset, json_array()};
    store_board_page page = {boards[size], offset,
                             json_integer_or(call->query, "limit", DEFAULT_PAGE), add_standing,
                             &ranking};
    if (store_read_board(call->store, &page) != STORE_OK) {
        json_decref(ranking.players);
        return refuse_unavailable(&call->problem);
    }
    return api_reply(call, json_pack("{si so sI so}", "cards", size, "players", ranking.players,
                                     "player_count", (json_int_t)page.player_count, "house",
                                     house_means(size)));
}

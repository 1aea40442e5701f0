#include "garden/daily.h"

#include <stdio.h>

#include "base/clock.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "garden/fields.h"
#include "garden/state.h"

bool garden_read_daily(api_call *call, json_t *fields, const char *pointer, daily_puzzle *puzzle) {
    const char *field = pointer + 1;
    const char *given = json_text_or(fields, field, "today");
    size_t length = utf8_trim(&given);
    int64_t now = store_now(call->store);
    char text[TIME_TEXT_SIZE];
    clock_print(now, text);
    puzzle->date = now / DAY * DAY;
    if (!spelling_matches(given, length, "today") &&
        !clock_parse_date(given, length, &puzzle->date)) {
        return refuse_field(&call->problem, pointer,
                            "`%s` must be \"today\" or a real date since 1970, written like %.*s.",
                            field, DATE_LENGTH, text);
    }
    if (puzzle->date > daily_latest_date(now)) {
        return refuse_field(&call->problem, pointer,
                            "The garden of %.*s is not open yet: that date has not begun anywhere. "
                            "Today is %.*s in UTC.",
                            DATE_LENGTH, given, DATE_LENGTH, text);
    }
    clock_print(puzzle->date, text);
    json_object_set_new(fields, field, json_stringn(text, DATE_LENGTH));
    parlor_garden_level level = garden_level_of(fields);
    snprintf(puzzle->variant, sizeof puzzle->variant, "%s/%u", garden_rulebook_name(level.rulebook),
             level.number);
    return true;
}

api_answer garden_show_daily(api_call *call) {
    json_t *query = call->query;
    daily_puzzle puzzle;
    json_t *results = garden_read_daily(call, query, "/date", &puzzle)
                          ? daily_results(call->store, &puzzle, "strokes", &call->problem)
                          : NULL;
    if (!results) {
        return API_REFUSED;
    }
    json_t *reply = json_pack("{sO}", "date", json_object_get(query, "date"));
    json_object_update_new(reply, garden_level_to_json(garden_level_of(query)));
    json_object_update_new(reply, results);
    return api_json(reply);
}

bool garden_describe_player(api_call *call, json_t *view) {
    int64_t player = call->caller.player.number;
    store_tally tally;
    int64_t streak;
    if (store_read_tally(call->store, player, garden_game_kind.name, &tally) != STORE_OK) {
        return refuse_unavailable(&call->problem);
    }
    if (!daily_streak(call->store, player, &streak, &call->problem)) {
        return false;
    }
    json_object_set_new(view, "garden",
                        json_pack("{sI sI sI}", "played", (json_int_t)tally.played, "won",
                                  (json_int_t)tally.won, "streak", (json_int_t)streak));
    return true;
}

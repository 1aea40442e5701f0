#include "garden/routes.h"

#include <stdio.h>

#include "common/array.h"
#include "garden/daily.h"
#include "garden/fields.h"

static bool check_options(const json_t *options, problem *problem) {
    static const struct {
        const char *field;
        const char *excluded;
        const char *reason;
    } conflicts[] = {
        {"rule", "/level", "a rule of your own has no level"},
        {"rule", "/rulebook", "a rule of your own may use any words"},
        {"rule", "/daily", "the daily garden has its own rule"},
        {"daily", "/seed", "the daily garden has its own seed"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        const char *excluded = conflicts[i].excluded + 1;
        if (json_object_get(options, conflicts[i].field) && json_object_get(options, excluded)) {
            return refuse_field(problem, conflicts[i].excluded, "Give `%s` or `%s`, not both: %s.",
                                conflicts[i].field, excluded, conflicts[i].reason);
        }
    }
    return true;
}

bool garden_prepare_game(api_call *call, json_t *options, new_session *wanted) {
    if (!check_options(options, &call->problem)) {
        return false;
    }
    if (!json_object_get(options, "daily")) {
        return true;
    }
    daily_puzzle puzzle;
    if (!garden_read_daily(call, options, "/daily", &puzzle)) {
        return false;
    }
    daily_enter(&puzzle, store_now(call->store), wanted);
    const char *date = json_text_or(options, "daily", "");
    char label[64];
    parlor_garden_level level = garden_level_of(options);
    snprintf(label, sizeof label, "garden daily %s %u%s", date, level.number,
             level.rulebook == PARLOR_RULEBOOK_CLASSIC ? "" : " full");
    return host_derive_seed(call->host, label, wanted->seed, &call->problem);
}

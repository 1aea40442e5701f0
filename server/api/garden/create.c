#include "garden/create.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "common/array.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "garden/fields.h"

enum { DATE_LENGTH = sizeof "2026-01-31" - 1 };

/* Whether the text is a day of the calendar, written as clock_print() writes it. */
static bool is_date(const char *text) {
    struct tm parts = {0};
    if (!strptime(text, "%Y-%m-%d", &parts)) {
        return false;
    }
    char again[TIME_TEXT_SIZE];
    return timegm(&parts) >= 0 && strftime(again, sizeof again, "%F", &parts) == DATE_LENGTH &&
           strcmp(again, text) == 0;
}

static bool read_date(api_call *call, const json_t *options, char date[DATE_LENGTH + 1]) {
    char today[TIME_TEXT_SIZE];
    clock_print(store_now(call->store), today);
    today[DATE_LENGTH] = '\0';
    const char *given = json_text_or(options, "daily", "");
    size_t length = utf8_trim(&given);
    bool is_today = spelling_matches(given, length, "today");
    snprintf(date, DATE_LENGTH + 1, "%.*s", DATE_LENGTH, is_today ? today : given);
    if (!is_today && (length != DATE_LENGTH || !is_date(date))) {
        return refuse_field(&call->problem, "/daily",
                            "`daily` must be \"today\" or a real date since 1970, written like %s.",
                            today);
    }
    return strcmp(date, today) <= 0 ||
           refuse_field(&call->problem, "/daily",
                        "The garden of %s is not open yet: today is %s in UTC.", date, today);
}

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
    char date[DATE_LENGTH + 1];
    if (!read_date(call, options, date)) {
        return false;
    }
    json_object_set_new(options, "daily", json_string(date));
    char label[64];
    parlor_garden_level level = garden_level_of(options);
    snprintf(label, sizeof label, "garden daily %s %u%s", date, level.number,
             level.rulebook == PARLOR_RULEBOOK_CLASSIC ? "" : " full");
    return host_derive_seed(call->host, label, wanted->seed, &call->problem);
}

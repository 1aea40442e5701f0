#include "session/expiry.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "store/tables/sessions.h"
#include "store/tables/settings.h"

#define DELAY_OF_LOWERING DAY
#define LEAST_LEAP DAY
#define GRACE_AFTER_LEAP HOUR

limit keep_days = {"keep_days", 30, 0, 36500, "days a session outlives its last move; 0: for ever"};

typedef struct terms {
    int64_t days;
    int64_t earlier_days;
    int64_t lowered_from;
} terms;

static void log_lowering(store *store, terms lowered) {
    int64_t count = 0;
    store_count_untouched(store, lowered.lowered_from - lowered.days * DAY, &count);
    log_error("keep_days_lowered",
              json_pack("{sI sI so ss}", "keep_days", (json_int_t)lowered.days, "sessions",
                        (json_int_t)count, "from", json_time(lowered.lowered_from), "detail",
                        "So many sessions will expire then. To keep them, start again with a "
                        "higher --keep-days, or with 0."));
}

/* A store that has sessions but no terms is from an earlier release, and may have kept them for
 * ever. */
static bool tell_store(store *store, bool has_terms, int64_t now, terms *terms) {
    int64_t wanted = has_terms && !keep_days.is_given ? terms->days : keep_days.value;
    if (has_terms && wanted == terms->days) {
        return true;
    }
    bool is_lowered = wanted && (!terms->days || wanted < terms->days) &&
                      (has_terms || store_last_creation(store, &(int64_t){0}) != STORE_MISSING);
    if (is_lowered) {
        terms->earlier_days =
            now < terms->lowered_from && terms->days ? terms->earlier_days : terms->days;
        terms->lowered_from = now + DELAY_OF_LOWERING;
    }
    terms->days = wanted;
    bool told =
        store_write_setting(store, "keep_days",
                            json_pack("{sI sI sI}", "days", (json_int_t)terms->days, "earlier_days",
                                      (json_int_t)terms->earlier_days, "lowered_from",
                                      (json_int_t)terms->lowered_from)) == STORE_OK;
    if (told && is_lowered) {
        log_lowering(store, *terms);
    }
    return told;
}

static bool review_terms(expiry *expiry, store *store, int64_t now) {
    json_t *stored;
    if (store_read_setting(store, "keep_days", &stored) == STORE_UNAVAILABLE) {
        return false;
    }
    terms terms = {json_integer_or(stored, "days", 0), json_integer_or(stored, "earlier_days", 0),
                   json_integer_or(stored, "lowered_from", 0)};
    bool has_terms = stored != NULL;
    json_decref(stored);
    if ((!expiry->has_told_store || !has_terms) && !tell_store(store, has_terms, now, &terms)) {
        return false;
    }
    expiry->has_told_store = true;
    /* In this order no reader sees a lower value without its delay. */
    expiry->earlier_days = terms.earlier_days;
    expiry->lowered_from = terms.lowered_from;
    expiry->days = keep_days.value = terms.days;
    return true;
}

static bool review_clock(expiry *expiry, store *store, int64_t now) {
    json_t *stored;
    int64_t last_made = now;
    expiry->owes_leap |= store_take_clock_jump(store);
    if ((!expiry->has_told_store && store_last_creation(store, &last_made) == STORE_UNAVAILABLE) ||
        store_read_setting(store, "clock", &stored) == STORE_UNAVAILABLE) {
        return false;
    }
    int64_t seen = json_integer_or(stored, "seen", last_made);
    int64_t leap = json_integer_or(stored, "leap", 0);
    bool is_current = stored && llabs(now - seen) < HOUR;
    json_decref(stored);
    if (now - seen > LEAST_LEAP && !expiry->owes_leap) {
        log_error("clock_jumped",
                  json_pack("{sI}", "seconds", (json_int_t)((now - seen) / SECOND)));
        expiry->owes_leap = true;
    }
    /* At start-up, a long time with no new session looks just like a clock that is far ahead. */
    expiry->owes_leap |= now - (last_made > leap ? last_made : leap) > LEAST_LEAP;
    leap = expiry->owes_leap ? now : leap;
    if ((expiry->owes_leap || !is_current) &&
        store_write_setting(
            store, "clock",
            json_pack("{sI sI}", "seen", (json_int_t)now, "leap", (json_int_t)leap)) == STORE_OK) {
        expiry->owes_leap = false;
    }
    expiry->doubted_leap = llabs(now - leap) < GRACE_AFTER_LEAP ? leap : 0;
    return !expiry->doubted_leap;
}

bool expiry_review(expiry *expiry, store *store, int64_t now) {
    bool is_clock_trusted = review_clock(expiry, store, now);
    return review_terms(expiry, store, now) && is_clock_trusted;
}

int64_t expiry_of(const expiry *expiry, int64_t touched_at) {
    int64_t days = expiry->days;
    int64_t delayed = expiry->lowered_from;
    int64_t earlier = touched_at + expiry->earlier_days * DAY;
    if (earlier > touched_at && earlier < delayed) {
        delayed = earlier;
    }
    int64_t usual = touched_at + days * DAY;
    return !days ? 0 : usual > delayed ? usual : delayed;
}

int64_t expiry_cutoff(const expiry *expiry, int64_t now) {
    int64_t days = expiry->days;
    int64_t earlier = expiry->earlier_days;
    if (days && now < expiry->lowered_from && (!earlier || earlier > days)) {
        days = earlier;
    }
    return days ? now - days * DAY : 0;
}

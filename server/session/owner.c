/* What an owner does with sessions, other than move: deleting one, adopting one, and listing them.
 */
#include <stdlib.h>

#include "session/internal.h"

bool host_delete(host *host, session_address address, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    if (cached_refresh(host, cached, address.kind, problem) &&
        cached_authorize(host, cached, address.caller, BY_OWNER, &(int){0}, problem)) {
        if (store_delete_session(host->store, cached->id, store_now(host->store)) ==
            STORE_UNAVAILABLE) {
            (void)refuse_unavailable(problem);
        } else if (!session_is_over(&cached->session)) {
            event_note_end(host, cached, "deleted");
        }
        announce_change(host, cached->id, cached->row.parent);
        session_clear(&cached->session);
    }
    cache_release(host->cache, cached);
    return !problem->status;
}

static store_status adopt(host *host, cached_session *cached, int64_t player) {
    const session *session = &cached->session;
    bool is_over = session_is_over(session);
    json_t *view = cached_view(host, cached);
    char *summary = session_print_summary(session->kind, view);
    char *score = is_over ? print_score(view) : NULL;
    store_ending ending = {is_over ? session->status : NULL, store_now(host->store),
                           .shown_score = score, .is_counted = session->kind->is_counted};
    store_status status =
        store_adopt(host->store, &(store_adoption){cached->id, player, summary, ending});
    free(score);
    free(summary);
    json_decref(view);
    return status;
}

bool host_adopt(host *host, session_address address, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    if (cached_refresh(host, cached, address.kind, problem)) {
        store_status status = cached->session.kind->is_parent
                                  ? STORE_MISSING
                                  : adopt(host, cached, address.caller->player.number);
        if (status == STORE_CONFLICT) {
            problem_set(problem, 409, "already_owned",
                        "This session is another player's. Its token still works in it.");
        } else if (status == STORE_MISSING) {
            problem_set(problem, 404, "not_found", "There is no game with this token.");
        } else if (status == STORE_REPEATED) {
            (void)refuse_overtaken(problem);
        } else if (status != STORE_OK) {
            (void)refuse_unavailable(problem);
        }
    }
    cache_release(host->cache, cached);
    return !problem->status;
}

bool host_list(host *host, store_list *list, problem *problem) {
    if (!host_settle_overdue(host, (store_scope){.player = list->player}, problem)) {
        return false;
    }
    list->now = store_now(host->store);
    list->touched_since = expiry_cutoff(&host->expiry, list->now);
    return store_list_sessions(host->store, list) != STORE_UNAVAILABLE ||
           refuse_unavailable(problem);
}

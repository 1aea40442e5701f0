/* Which seat a caller has. */
#include <string.h>

#include "session/internal.h"

bool caller_is_player(const caller *caller, const char *purpose, problem *problem) {
    return caller->player.number ||
           refuse(problem, 401, "unauthorized",
                  "%s needs a player's key%s. Send the `key` that came from POST /v1/players, in "
                  "the header `Authorization: Bearer KEY`.",
                  purpose,
                  caller->has_bearer
                      ? ", and this is none: it may have been replaced, or have expired"
                      : "");
}

bool cached_obeys(const cached_session *cached, const caller *caller) {
    return strcmp(caller->id, cached->id) == 0 ||
           (caller->player.number && caller->player.number == cached->row.player);
}

bool cached_find_seat(host *host, const cached_session *cached, const caller *caller, int *seat,
                      problem *problem) {
    store_seat guest = {.player = caller->player.number, .seat = OWNERS_SEAT};
    memcpy(guest.id, caller->id, ID_SIZE);
    store_status status = *guest.id ? store_find_seat(host->store, cached->id, &guest) : STORE_OK;
    *seat = guest.seat;
    return status != STORE_UNAVAILABLE || refuse_unavailable(problem);
}

static bool refuse_token(const caller *caller, bool wants_guest, problem *problem) {
    return refuse(problem, 401, "unauthorized",
                  "%s Send the `token` that came %s, in the header `Authorization: Bearer TOKEN`.",
                  !caller->has_bearer ? "This request has no token."
                  : wants_guest       ? "This token is not that of the seat."
                                      : "This token is not that of the session's owner.",
                  wants_guest ? "with the seat" : "when the session was created");
}

bool cached_authorize(host *host, const cached_session *cached, const caller *caller,
                      session_mover mover, int *seat, problem *problem) {
    *seat = OWNERS_SEAT;
    if (mover == BY_OWNER) {
        return cached_obeys(cached, caller) || refuse_token(caller, false, problem);
    }
    if (mover == BY_LEAVER && cached_obeys(cached, caller)) {
        return true;
    }
    return cached_find_seat(host, cached, caller, seat, problem) &&
           (*seat != OWNERS_SEAT || mover == BY_NEWCOMER || refuse_token(caller, true, problem));
}

bool host_authorize(host *host, session_address address, session_mover mover, problem *problem) {
    cached_session *cached = cache_acquire(host->cache, address.id);
    bool allowed = cached_refresh(host, cached, address.kind, problem) &&
                   cached_authorize(host, cached, address.caller, mover, &(int){0}, problem);
    cache_release(host->cache, cached);
    return allowed;
}

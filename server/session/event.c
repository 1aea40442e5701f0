#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "session/internal.h"

char *print_score(const json_t *ending) {
    const json_t *score = json_object_get(ending, "score");
    return score ? json_print(score) : NULL;
}

static int64_t chain_after(int64_t follows, const store_event *event) {
    char numbers[sizeof "-9223372036854775808 -9223372036854775808"];
    snprintf(numbers, sizeof numbers, "%" PRId64 " %" PRId64, follows, event->made_at);
    return token_hash_number(
        (const char *[]){numbers, event->move, event->request, event->reply, NULL});
}

new_event *event_new(host *host, const cached_session *cached, const decided_move *move) {
    new_event *made = allocate(sizeof *made);
    memcpy(made->id, cached->id, ID_SIZE);
    memcpy(made->parent, cached->row.parent, ID_SIZE);
    made->move = *move;
    json_incref(move->request);
    json_incref(move->reply);
    store_event event = {
        .turn = cached->session.turn + 1,
        .made_at = move->made_at ? move->made_at : store_now(host->store),
        .move = move->name,
        .request = json_print(move->request),
        .reply = json_print(move->reply),
        .engine = session_kind_engine(cached->session.kind),
    };
    event.chain = chain_after(cached->row.chain, &event);
    made->stored = (store_new_event){made->id, event, cached->row.chain,
                                     cached->row.is_ranked ? &made->move.score : NULL};
    if (session_is_ended_by(move->reply)) {
        made->ending = (store_ending){json_text_or(move->reply, "status", ""), event.made_at,
                                      &made->move.score, print_score(move->reply),
                                      .is_counted = cached->session.kind->is_counted};
        made->stored.ending = &made->ending;
    }
    return made;
}

void event_free(new_event *event) {
    json_decref(event->move.request);
    json_decref(event->move.reply);
    free((char *)event->stored.event.request);
    free((char *)event->stored.event.reply);
    free((char *)event->ending.shown_score);
    free(event);
}

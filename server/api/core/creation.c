#include "core/creation.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LEAST_KEY_LENGTH = 16, MOST_KEY_LENGTH = 255 };

typedef struct making {
    api_call *call;
    const api_maker *maker;
    char key[MOST_KEY_LENGTH + 1];
    store_creation creation;
    char token[HEX32_SIZE];
} making;

static bool read_key(making *making, const char *header) {
    size_t length = strlen(header);
    while (length && isblank((unsigned char)header[length - 1])) {
        length--;
    }
    if (length >= 2 && header[0] == '"' && header[length - 1] == '"') {
        header++;
        length -= 2;
    }
    bool sound = length >= LEAST_KEY_LENGTH && length <= MOST_KEY_LENGTH;
    for (size_t i = 0; sound && i < length; i++) {
        sound = header[i] > ' ' && header[i] <= '~';
        making->key[i] = header[i];
    }
    return sound ||
           refuse(&making->call->problem, 400, "bad_request",
                  "An Idempotency-Key is %d to %d visible ASCII characters, with no spaces. "
                  "Draw a random one, such as a UUID, for each thing that you create.",
                  LEAST_KEY_LENGTH, MOST_KEY_LENGTH);
}

/* Comes before the handler changes the body. */
static void identify_request(making *making) {
    const api_call *call = making->call;
    const char *bearer = call->bearer && !*call->caller.id ? call->bearer : call->caller.id;
    char player[sizeof "9223372036854775807"];
    snprintf(player, sizeof player, "%" PRId64, call->caller.player.number);
    const char *session = *call->id ? call->id : NULL;
    token_hash((const char *[]){call->route->path, bearer, player, making->key, session, NULL},
               making->creation.fingerprint);

    json_t *body = json_with_integers(call->body);
    char *text = must_have(json_dumps(body, JSON_COMPACT | JSON_SORT_KEYS));
    token_hash((const char *[]){making->key, text, NULL}, making->creation.request);
    free(text);
    json_decref(body);
}

/* What an earlier request made. NULL with no problem if there was none, or its thing is gone. */
static json_t *find_earlier(making *making) {
    api_call *call = making->call;
    store_creation earlier = making->creation;
    store_status status = store_find_creation(call->store, &earlier);
    json_t *view = NULL;
    if (status == STORE_OK) {
        char id[ID_SIZE];
        token_derive(earlier.salt, making->key, making->token);
        token_id(making->token, id);
        view = making->maker->find(call, id);
    }
    if (call->problem.status == 404) {
        problem_clear(&call->problem);
        status = store_forget_creation(call->store, &earlier);
    } else if (view && strcmp(earlier.request, making->creation.request) != 0) {
        problem_set(&call->problem, 422, "idempotency_key_reused",
                    "This Idempotency-Key came before with another body. Draw a new key for a new "
                    "request.");
    } else if (view) {
        /* The first try may have timed out waiting for a replica. */
        status = store_confirm(call->store);
    }
    if (status == STORE_UNAVAILABLE) {
        (void)refuse_unavailable(&call->problem);
    }
    if (call->problem.status) {
        json_decref(view);
        return NULL;
    }
    return view;
}

static json_t *make_once(making *making) {
    api_call *call = making->call;
    identify_request(making);
    json_t *view = find_earlier(making);
    if (view || call->problem.status) {
        return view;
    }
    token_draw(making->creation.salt);
    token_derive(making->creation.salt, making->key, making->token);
    view = making->maker->make(call, making->token, &making->creation);
    if (view) {
        return view;
    }
    /* The same request may have come first on another thread or node, and so have hindered this. */
    problem refusal = call->problem;
    call->problem = (problem){0};
    view = find_earlier(making);
    if (view || call->problem.status) {
        problem_clear(&refusal);
    } else {
        call->problem = refusal;
    }
    return view;
}

api_answer api_create(api_call *call, const api_maker *maker) {
    making making = {call, maker};
    const char *header = call->idempotency_key;
    json_t *view = NULL;
    if (!header) {
        token_draw(making.token);
        view = maker->make(call, making.token, NULL);
    } else if (read_key(&making, header)) {
        view = make_once(&making);
    }
    if (!view) {
        return API_REFUSED;
    }
    json_object_set_new(view, maker->token_field, json_string(making.token));
    api_answer answer = {201, view};
    if (call->route->kind && !*call->id) {
        snprintf(answer.location, API_LOCATION_SIZE, "%s/%s", call->route->kind->path,
                 json_text_or(view, "id", ""));
        json_object_set_new(view, "owned", json_boolean(call->caller.player.number));
    }
    return answer;
}

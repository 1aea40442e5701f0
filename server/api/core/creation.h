/* Making something that has a token, in a request that may be sent twice.
 *
 * With an Idempotency-Key the token is a hash of that key and a stored salt, so a repeat can be
 * given it again although the store holds neither the key nor the token. */
#pragma once

#include "core/call.h"

typedef struct api_maker {
    const char *token_field;

    /* Makes the thing and gives its view. `creation`, if not NULL, must be stored along with it. */
    json_t *(*make)(api_call *call, const char *token, const store_creation *creation);

    /* The view of the thing whose token has this id, or a 404. */
    json_t *(*find)(api_call *call, const char *id);
} api_maker;

/* Answers 201 with the view and the token. A session's reply also has `owned` and a Location. */
api_answer api_create(api_call *call, const api_maker *maker);

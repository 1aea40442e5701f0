/* What lets a request that creates something be sent twice. The note of it goes with the thing. */
#pragma once

#include "store/store.h"

typedef struct store_creation {
    char fingerprint[HEX32_SIZE]; /* the same for a request and its repeats */
    char request[HEX32_SIZE];     /* a hash of the body */
    char salt[HEX32_SIZE];
} store_creation;

/* Fills in the rest of a creation from its fingerprint, or is STORE_MISSING. */
store_status store_find_creation(store *store, store_creation *creation);

store_status store_forget_creation(store *store, const store_creation *creation);

/* A stream's key is the BLAKE2b hash of (turn, purpose), keyed with the seed. Deals of cards are
 * promised for ever, so nothing in this file may change what a seed gives. */
#include <parlor/random.h>

#include <pthread.h>
#include <sodium.h>
#include <string.h>

#include "common/utf8.h"

enum { CHACHA_BLOCK_BYTES = 64 };

/* Only picks the fastest code for this processor: hashes and streams are right even if it fails. */
static void start_sodium(void) {
    int outcome = sodium_init();
    (void)outcome;
}

static void need_sodium(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_sodium);
}

parlor_seed parlor_seed_from_text(const char *text) {
    need_sodium();
    size_t length = utf8_trim(&text);
    parlor_seed seed;
    if (length != 2 * sizeof seed.bytes ||
        sodium_hex2bin(seed.bytes, sizeof seed.bytes, text, length, NULL, NULL, NULL) != 0) {
        crypto_generichash(seed.bytes, sizeof seed.bytes, (const uint8_t *)text, length, NULL, 0);
    }
    return seed;
}

void parlor_seed_to_text(const parlor_seed *seed, char text[PARLOR_SEED_TEXT_SIZE]) {
    sodium_bin2hex(text, PARLOR_SEED_TEXT_SIZE, seed->bytes, sizeof seed->bytes);
}

void parlor_random_init(parlor_random *random, const parlor_seed *seed, const char *purpose,
                        uint64_t turn) {
    need_sodium();
    uint8_t turn_bytes[sizeof turn];
    for (size_t i = 0; i < sizeof turn; i++) {
        turn_bytes[i] = (uint8_t)(turn >> 8 * i);
    }
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, seed->bytes, sizeof seed->bytes, sizeof random->key);
    crypto_generichash_update(&hash, turn_bytes, sizeof turn_bytes);
    crypto_generichash_update(&hash, (const uint8_t *)purpose, strlen(purpose));
    crypto_generichash_final(&hash, random->key, sizeof random->key);
    random->next_block = 0;
    random->used = sizeof random->blocks;
}

static void refill(parlor_random *random) {
    static const uint8_t nonce[crypto_stream_chacha20_NONCEBYTES];
    static const uint8_t zeros[sizeof random->blocks];
    crypto_stream_chacha20_xor_ic(random->blocks, zeros, sizeof zeros, nonce, random->next_block,
                                  random->key);
    random->next_block += sizeof random->blocks / CHACHA_BLOCK_BYTES;
    random->used = 0;
}

void parlor_random_bytes(parlor_random *random, void *bytes, size_t count) {
    for (uint8_t *out = bytes; count > 0;) {
        if (random->used == sizeof random->blocks) {
            refill(random);
        }
        size_t left = sizeof random->blocks - random->used;
        size_t taken = count < left ? count : left;
        memcpy(out, random->blocks + random->used, taken);
        random->used += taken;
        out += taken;
        count -= taken;
    }
}

uint32_t parlor_random_u32(parlor_random *random) {
    uint8_t spare[4] = {0};
    const uint8_t *bytes = random->blocks + random->used;
    if (random->used + sizeof spare <= sizeof random->blocks) {
        random->used += sizeof spare;
    } else {
        parlor_random_bytes(random, spare, sizeof spare);
        bytes = spare;
    }
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

uint64_t parlor_random_u64(parlor_random *random) {
    uint64_t low = parlor_random_u32(random);
    return (uint64_t)parlor_random_u32(random) << 32 | low;
}

/* Lemire's method: multiply, and reject the few products that would favour some values. */
uint32_t parlor_random_below(parlor_random *random, uint32_t bound) {
    uint64_t product = (uint64_t)parlor_random_u32(random) * bound;
    if ((uint32_t)product < bound) {
        uint32_t rejected = -bound % bound;
        while ((uint32_t)product < rejected) {
            product = (uint64_t)parlor_random_u32(random) * bound;
        }
    }
    return (uint32_t)(product >> 32);
}

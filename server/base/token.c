#include "base/token.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { TOKEN_BYTES = HEX32_SIZE / 2, ID_BYTES = ID_SIZE / 2 };

void token_draw(char token[HEX32_SIZE]) {
    unsigned char bytes[TOKEN_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(token, HEX32_SIZE, bytes, sizeof bytes);
}

bool token_id(const char *token, char id[ID_SIZE]) {
    unsigned char bytes[TOKEN_BYTES];
    unsigned char hash[ID_BYTES];
    if (!token || strlen(token) != 2 * sizeof bytes ||
        sodium_hex2bin(bytes, sizeof bytes, token, 2 * sizeof bytes, NULL, NULL, NULL) != 0) {
        return false;
    }
    crypto_generichash(hash, sizeof hash, bytes, sizeof bytes, NULL, 0);
    sodium_bin2hex(id, ID_SIZE, hash, sizeof hash);
    return true;
}

/* An id is no secret, so it need not be read in libsodium's constant time. */
bool token_read_id(const char *text, size_t length, char id[ID_SIZE]) {
    if (length != ID_SIZE - 1 || strspn(text, "0123456789abcdefABCDEF") < length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        id[i] = (char)tolower((unsigned char)text[i]);
    }
    id[length] = '\0';
    return true;
}

void token_commitment(const char *seed, const char *secret, char commitment[HEX32_SIZE]) {
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const unsigned char *)seed, strlen(seed));
    crypto_hash_sha256_update(&state, (const unsigned char *)":", 1);
    crypto_hash_sha256_update(&state, (const unsigned char *)secret, strlen(secret));
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(commitment, HEX32_SIZE, hash, sizeof hash);
}

void token_derive(const char *key, const char *label, char derived[HEX32_SIZE]) {
    unsigned char hash[TOKEN_BYTES];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)label, strlen(label),
                       (const unsigned char *)key, strnlen(key, crypto_generichash_KEYBYTES_MAX));
    sodium_bin2hex(derived, HEX32_SIZE, hash, sizeof hash);
}

static void hash_texts(const char *const *texts, unsigned char hash[TOKEN_BYTES]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, TOKEN_BYTES);
    for (; *texts; texts++) {
        crypto_generichash_update(&state, (const unsigned char *)*texts, strlen(*texts) + 1);
    }
    crypto_generichash_final(&state, hash, TOKEN_BYTES);
}

void token_hash(const char *const *texts, char hash[HEX32_SIZE]) {
    unsigned char bytes[TOKEN_BYTES];
    hash_texts(texts, bytes);
    sodium_bin2hex(hash, HEX32_SIZE, bytes, sizeof bytes);
}

int64_t token_hash_number(const char *const *texts) {
    unsigned char bytes[TOKEN_BYTES];
    hash_texts(texts, bytes);
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++) {
        number = number << 8 | bytes[i];
    }
    return (int64_t)(number >> 1);
}

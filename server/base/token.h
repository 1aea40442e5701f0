/* Tokens, keys and commitments. A session's id is the hash of its token, so nothing that is stored
 * or logged lets anyone move. A player's key is a token too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An id is 16 bytes in hex. A token, a seed or a commitment is 32. */
enum { ID_SIZE = 33, HEX32_SIZE = 65 };

/* 32 bytes from the system's generator. */
void token_draw(char token[HEX32_SIZE]);

/* The 16-byte BLAKE2b hash of a token's bytes. False if `token` is NULL or not 64 hex digits. */
bool token_id(const char *token, char id[ID_SIZE]);

/* Copies 32 hex digits in lower case. False if the text is anything else. */
bool token_read_id(const char *text, size_t length, char id[ID_SIZE]);

/* The SHA-256 of "SEED:SECRET". */
void token_commitment(const char *seed, const char *secret, char commitment[HEX32_SIZE]);

/* A hash of `label` that only those who know `key` can work out. */
void token_derive(const char *key, const char *label, char derived[HEX32_SIZE]);

/* A hash of several texts in turn. The list ends with NULL. */
void token_hash(const char *const *texts, char hash[HEX32_SIZE]);

/* The same in 63 bits, for a column of integers. */
int64_t token_hash_number(const char *const *texts);

/* Seeds, and the random streams drawn from them.
 *
 * libparlor has no randomness of its own: every choice comes from a seed that the caller supplies,
 * and is the same on every machine for as long as its game's version is. */
#ifndef PARLOR_RANDOM_H
#define PARLOR_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PARLOR_SEED_BYTES = 32, PARLOR_SEED_TEXT_SIZE = 2 * PARLOR_SEED_BYTES + 1 };

typedef struct parlor_seed {
    uint8_t bytes[PARLOR_SEED_BYTES];
} parlor_seed;

/* Takes 64 hex digits as they are, and hashes any other text. White space around it is ignored. */
parlor_seed parlor_seed_from_text(const char *text);

/* Writes the 64 digits in lower case. */
void parlor_seed_to_text(const parlor_seed *seed, char text[PARLOR_SEED_TEXT_SIZE]);

/* A ChaCha20 stream. Its fields are private; it owns nothing, and a copy replays the same draws. */
typedef struct parlor_random {
    uint8_t key[32];
    uint64_t next_block;
    size_t used;
    uint8_t blocks[256];
} parlor_random;

/* Streams that differ in seed, purpose or turn are independent. */
void parlor_random_init(parlor_random *random, const parlor_seed *seed, const char *purpose,
                        uint64_t turn);

void parlor_random_bytes(parlor_random *random, void *bytes, size_t count);
uint32_t parlor_random_u32(parlor_random *random);
uint64_t parlor_random_u64(parlor_random *random);

/* A draw without bias from 0 to `bound` - 1; 0 if `bound` is 0. */
uint32_t parlor_random_below(parlor_random *random, uint32_t bound);

/* Each names all that one game's seeded results depend on: a number, and for the garden the SAT
 * solver too. The texts are static. */
const char *parlor_garden_version(void);
const char *parlor_cards_version(void);
const char *parlor_dice_version(void);

/* All three in one text. */
const char *parlor_engine_version(void);

#ifdef __cplusplus
}
#endif
#endif

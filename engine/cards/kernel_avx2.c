/* The kernel for x86 processors with AVX2: 32 hands at a time, a byte to each. */
#include "cards/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline

/* A shuffle looks up within each half of a register, so its entries stand in both. */
#define IN_BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

typedef struct vector_probe {
    __m256i held;    /* by rank */
    __m256i outside; /* by rank: PLACE_LOWER, PLACE_HIGHER or 0 */
    __m256i suit_counts[SUITS];
} vector_probe;

/* A feedback_code does not fit a byte, but its quotient and remainder by PLACE_SUITS do. */
typedef struct vector_codes {
    __m256i quotient;
    __m256i remainder;
} vector_codes;

AVX2_INLINE __m256i each(int byte) {
    return _mm256_set1_epi8((char)byte);
}

AVX2_INLINE __m256i low_nibbles(__m256i bytes) {
    return _mm256_and_si256(bytes, each(0x0F));
}

AVX2_INLINE __m256i high_nibbles(__m256i bytes) {
    return low_nibbles(_mm256_srli_epi16(bytes, 4));
}

AVX2_INLINE __m256i add_look_up(__m256i sums, __m256i entries, __m256i indexes) {
    return _mm256_add_epi8(sums, _mm256_shuffle_epi8(entries, indexes));
}

AVX2_INLINE vector_probe spread(const probe *guess) {
    __m256i ranks = IN_BOTH_HALVES(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m256i lower = _mm256_cmpgt_epi8(each(guess->lowest), ranks);
    __m256i higher = _mm256_cmpgt_epi8(ranks, each(guess->highest));
    const uint8_t *counts = guess->suit_counts;
    return (vector_probe){
        .held = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)guess->held)),
        .outside = _mm256_or_si256(_mm256_and_si256(lower, each(PLACE_LOWER)),
                                   _mm256_and_si256(higher, each(PLACE_HIGHER))),
        .suit_counts = {each(counts[0]), each(counts[1]), each(counts[2]), each(counts[3])},
    };
}

/* `counts` holds an answer's cards of two suits, a nibble each. */
AVX2_INLINE __m256i suits_in_common(__m256i counts, const __m256i guessed[2]) {
    return _mm256_add_epi8(_mm256_min_epu8(low_nibbles(counts), guessed[0]),
                           _mm256_min_epu8(high_nibbles(counts), guessed[1]));
}

AVX2_INLINE vector_codes encode_batch(const vector_probe *guess, const hand_columns *answers,
                                      size_t first) {
    /* By a card's high nibble: the two bits of `held` that concern it, and what it adds to the
     * counts of its suit. */
    const __m256i concerns =
        IN_BOTH_HALVES(0x11, 0x12, 0x14, 0x18, 0x21, 0x22, 0x24, 0x28, 0x41, 0x42, 0x44, 0x48,
                       (char)0x81, (char)0x82, (char)0x84, (char)0x88);
    const __m256i club_or_diamond = _mm256_set1_epi32(0x00001001);
    const __m256i heart_or_spade = _mm256_set1_epi32(0x10010000);
    /* By a nibble of `held` with one bit left in it, or none. */
    const __m256i one_card = _mm256_slli_si256(each(PLACE_CARDS / PLACE_SUITS), 1);
    const __m256i one_rank = _mm256_slli_si256(each(PLACE_RANKS), 1);

    vector_codes codes = {each(0), each(0)};
    __m256i clubs_and_diamonds = each(0);
    __m256i hearts_and_spades = each(0);
    for (int column = 0; column < answers->size; column++) {
        __m256i cards = _mm256_loadu_si256((const __m256i *)(answers->cards[column] + first));
        __m256i ranks = low_nibbles(cards);
        __m256i kinds = high_nibbles(cards);
        __m256i hits = _mm256_and_si256(_mm256_shuffle_epi8(guess->held, ranks),
                                        _mm256_shuffle_epi8(concerns, kinds));
        codes.quotient = add_look_up(codes.quotient, one_card, low_nibbles(hits));
        codes.remainder = add_look_up(codes.remainder, one_rank, high_nibbles(hits));
        codes.remainder = add_look_up(codes.remainder, guess->outside, ranks);
        clubs_and_diamonds = add_look_up(clubs_and_diamonds, club_or_diamond, kinds);
        hearts_and_spades = add_look_up(hearts_and_spades, heart_or_spade, kinds);
    }
    __m256i suits = _mm256_add_epi8(suits_in_common(clubs_and_diamonds, guess->suit_counts),
                                    suits_in_common(hearts_and_spades, guess->suit_counts + 2));
    codes.quotient = _mm256_add_epi8(codes.quotient, suits);
    return codes;
}

AVX2_INLINE void store_half(feedback_code *codes, __m128i quotient, __m128i remainder) {
    __m256i high =
        _mm256_mullo_epi16(_mm256_cvtepu8_epi16(quotient), _mm256_set1_epi16(PLACE_SUITS));
    _mm256_storeu_si256((__m256i *)codes, _mm256_add_epi16(high, _mm256_cvtepu8_epi16(remainder)));
}

AVX2 static void encode(const probe *guess, const hand_columns *answers, feedback_code *codes) {
    vector_probe vectors = spread(guess);
    for (size_t first = 0; first < answers->count; first += KERNEL_LANES) {
        vector_codes batch = encode_batch(&vectors, answers, first);
        store_half(codes + first, _mm256_castsi256_si128(batch.quotient),
                   _mm256_castsi256_si128(batch.remainder));
        store_half(codes + first + KERNEL_LANES / 2, _mm256_extracti128_si256(batch.quotient, 1),
                   _mm256_extracti128_si256(batch.remainder, 1));
    }
}

AVX2 static void filter(const probe *guess, const hand_columns *answers, feedback_code wanted,
                        uint32_t *fitting) {
    vector_probe vectors = spread(guess);
    for (size_t first = 0; first < answers->count; first += KERNEL_LANES, fitting++) {
        if (*fitting) {
            vector_codes batch = encode_batch(&vectors, answers, first);
            __m256i equal =
                _mm256_and_si256(_mm256_cmpeq_epi8(batch.quotient, each(wanted / PLACE_SUITS)),
                                 _mm256_cmpeq_epi8(batch.remainder, each(wanted % PLACE_SUITS)));
            *fitting &= (uint32_t)_mm256_movemask_epi8(equal);
        }
    }
}

const card_kernel *vector_card_kernel(void) {
    static const card_kernel avx2 = {"AVX2", encode, filter};
    return __builtin_cpu_supports("avx2") ? &avx2 : NULL;
}
#else
const card_kernel *vector_card_kernel(void) {
    return NULL;
}
#endif

/* Card guessing: hands, feedback, and the house's strategies.
 *
 * The answer is a hand of 1 to 5 cards, and a guess is a hand of as many. Nothing here keeps state
 * between calls, and any thread may call anything. */
#ifndef PARLOR_CARDS_H
#define PARLOR_CARDS_H

#include <parlor/error.h>
#include <parlor/random.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PARLOR_HAND_MAX_CARDS = 5,
    PARLOR_HAND_TEXT_SIZE = 3 * PARLOR_HAND_MAX_CARDS,
    PARLOR_CARDS_MAX_GUESSES = 20, /* in a game, and so in a history */
};

/* Bit 13 * suit + rank is set for each card. That is deck order: clubs, diamonds, hearts, spades,
 * each from two to ace. */
typedef struct parlor_hand {
    uint64_t cards;
} parlor_hand;

/* Reads cards split by spaces or commas, such as "4C TS" or "10♠, 4c". There must be `size` of
 * them, or any number from 1 to 5 if `size` is 0. Fails with PARLOR_BAD_HAND. */
parlor_status parlor_hand_parse(const char *text, int size, parlor_hand *hand, parlor_error *error);

/* Writes "4C TS": in deck order, two letters a card, with one space between cards. */
void parlor_hand_print(parlor_hand hand, char text[PARLOR_HAND_TEXT_SIZE]);

int parlor_hand_size(parlor_hand hand);

/* Draws a hand of `size` cards, each hand as likely as any other; the empty hand if `size` is not
 * from 1 to 5. A stream gives the same hands in every release. */
parlor_hand parlor_hand_deal(int size, parlor_random *random);

typedef struct parlor_feedback {
    int correct_cards; /* cards in both hands; the guess is right if that is all of them */
    int lower_ranks;   /* cards of the answer below the guess's lowest rank */
    int correct_ranks; /* ranks in common, using each card once */
    int higher_ranks;  /* cards of the answer above the guess's highest rank */
    int correct_suits; /* suits in common, using each card once */
} parlor_feedback;

parlor_feedback parlor_cards_feedback(parlor_hand answer, parlor_hand guess);

/* One step of a history. */
typedef struct parlor_clue {
    parlor_hand guess;
    parlor_feedback feedback;
} parlor_clue;

/* Counts the hands of `size` cards that fit every clue, which may be none. Unless `hands` is NULL
 * it gets them, in lexicographic deck order, for the caller to free(). */
parlor_status parlor_cards_candidates(int size, const parlor_clue *history, size_t length,
                                      parlor_hand **hands, size_t *count, parlor_error *error);

/* Both are deterministic, and see nothing but the history. */
typedef enum parlor_strategy {
    PARLOR_STRATEGY_BEST,    /* the fewest guesses found so far; a new engine version may differ */
    PARLOR_STRATEGY_CLASSIC, /* Austen McClernon's heuristic, guess for guess */
} parlor_strategy;

enum { PARLOR_STRATEGY_COUNT = 2 };

/* Reads "best" or "classic", in any letter case. Fails with PARLOR_BAD_ARGUMENT. */
parlor_status parlor_strategy_parse(const char *text, parlor_strategy *strategy,
                                    parlor_error *error);

/* The text is static. */
const char *parlor_strategy_name(parlor_strategy strategy);

typedef struct parlor_advice {
    parlor_hand guess;
    size_t candidates; /* how many answers fit the history */
} parlor_advice;

/* What the house would guess next, whoever made the guesses so far. Time and memory are bounded
 * for any history. Fails with PARLOR_IMPOSSIBLE_FEEDBACK if no answer fits. */
parlor_status parlor_cards_advise(int size, parlor_strategy strategy, const parlor_clue *history,
                                  size_t length, parlor_advice *advice, parlor_error *error);

typedef struct parlor_solution {
    size_t length;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES]; /* the last guess is the answer */
    size_t candidates[PARLOR_CARDS_MAX_GUESSES];   /* how many answers fit after each clue */
} parlor_solution;

/* Plays the house's whole game against one answer. */
parlor_status parlor_cards_solve(parlor_hand answer, parlor_strategy strategy,
                                 parlor_solution *solution, parlor_error *error);

/* Is lent the guesses of one game, the last being the answer. Returns whether to go on. */
typedef bool parlor_cards_visitor(const parlor_hand *guesses, size_t count, void *context);

/* Plays the house's game against every answer, deciding each position once. Takes seconds, and
 * some 60 MB, for five cards. Fails with PARLOR_CANCELLED if the visitor stops it. */
parlor_status parlor_cards_play_all(int size, parlor_strategy strategy, parlor_cards_visitor *visit,
                                    void *context, parlor_error *error);

typedef struct parlor_cards_totals {
    uint32_t answers;
    uint32_t guesses; /* summed over the answers */
    uint32_t worst;   /* the guesses in the longest game */
} parlor_cards_totals;

/* What parlor_cards_play_all() would add up to, at once; zeros for a size or strategy that does not
 * exist. */
parlor_cards_totals parlor_cards_house_totals(int size, parlor_strategy strategy);

#ifdef __cplusplus
}
#endif
#endif

/* Card guessing: hands, prices, feedback, the game, the house's strategies, and scoring one's own.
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
    PARLOR_DECK_CARDS = 52,
    PARLOR_HAND_MAX_CARDS = 5,
    PARLOR_HAND_TEXT_SIZE = 3 * PARLOR_HAND_MAX_CARDS,
    PARLOR_CARDS_MAX_GUESSES = 20, /* in a game, and so in a history */
    PARLOR_HISTORY_TEXT_SIZE = PARLOR_CARDS_MAX_GUESSES * (PARLOR_HAND_TEXT_SIZE + 13),
};

/* Bit 13 * suit + rank is set for each card. That is deck order: clubs, diamonds, hearts, spades,
 * each from two to ace. */
typedef struct parlor_hand {
    uint64_t cards;
} parlor_hand;

/* Reads cards split by spaces or commas, such as "4C TS", "10♠, 4c" or "[4C,TS]". There must be
 * `size` of them, or any number from 1 to 5 if `size` is 0. Fails with PARLOR_BAD_HAND. */
parlor_status parlor_hand_parse(const char *text, int size, parlor_hand *hand, parlor_error *error);

/* Writes "4C TS": in deck order, two letters a card, with one space between cards. */
void parlor_hand_print(parlor_hand hand, char text[PARLOR_HAND_TEXT_SIZE]);

int parlor_hand_size(parlor_hand hand);

/* Draws a hand of `size` cards, each hand as likely as any other; the empty hand if `size` is not
 * from 1 to 5. A stream gives the same hands in every release. */
parlor_hand parlor_hand_deal(int size, parlor_random *random);

/* On a priced deck a guess costs the sum of its cards' prices, and the aim is to pay little. */
enum { PARLOR_MAX_PRICE = 9, PARLOR_PRICED_MIN_CARDS = 2, PARLOR_PRICED_MAX_CARDS = 3 };

typedef struct parlor_prices {
    uint8_t of_card[PARLOR_DECK_CARDS]; /* in deck order, each from 1 to 9 */
} parlor_prices;

/* Each price is as likely as any other. A stream gives the same prices in every release. */
parlor_prices parlor_prices_draw(parlor_random *random);

/* Fails with PARLOR_BAD_ARGUMENT unless each price is from 1 to 9, and `size` is 2 or 3. */
parlor_status parlor_prices_check(const parlor_prices *prices, int size, parlor_error *error);

int parlor_hand_price(parlor_hand hand, const parlor_prices *prices);

typedef struct parlor_feedback {
    int correct_cards; /* cards in both hands; the guess is right if that is all of them */
    int lower_ranks;   /* cards of the answer below the guess's lowest rank */
    int correct_ranks; /* ranks in common, using each card once */
    int higher_ranks;  /* cards of the answer above the guess's highest rank */
    int correct_suits; /* suits in common, using each card once */
} parlor_feedback;

parlor_feedback parlor_cards_feedback(parlor_hand answer, parlor_hand guess);

/* Reads the five numbers in that order, such as "(1,0,1,1,2)" or "1 0 1 1 2". Each must be from 0
 * to `size`. Fails with PARLOR_IMPOSSIBLE_FEEDBACK. */
parlor_status parlor_feedback_parse(const char *text, int size, parlor_feedback *feedback,
                                    parlor_error *error);

bool parlor_feedback_equal(parlor_feedback first, parlor_feedback second);

/* One step of a history. */
typedef struct parlor_clue {
    parlor_hand guess;
    parlor_feedback feedback;
} parlor_clue;

/* Writes "5C JD (0,1,0,0,1), 2C 7H (1,0,1,0,2)", as far as there is room. */
void parlor_history_print(const parlor_clue *history, size_t length,
                          char text[PARLOR_HISTORY_TEXT_SIZE]);

/* A game against a known answer. Start from one with only `answer` set. A guess is decided on a
 * const game and then applied, so that it can be stored in between. */
typedef struct parlor_card_game {
    parlor_hand answer;
    size_t length;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
} parlor_card_game;

typedef enum parlor_card_game_status {
    PARLOR_CARD_GAME_ACTIVE,
    PARLOR_CARD_GAME_WON,  /* by naming the answer */
    PARLOR_CARD_GAME_LOST, /* at the twentieth wrong guess */
} parlor_card_game_status;

typedef struct parlor_card_progress {
    parlor_card_game_status status;
    int guesses_left;
} parlor_card_progress;

/* Gives the guess its feedback. Both fail with PARLOR_GAME_OVER or PARLOR_BAD_HAND, and a failure
 * changes nothing. */
parlor_status parlor_card_game_guess(const parlor_card_game *game, parlor_hand guess,
                                     parlor_clue *clue, parlor_error *error);
parlor_status parlor_card_game_apply(parlor_card_game *game, parlor_clue clue, parlor_error *error);

parlor_card_progress parlor_card_game_progress(const parlor_card_game *game);

/* Counts the hands of `size` cards that fit every clue, which may be none. Unless `hands` is NULL
 * it gets them, in lexicographic deck order, for the caller to free(). */
parlor_status parlor_cards_candidates(int size, const parlor_clue *history, size_t length,
                                      parlor_hand **hands, size_t *count, parlor_error *error);

/* How the house plays. Each method is deterministic, and never sees the answer. */
typedef enum parlor_method {
    PARLOR_METHOD_BEST,    /* the fewest guesses found so far; a new engine version may differ */
    PARLOR_METHOD_CLASSIC, /* Austen McClernon's heuristic, guess for guess */
    PARLOR_METHOD_THRIFTY, /* the most information for the price, looking one guess ahead */
} parlor_method;

enum { PARLOR_METHOD_COUNT = 3 };

/* Whatever takes a strategy fails with PARLOR_BAD_ARGUMENT if it is `thrifty` with no prices, or
 * has prices that parlor_prices_check() refuses. */
typedef struct parlor_strategy {
    parlor_method method;
    const parlor_prices *prices; /* lent, or NULL; only `thrifty` heeds them */
} parlor_strategy;

static const parlor_strategy PARLOR_STRATEGY_BEST = {PARLOR_METHOD_BEST, 0};
static const parlor_strategy PARLOR_STRATEGY_CLASSIC = {PARLOR_METHOD_CLASSIC, 0};

/* Reads "best", "classic" or "thrifty", in any letter case, as a strategy with no prices yet. Fails
 * with PARLOR_BAD_ARGUMENT. */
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
 * some 30 MB, for five cards. Fails with PARLOR_CANCELLED if the visitor stops it. */
parlor_status parlor_cards_play_all(int size, parlor_strategy strategy, parlor_cards_visitor *visit,
                                    void *context, parlor_error *error);

typedef struct parlor_cards_totals {
    uint32_t answers;
    uint32_t guesses; /* summed over the answers */
    uint32_t worst;   /* the guesses in the longest game */
} parlor_cards_totals;

/* What parlor_cards_play_all() would add up to, at once. Zeros for a size or method that does not
 * exist, and for `thrifty`, which has other totals for each deck. */
parlor_cards_totals parlor_cards_house_totals(int size, parlor_strategy strategy);

/* Whether it is proved that no strategy takes fewer guesses in all. */
bool parlor_cards_house_is_optimal(int size, parlor_strategy strategy);

/* Whole strategies
 *
 * A position is a history, with the hands that still fit it. A strategy's tree is a text with one
 * guess on a line for each position that has two or more such hands, depth first: a position's
 * guess, and then the positions that follow it, in rising order of their feedback as a list of
 * five numbers. Scoring plays every answer, which takes under 30 MB and, for five cards, about a
 * second whatever the strategy. */

typedef struct parlor_cards_position {
    int size; /* of a hand */
    const parlor_clue *history;
    size_t length;
    const parlor_hand *candidates; /* the hands that fit, in no useful order */
    size_t candidate_count;
    size_t answers_played; /* how many games had ended when this position came up */
} parlor_cards_position;

/* A strategy. It is lent each position of its tree in turn. A status other than PARLOR_OK ends the
 * scoring with that status. */
typedef parlor_status parlor_cards_chooser(const parlor_cards_position *position, void *context,
                                           parlor_hand *guess, parlor_error *error);

enum { PARLOR_SHA256_TEXT_SIZE = 65 };

typedef struct parlor_cards_score {
    parlor_cards_totals totals;
    uint32_t games[PARLOR_CARDS_MAX_GUESSES + 1]; /* by the guesses that they took */
    uint32_t plays[PARLOR_DECK_CARDS];            /* by card: the guesses, in all games, with it */
    /* In hexadecimal, of the tree with each hand printed and a line feed added. */
    char sha256[PARLOR_SHA256_TEXT_SIZE];
} parlor_cards_score;

/* What all the guesses of all the games cost, the winning ones too. */
uint64_t parlor_cards_cost(const parlor_cards_score *score, const parlor_prices *prices);

/* Fails with PARLOR_BAD_STRATEGY if a guess is not a hand of `size` cards, or if a twentieth guess
 * leaves a game unfinished. The fault is then in the last position that was asked about. */
parlor_status parlor_cards_score_chooser(int size, parlor_cards_chooser *choose, void *context,
                                         parlor_cards_score *score, parlor_error *error);

/* Where a tree went wrong. */
typedef struct parlor_tree_place {
    size_t line;       /* from 1; 0 if there are too few */
    bool has_position; /* false for a line too many */
    size_t length;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
} parlor_tree_place;

/* Scores a tree of `length` bytes. Lines end in LF, CRLF or CR, and those that are blank or start
 * with # are passed over. With PARLOR_BAD_STRATEGY it fills in `place`, unless that is NULL. */
parlor_status parlor_cards_score_tree(int size, const char *tree, size_t length,
                                      parlor_cards_score *score, parlor_tree_place *place,
                                      parlor_error *error);

/* Is lent one line of a tree, with its line feed. Returns whether to go on. */
typedef bool parlor_tree_writer(const char *line, void *context);

/* Writes the house's tree. Fails with PARLOR_CANCELLED if the writer stops it. */
parlor_status parlor_cards_house_tree(int size, parlor_strategy strategy, parlor_tree_writer *write,
                                      void *context, parlor_error *error);

/* Scores the house's tree, by playing it. That takes `thrifty` up to some seconds for three cards.
 */
parlor_status parlor_cards_score_house(int size, parlor_strategy strategy,
                                       parlor_cards_score *score, parlor_error *error);

/* Whether this is the hash of the tree of `best` or of `classic`, for any size. Answers at once. */
bool parlor_cards_is_house_tree(const char *sha256);

#ifdef __cplusplus
}
#endif
#endif

/* Karensansui: gardens, the rules about them, and the game in which a Student finds the Master's.
 *
 * Any thread may call anything, and threads may share what they only read. A garden that follows a
 * rule is flagged white; one that does not, black. */
#ifndef PARLOR_GARDEN_H
#define PARLOR_GARDEN_H

#include <parlor/error.h>
#include <parlor/random.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Gardens */

enum {
    PARLOR_GARDEN_SIDE = 4,
    PARLOR_GARDEN_SQUARES = 16,
    PARLOR_SQUARE_KINDS = 20,
    PARLOR_GARDEN_TEXT_SIZE = 17 * 26 + 1,
};

/* A kind of square, below PARLOR_SQUARE_KINDS: 0 is Empty, 1 is Water, the rest are features. */
typedef uint8_t parlor_square;

/* Row by row from the top left. All zeros is the empty garden. */
typedef struct parlor_garden {
    parlor_square squares[PARLOR_GARDEN_SQUARES];
} parlor_garden;

/* Reads a square's words, in any order and case. No words at all is Empty. */
parlor_status parlor_square_parse(const char *text, parlor_square *square, parlor_error *error);

/* "empty", "water", or such as "large white buddha". The text is static. */
const char *parlor_square_name(parlor_square square);

/* Reads and writes a garden's drawing: 17 lines of 25 characters. */
parlor_status parlor_garden_parse(const char *drawing, parlor_garden *garden, parlor_error *error);
void parlor_garden_print(const parlor_garden *garden, char drawing[PARLOR_GARDEN_TEXT_SIZE]);

/* Rules */

enum {
    PARLOR_RULE_MAX_ATOMS = 32,
    PARLOR_RULE_MAX_DEPTH = 64,
    PARLOR_RULE_MAX_READINGS = 8,
    PARLOR_RULE_LEVELS = 5,
};

typedef struct parlor_rule parlor_rule;

/* Reads a rule in canonical form or in English. It is PARLOR_BAD_RULE unless the text has exactly
 * one meaning. The caller frees the rule, here and below, with parlor_rule_free(), which accepts
 * NULL. */
parlor_status parlor_rule_parse(const char *text, parlor_rule **rule, parlor_error *error);
void parlor_rule_free(parlor_rule *rule);

/* The same, but it refuses English. Canonical form is read in microseconds, while English mostly
 * takes a tenth of a millisecond, and at worst some tens. */
parlor_status parlor_rule_parse_canonical(const char *text, parlor_rule **rule,
                                          parlor_error *error);

/* The rules that a text may mean, the likeliest first, to offer when it has been refused. No two
 * are the same in meaning, and there may be none. The caller frees each. Only memory can fail. */
parlor_status parlor_rule_readings(const char *text,
                                   parlor_rule *readings[PARLOR_RULE_MAX_READINGS], size_t *count,
                                   parlor_error *error);

/* The canonical form, and a sentence in English. The caller frees them; NULL is no memory. */
char *parlor_rule_print(const parlor_rule *rule);
char *parlor_rule_explain(const parlor_rule *rule);

/* Whether the garden follows the rule. */
bool parlor_rule_judge(const parlor_rule *rule, const parlor_garden *garden);

typedef enum parlor_rule_type {
    PARLOR_RULE_COUNT,
    PARLOR_RULE_RELATION,
    PARLOR_RULE_OPERATOR,
    PARLOR_RULE_PARITY,     /* "odd" or "even" */
    PARLOR_RULE_COMPARISON, /* "more" or "asmany" */
    PARLOR_RULE_EVERY,      /* a relation, or "is" */
} parlor_rule_type;

/* What a condition speaks of, such as `Large Stone in Corner`. Only the right side of
 * `every Stone is in Corner` has a place and no words. */
typedef struct parlor_rule_thing {
    unsigned word_count;
    const char *words[3];
    const char *place; /* NULL for anywhere */
} parlor_rule_thing;

/* A node of a rule's tree. Its words are canonical and static. A side that it lacks is all zeros.
 */
typedef struct parlor_rule_node {
    parlor_rule_type type;
    unsigned negations;      /* how many times `not` stands before it */
    const char *keyword;     /* such as "atleast", "leftof" or "xor" */
    unsigned number;         /* what a count compares with; how many operands an operator has */
    parlor_rule_thing left;  /* what is counted, or the left side */
    parlor_rule_thing right; /* of a comparison or a relation */
} parlor_rule_node;

/* The nodes in prefix order: the root is 0, and an operator's operands follow it. A run of one
 * operator is one node. Returns false if `index` is past the last. */
bool parlor_rule_node_at(const parlor_rule *rule, size_t index, parlor_rule_node *node);

/* Searching all 20^16 gardens
 *
 * `conflicts` bounds the SAT solver's work, and running out is PARLOR_UNDECIDED. It decides only
 * whether there is an answer: every budget that is enough gives the same one. So a caller with
 * others waiting can try PARLOR_QUICK_CONFLICTS, which lasts a millisecond or two, and repeat an
 * undecided call elsewhere with more, on a copy of the same random stream. */

enum { PARLOR_DEFAULT_CONFLICTS = 200000, PARLOR_QUICK_CONFLICTS = 80 };

typedef struct parlor_comparison {
    bool equivalent;
    parlor_garden counterexample; /* unless they are equivalent, it follows exactly one of them */
} parlor_comparison;

/* The counterexample is random and pretty; or, if `random` is NULL, the first that was found. */
parlor_status parlor_rule_compare(const parlor_rule *a, const parlor_rule *b, uint32_t conflicts,
                                  parlor_random *random, parlor_comparison *comparison,
                                  parlor_error *error);

typedef struct parlor_garden_order {
    const parlor_rule *rule;
    bool follows;
    size_t count;
    const parlor_garden *avoid;
    size_t avoid_count;
} parlor_garden_order;

/* Fills `gardens` with `order->count` different pretty gardens, or with all if there are fewer. */
parlor_status parlor_garden_generate(const parlor_garden_order *order, uint32_t conflicts,
                                     parlor_random *random, parlor_garden *gardens, size_t *found,
                                     parlor_error *error);

/* Levels */

typedef enum parlor_rulebook { PARLOR_RULEBOOK_CLASSIC, PARLOR_RULEBOOK_FULL } parlor_rulebook;

/* `number` is from 1 to PARLOR_RULE_LEVELS, or 0 for a rule of one's own. */
typedef struct parlor_garden_level {
    parlor_rulebook rulebook;
    unsigned number;
} parlor_garden_level;

/* A fair secret, for the caller to free. The first use of a level lists its conditions, which for
 * the full rulebook takes a few tenths of a second. */
parlor_status parlor_rule_draw(parlor_garden_level level, parlor_random *random, parlor_rule **rule,
                               parlor_error *error);

/* What the level's secrets look like, in English. The text is static; NULL if there is no such
 * level. */
const char *parlor_garden_shapes(parlor_garden_level level);

/* The strokes that a very good player needs; 0 if there is no such level. */
unsigned parlor_garden_par(parlor_garden_level level);

/* The game
 *
 * A move is decided on a const game and then applied. Applying searches nothing, so a game can be
 * rebuilt from its secret, its opening and its moves by any later version. */

enum {
    PARLOR_GARDEN_PREDICTIONS = 5, /* right ones, before the Student may guess */
    PARLOR_GARDEN_MAX_MOVES = 500,
    PARLOR_GARDEN_HINTS = 4, /* for every secret, so that the number gives nothing away */
    PARLOR_HINT_TEXT_SIZE = 256,
};

typedef struct parlor_garden_game parlor_garden_game;

typedef struct parlor_garden_opening {
    parlor_garden white;
    parlor_garden black;
} parlor_garden_opening;

typedef enum parlor_garden_action {
    PARLOR_GARDEN_BUILD,
    PARLOR_GARDEN_GUESS,
    PARLOR_GARDEN_HINT,
} parlor_garden_action;

/* A move's result. A hint, and a guess that is correct, have no garden. */
typedef struct parlor_garden_move {
    parlor_garden_action action;
    bool correct;         /* the prediction, or the guess */
    parlor_garden garden; /* the one built, or the counterexample */
    bool follows;
    size_t index; /* its place on the table; an old place if no new counterexample exists */
} parlor_garden_move;

typedef struct parlor_garden_entry {
    parlor_garden garden;
    bool follows;
    bool by_student;
    bool correct;  /* the Student's prediction */
    unsigned turn; /* how many moves had been made once it was there */
} parlor_garden_entry;

typedef struct parlor_garden_progress {
    bool won;
    bool lost;
    bool can_guess;
    unsigned correct_predictions;
    unsigned predictions_needed;
    unsigned hints_left;
    unsigned moves_left;
    unsigned gardens; /* these three are the score */
    unsigned guesses;
    unsigned hints;
} parlor_garden_progress;

/* Chooses the Master's first two gardens. PARLOR_TRIVIAL_RULE if one of them does not exist. */
parlor_status parlor_garden_opening_draw(const parlor_rule *secret, uint32_t conflicts,
                                         parlor_random *random, parlor_garden_opening *opening,
                                         parlor_error *error);

/* Copies the secret. `level` is the one at which it was drawn, for the hints and the review. The
 * caller frees the game with parlor_garden_game_free(), which takes NULL. */
parlor_status parlor_garden_game_new(const parlor_rule *secret, parlor_garden_level level,
                                     const parlor_garden_opening *opening,
                                     parlor_garden_game **game, parlor_error *error);
void parlor_garden_game_free(parlor_garden_game *game);

/* These three decide a move, and fail with PARLOR_GAME_OVER once there can be none. Building, where
 * `prediction` is whether the garden follows, also fails with PARLOR_GARDEN_ON_TABLE; a guess with
 * PARLOR_GUESS_LOCKED or PARLOR_UNDECIDED; and a hint with PARLOR_NO_MORE_HINTS. */
parlor_status parlor_garden_game_build(const parlor_garden_game *game, const parlor_garden *garden,
                                       bool prediction, parlor_garden_move *move,
                                       parlor_error *error);
parlor_status parlor_garden_game_guess(const parlor_garden_game *game, const parlor_rule *guess,
                                       uint32_t conflicts, parlor_random *random,
                                       parlor_garden_move *move, parlor_error *error);
parlor_status parlor_garden_game_hint(const parlor_garden_game *game, parlor_garden_move *move,
                                      char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error);

/* Takes a move that was decided on the game as it stands. A failure changes nothing. */
parlor_status parlor_garden_game_apply(parlor_garden_game *game, const parlor_garden_move *move,
                                       parlor_error *error);

/* Checks a wrong or a winning guess that some version decided, without choosing afresh:
 * PARLOR_BAD_ARGUMENT, saying why, unless the Master was free to answer `guess` with `move`. */
parlor_status parlor_garden_game_check_guess(const parlor_garden_game *game,
                                             const parlor_rule *guess,
                                             const parlor_garden_move *move, uint32_t conflicts,
                                             parlor_error *error);

/* Where the game stands, and where it would stand after a move that was decided on it. */
parlor_garden_progress parlor_garden_game_progress(const parlor_garden_game *game);
parlor_garden_progress parlor_garden_game_progress_after(const parlor_garden_game *game,
                                                         const parlor_garden_move *move);

/* The score as one number: the gardens built, 2 for each wrong guess and 3 for each hint. */
unsigned parlor_garden_strokes(const parlor_garden_progress *progress);

/* The gardens on the table, the white opening first. They are the game's, until it next changes. */
const parlor_garden_entry *parlor_garden_game_table(const parlor_garden_game *game, size_t *count);

/* The review: a step for the opening, and one for each later garden on the table. */

typedef struct parlor_garden_review parlor_garden_review;

typedef struct parlor_garden_step {
    unsigned turn;
    uint64_t fitting; /* the level's secrets that still fitted; 0 for a rule of one's own */
    bool is_estimated;
    const parlor_rule *rival; /* a simple rule that fitted too, of this level or not; or NULL */
    bool has_better;
    parlor_garden better; /* than the Student's, at splitting the secrets that fitted before it */
    uint64_t better_fitting; /* how many that would have left, by its true flag; it may be more */
} parlor_garden_step;

/* The caller frees the review with parlor_garden_review_free(), which takes NULL. */
parlor_status parlor_garden_game_review(const parlor_garden_game *game,
                                        parlor_garden_review **review, parlor_error *error);
void parlor_garden_review_free(parlor_garden_review *review);

/* The step is the review's own. NULL if `index` is past the last. */
const parlor_garden_step *parlor_garden_review_step(const parlor_garden_review *review,
                                                    size_t index);

#ifdef __cplusplus
}
#endif
#endif

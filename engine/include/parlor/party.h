/* A garden party: several Students before one Master, and the house Students who may be among them.
 *
 * A party knows no names and has no clock. Its caller says when time has run out. As in a game for
 * one, a move is decided on a const party and then applied, and applying searches nothing. */
#ifndef PARLOR_PARTY_H
#define PARLOR_PARTY_H

#include <parlor/garden.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PARLOR_PARTY_SEATS = 8,
    PARLOR_PARTY_HOUSE_SEATS = 3,
    PARLOR_PARTY_SEATS_EVER = 200, /* with those that have been left */
    PARLOR_PARTY_ROUNDS = 200,
    /* The opening, and for each round a garden and a counterexample for each pebble. */
    PARLOR_PARTY_MAX_TABLE = 2 + PARLOR_PARTY_ROUNDS * (1 + PARLOR_PARTY_SEATS),
    PARLOR_NO_SEAT = -1,
};

typedef struct parlor_party parlor_party;

/* What everyone sees */

typedef enum parlor_student { PARLOR_PERSON, PARLOR_NOVICE, PARLOR_ADEPT } parlor_student;

typedef struct parlor_party_seat {
    int number; /* from 0, and never given again */
    parlor_student student;
    unsigned pebbles;
    bool has_predicted; /* the garden that awaits predictions */
    bool is_away;
} parlor_party_seat;

typedef enum parlor_party_phase {
    PARLOR_PHASE_WAITING,
    PARLOR_PHASE_BUILD,
    PARLOR_PHASE_PREDICT,
    PARLOR_PHASE_GUESS,
    PARLOR_PHASE_OVER,
} parlor_party_phase;

typedef struct parlor_party_standing {
    parlor_party_phase phase;
    unsigned round;       /* from 1 */
    int on_turn;          /* a builder who leaves keeps it until their garden has its flag */
    parlor_garden garden; /* the one that awaits predictions, in that phase */
    int winner;           /* or PARLOR_NO_SEAT */
    bool is_paused;       /* since every person is away */
    unsigned clocks;      /* it rises whenever the clock should start afresh */
    int next_seat;
    size_t seat_count;
    parlor_party_seat seats[PARLOR_PARTY_SEATS]; /* those present, in order */
} parlor_party_standing;

/* How a garden came to the table. The Master's have PARLOR_NO_SEAT, and no predictions. */
typedef struct parlor_party_origin {
    int seat;
    unsigned round;
    size_t prediction_count;
    struct parlor_party_prediction {
        int seat;
        bool follows;
    } predictions[PARLOR_PARTY_SEATS];
} parlor_party_origin;

typedef struct parlor_party_guess {
    int seat;
    unsigned round;
    const parlor_rule *rule;
    bool correct;
    size_t counterexample; /* its place on the table, unless the guess is correct */
} parlor_party_guess;

/* It has neither the secret nor a prediction whose phase has not ended. */
typedef struct parlor_party_sight {
    parlor_garden_level level;
    parlor_party_standing standing;
    size_t table_count; /* 0 until the start */
    const parlor_garden_entry *table;
    const parlor_party_origin *origins; /* one for each of those */
    size_t guess_count;
    const parlor_party_guess *guesses;
} parlor_party_sight;

/* Copies the secret, and gives the first seats to the house. The caller frees the party with
 * parlor_party_free(), which takes NULL. */
parlor_status parlor_party_new(const parlor_rule *secret, parlor_garden_level level,
                               const parlor_garden_opening *opening, const parlor_student *house,
                               size_t house_count, parlor_party **party, parlor_error *error);
void parlor_party_free(parlor_party *party);

/* The lists are the party's, until it next changes. */
parlor_party_sight parlor_party_see(const parlor_party *party);

/* NULL unless that seat is present. */
const parlor_party_seat *parlor_party_seat_at(const parlor_party_standing *standing, int number);

/* The first seat of the house's, or of a person's, for whose move the party waits. PARLOR_NO_SEAT
 * if there is none. The clock runs just while it waits for a person. */
int parlor_party_awaited(const parlor_party_standing *standing, bool of_house);

/* Moves */

typedef enum parlor_party_action {
    PARLOR_PARTY_SIT, /* a person takes the `next_seat` */
    PARLOR_PARTY_START,
    PARLOR_PARTY_END,
    PARLOR_PARTY_TIME_OUT,
    PARLOR_PARTY_LEAVE, /* this and the rest are a seat's */
    PARLOR_PARTY_RETURN,
    PARLOR_PARTY_BUILD,
    PARLOR_PARTY_PREDICT,
    PARLOR_PARTY_GUESS,
    PARLOR_PARTY_PASS,
} parlor_party_action;

/* A field that the action has no use for is ignored. */
typedef struct parlor_party_move {
    parlor_party_action action;
    int seat;
    unsigned round;            /* for which it is meant; 0 for the current one */
    parlor_garden garden;      /* that is built */
    bool follows;              /* the prediction */
    const parlor_rule *rule;   /* that is guessed */
    parlor_garden_move answer; /* the Master's, to the guess */
} parlor_party_move;

/* Whether the move has been made already, or is allowed and would change nothing. */
bool parlor_party_repeats(const parlor_party *party, const parlor_party_move *move);

/* Refuses a move that the rules forbid now, with PARLOR_GAME_OVER, PARLOR_NOT_YOUR_TURN,
 * PARLOR_STALE_ROUND, PARLOR_ALREADY_PREDICTED, PARLOR_GARDEN_ON_TABLE, PARLOR_NO_STUDENTS or
 * PARLOR_PARTY_FULL. */
parlor_status parlor_party_allow(const parlor_party *party, const parlor_party_move *move,
                                 parlor_error *error);

/* Fills in the `answer` of a guess, or fails with PARLOR_UNDECIDED. */
parlor_status parlor_party_answer(const parlor_party *party, parlor_party_move *guess,
                                  uint32_t conflicts, parlor_random *random, parlor_error *error);

/* Checks an `answer` that some version gave, as parlor_garden_game_check_guess() does. */
parlor_status parlor_party_check_answer(const parlor_party *party, const parlor_party_move *guess,
                                        uint32_t conflicts, parlor_error *error);

typedef struct parlor_party_outcome {
    parlor_party_standing standing;
    bool shows_flag; /* of the garden that awaited predictions */
    bool follows;
    parlor_party_origin origin;
} parlor_party_outcome;

/* What would come of a move that is allowed, and that has its answer if it is a guess. */
parlor_party_outcome parlor_party_foresee(const parlor_party *party, const parlor_party_move *move);

/* Makes such a move, or refuses it. A failure changes nothing. */
parlor_status parlor_party_apply(parlor_party *party, const parlor_party_move *move,
                                 parlor_error *error);

/* The house */

/* The move of the house Student that the party awaits, which follows from the sight and the seed.
 * `suspected` is the rule that it now thinks likeliest, for the caller to free, or NULL if it can
 * think of none. That is also the `rule` of a guess. */
parlor_status parlor_party_house_move(const parlor_party_sight *sight, const parlor_seed *seed,
                                      parlor_party_move *move, parlor_rule **suspected,
                                      parlor_error *error);

#ifdef __cplusplus
}
#endif
#endif

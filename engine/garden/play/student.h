/* A simulated Student, who sets par and reviews games. It knows the level's candidates and the
 * table. It takes no hints, and does not know which candidates are fair.
 *
 * Each turn it samples the candidates that fit the table, builds the garden of its repertoire that
 * splits them most evenly, and predicts as most of them do. It guesses once it may and no garden
 * would split them well. */
#pragma once

#include "garden/secrets/candidate.h"

enum { STUDENT_SAMPLE = 128 };

/* A garden is worth building if it would rule out this share of the candidates, whatever its flag.
 */
enum { WORTHWHILE_PERCENT = 10 };

typedef struct student {
    const level_plan *plan;
    const catalogue *known;
    parlor_random random;

    /* The table. Up to 64 of its gardens have a bit in the masks, which is far quicker to try. */
    size_t studied;
    struct studied_garden {
        board squares;
        bool follows;
        bool has_bit;
    } table[PARLOR_GARDEN_MAX_MOVES + 2];
    size_t bits;
    uint64_t on_table[MOST_CONDITIONS]; /* each condition's verdicts */
    uint64_t white;

    double fitting;  /* about how many candidates fit the table */
    bool knows_all;  /* whether the sample is all of those */
    size_t capacity; /* of the sample */
    size_t sampled;
    candidate sample[];
} student;

/* The caller frees it. NULL if there is no memory. */
student *student_new(parlor_garden_level level, size_t capacity, const parlor_seed *seed);

/* Takes in the next garden of the table, and drops from the sample what it refutes. */
void student_study(student *player, const parlor_garden_entry *entry);

bool student_finds_fitting(const student *player, candidate tried);

/* Draws the sample afresh, evenly from the candidates that fit. */
void student_resample(student *player);

/* The garden of the repertoire that splits some candidates most evenly. */
typedef struct split {
    const parlor_garden *garden;
    size_t white;
    size_t minority;
} split;

/* No garden on the table is chosen. */
split student_best_split(const student *player, const candidate *voters, size_t count);

/* Decides its next move in a game of its level. `master` is the stream for her counterexample. */
parlor_status student_decide(student *player, const parlor_garden_game *game, parlor_random *master,
                             parlor_garden_move *move, parlor_error *error);

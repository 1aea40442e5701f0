/* A simulated Student, who sets par, reviews games and is the house's adept. It knows the level's
 * candidates and the table. It takes no hints, and does not know which candidates are fair.
 *
 * Each turn it samples the candidates that fit the table, builds the garden of its repertoire that
 * splits them most evenly, and predicts as most of them do. It guesses once it may and no garden
 * would split them well.
 *
 * Against a rule of someone's own, its candidates are the simplest rules that fit, and the shorter
 * have more places in the sample. */
#pragma once

#include <parlor/party.h>

#include "garden/play/simplest.h"
#include "garden/secrets/candidate.h"

enum { STUDENT_SAMPLE = 128 };

/* A garden is worth building if either flag would rule out this share of the candidates. */
enum { WORTHWHILE_PERCENT = 10 };

typedef struct student {
    const level_plan *plan; /* NULL for a rule of someone's own */
    const catalogue *known;
    parlor_random random;

    /* The table. Up to 64 of its gardens have a bit in the masks, which is far quicker to try. */
    size_t studied;
    studied_garden table[PARLOR_PARTY_MAX_TABLE];
    size_t bits;
    uint64_t on_table[MOST_CONDITIONS]; /* each condition's verdicts */
    uint64_t white;

    /* With no plan, a candidate is JUST_A, and its part is a place in this list. */
    shortlist simplest;
    uint64_t simplest_on_repertoire[REPERTOIRE_WORDS][SHORTLIST_RULES];

    double fitting;  /* about how many candidates fit the table */
    bool knows_all;  /* whether the sample is all of those */
    size_t capacity; /* of the sample */
    size_t sampled;
    candidate sample[];
} student;

/* The caller frees it. NULL if there is no memory. */
student *student_new(parlor_garden_level level, size_t capacity, const parlor_seed *seed);

/* Takes in what is new on a table, and draws the sample afresh. False if there is no memory. */
bool student_consider(student *player, const parlor_garden_entry *table, size_t count);

/* These three are the steps of that, for a Student who has a level. */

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

/* How many of some candidates flag the garden white. */
size_t student_count_white(const student *player, const candidate *voters, size_t count,
                           const parlor_garden *garden);

/* These three need a sample that is not empty. */

/* Whether a split of the sample would teach it enough to put off guessing. */
bool student_finds_worthwhile(const student *player, split best);
bool student_predicts_white(const student *player, const parlor_garden *garden);

/* The rule that it would guess. */
void student_suspect(student *player, parlor_rule *rule);

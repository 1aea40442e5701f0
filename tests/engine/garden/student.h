/* A simulated Student. It knows the level, the shapes that the manual gives for it, and the table;
 * it takes no hints and knows nothing of fairness. Each turn it samples the hypotheses that fit the
 * table, builds the garden that splits them most evenly, and predicts as most of them do. It
 * guesses once it may and no garden that it can think of splits them well. */
#pragma once

#include <parlor/garden.h>

typedef struct student student;

student *student_new(unsigned level);
void student_free(student *player);

/* Plays the game that the seed deals at the Student's level, to its end. */
parlor_status student_play(student *player, const parlor_seed *seed, parlor_garden_progress *result,
                           parlor_error *error);

/* A simulated Student. It knows the level, the shapes that the manual gives for it, and the table;
 * it takes no hints and knows nothing of fairness. Each turn it samples the hypotheses that fit the
 * table, builds the garden that splits them most evenly, and predicts as most of them do. It
 * guesses once it may and no garden that it can think of splits them well. */
#pragma once

#include <parlor/garden.h>

enum { PAR_GAMES = 200 };

typedef struct student_report {
    unsigned won;
    unsigned par; /* the median number of gardens built */
    unsigned most_gardens;
    unsigned all_gardens;
    unsigned all_guesses;
} student_report;

/* Plays the games of the seeds 1 to PAR_GAMES at a level, each to its end. */
parlor_status student_play_level(unsigned level, student_report *report, parlor_error *error);

/* Par: what the simulated Student needs at each level. */
#include <stdio.h>
#include <stdlib.h>

#include "student.h"

int main(void) {
    puts("| Level | Won | Par (median gardens) | Mean gardens | Most gardens | Mean guesses |");
    puts("|---|---|---|---|---|---|");
    for (unsigned level = 1; level <= PARLOR_RULE_LEVELS; level++) {
        student_report report;
        parlor_error error;
        if (student_play_level(level, &report, &error)) {
            fprintf(stderr, "Level %u: %s\n", level, error.message);
            return EXIT_FAILURE;
        }
        printf("| %u | %u of %d | %u | %.1f | %u | %.2f |\n", level, report.won, PAR_GAMES,
               report.par, (double)report.all_gardens / PAR_GAMES, report.most_gardens,
               (double)report.all_guesses / PAR_GAMES);
    }
    return EXIT_SUCCESS;
}

/* Par: what the simulated Student needs at each level, on the games of the seeds 1 to 200. */
#include <stdio.h>
#include <stdlib.h>

#include "student.h"

enum { GAMES = 200 };

static int ascending(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

static void print_level(unsigned level) {
    student *player = student_new(level);
    unsigned gardens[GAMES];
    unsigned won = 0;
    unsigned all_gardens = 0;
    unsigned all_guesses = 0;
    for (unsigned i = 0; i < GAMES; i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", i + 1);
        parlor_seed seed = parlor_seed_from_text(text);
        parlor_garden_progress result;
        parlor_error error;
        if (student_play(player, &seed, &result, &error)) {
            fprintf(stderr, "Level %u, seed %s: %s\n", level, text, error.message);
            exit(EXIT_FAILURE);
        }
        won += result.won;
        gardens[i] = result.gardens;
        all_gardens += result.gardens;
        all_guesses += result.guesses;
    }
    student_free(player);
    qsort(gardens, GAMES, sizeof *gardens, ascending);
    printf("| %u | %u of %d | %u | %.1f | %u | %.2f |\n", level, won, GAMES, gardens[GAMES / 2],
           (double)all_gardens / GAMES, gardens[GAMES - 1], (double)all_guesses / GAMES);
}

int main(void) {
    puts("| Level | Won | Par (median gardens) | Mean gardens | Most gardens | Mean guesses |");
    puts("|---|---|---|---|---|---|");
    for (unsigned level = 1; level <= PARLOR_RULE_LEVELS; level++) {
        print_level(level);
    }
    return EXIT_SUCCESS;
}

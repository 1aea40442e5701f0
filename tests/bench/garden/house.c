/* The house Students, each alone at a party: at every level, and against people's own rules. */
#include <stdio.h>
#include <stdlib.h>

#include "fixtures.h"
#include "house_games.h"

/* A novice's long games would take most of the time, so above its levels they are few and short. */
enum { ADEPT_GAMES = 51, NOVICE_GAMES = 25, NOVICE_LEVELS = 2, FEW_GAMES = 5, FEW_ROUNDS = 60 };

static void print_cells(house_report report) {
    printf(" %u of %u | ", report.won, report.games);
    if (2 * report.won > report.games) {
        printf("%u", report.median_rounds);
    }
    printf(" | %.0f |", (double)report.slowest_move / 1e6);
}

static void print_own_rules(const char *title, const char *const *rules, unsigned most_rounds) {
    printf("| %s, in %u rounds | |", title, most_rounds);
    print_cells(house_against(PARLOR_ADEPT, rules, 1, most_rounds));
    print_cells(house_against(PARLOR_NOVICE, rules, 1, most_rounds));
    puts("");
}

int main(void) {
    setlinebuf(stdout);
    puts("| Secret | Par | Adept wins | Median rounds | Slowest move, ms | Novice wins | Median "
         "rounds | Slowest move, ms |");
    puts("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (unsigned i = 0; i < ALL_LEVELS; i++) {
        parlor_garden_level level = level_at(i);
        printf("| %s %u | %u |", level.rulebook == PARLOR_RULEBOOK_FULL ? "Full" : "Classic",
               level.number, parlor_garden_par(level));
        print_cells(house_at_level(PARLOR_ADEPT, level, ADEPT_GAMES, PARLOR_PARTY_ROUNDS));
        print_cells(level.number <= NOVICE_LEVELS
                        ? house_at_level(PARLOR_NOVICE, level, NOVICE_GAMES, PARLOR_PARTY_ROUNDS)
                        : house_at_level(PARLOR_NOVICE, level, FEW_GAMES, FEW_ROUNDS));
        puts("");
    }
    print_own_rules("Own, of one condition", own_rules_of_one, 30);
    print_own_rules("Own, of two", own_rules_of_two, 60);
    return EXIT_SUCCESS;
}

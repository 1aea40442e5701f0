/* Each level: how many secrets it has, what the simulated Student needs, and what a review costs.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_clock.h"
#include "fixtures.h"
#include "garden/secrets/candidate.h"

static const char *const rulebooks[] = {"Classic", "Full"};

typedef struct census {
    parlor_garden_level level;
    size_t count;
    uint64_t *hashes;
} census;

static bool note_meaning(void *context, candidate found) {
    census *taken = context;
    if (candidate_is_secret(taken->level, found, SURVEY_TYPICAL_SHEAVES)) {
        const catalogue *known = catalogue_through(plan_of(taken->level)->used.last);
        uint64_t hash = 0;
        for (unsigned i = 0; i < REPERTOIRE_WORDS; i++) {
            hash = (hash ^ hash >> 29 ^ candidate_verdicts(found, known->on_repertoire[i])) *
                   0x9E3779B97F4A7C15;
        }
        taken->hashes[taken->count++] = hash;
    }
    return true;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Counts the secrets that 512 gardens tell apart, which surely differ in meaning. Of the classic
 * level 5 it looks at one candidate in 101. */
static size_t count_secrets(parlor_garden_level level) {
    static uint64_t hashes[1 << 22];
    static const uint64_t no_gardens[MOST_CONDITIONS];
    size_t stride = level.rulebook == PARLOR_RULEBOOK_CLASSIC && level.number == 5 ? 101 : 1;
    census taken = {level, 0, hashes};
    search_candidates(plan_of(level), (candidate_search){no_gardens, .stride = stride,
                                                         .visit = note_meaning, .context = &taken});
    qsort(hashes, taken.count, sizeof *hashes, ascending);
    size_t distinct = 0;
    for (size_t i = 0; i < taken.count; i++) {
        distinct += i == 0 || hashes[i] != hashes[i - 1];
    }
    return distinct * stride;
}

static void print_levels(void) {
    puts("| Level | Secrets | Won | Par (median gardens) | Mean gardens | Most gardens | Mean "
         "guesses |");
    puts("|---|--:|--:|--:|--:|--:|--:|");
    for (unsigned i = 0; i < ALL_LEVELS; i++) {
        parlor_garden_level level = level_at(i);
        par_report report = play_for_par(level);
        printf("| %s %u | %zu | %u of %d | %u | %.1f | %u | %.2f |\n", rulebooks[level.rulebook],
               level.number, count_secrets(level), report.won, PAR_GAMES, report.par,
               (double)report.all_gardens / PAR_GAMES, report.most_gardens,
               (double)report.all_guesses / PAR_GAMES);
    }
}

static long long time_review(const parlor_garden_game *game) {
    parlor_garden_review *review;
    long long start = cpu_nanoseconds();
    if (parlor_garden_game_review(game, &review, NULL)) {
        abort();
    }
    parlor_garden_review_free(review);
    return cpu_nanoseconds() - start;
}

/* A game of 30 gardens that were built with no thought, so that many secrets fit for long. */
static long long time_long_review(parlor_garden_level level, unsigned number) {
    parlor_seed seed = seed_numbered(number);
    parlor_garden_game *game;
    parlor_rule_free(deal_game(level, &seed, &game));
    parlor_random random = stream_for("careless", number);
    while (parlor_garden_game_progress(game).gardens < 30) {
        parlor_garden garden = random_garden(1 + number % 6, &random);
        parlor_garden_move move;
        if (!parlor_garden_game_build(game, &garden, true, &move, NULL)) {
            parlor_garden_game_apply(game, &move, NULL);
        }
    }
    long long time = time_review(game);
    parlor_garden_game_free(game);
    return time;
}

static void print_reviews(void) {
    puts("| Level | First deal, ms | The Student's game, ms | Its review, ms | Ratio | The slowest "
         "review of 30 gardens, ms |");
    puts("|---|--:|--:|--:|--:|--:|");
    for (unsigned i = 0; i < ALL_LEVELS; i++) {
        parlor_garden_level level = level_at(i);
        long long first = 0, playing = 0, reviewing = 0, slowest = 0;
        for (unsigned number = 0; number <= PAR_GAMES; number++) {
            parlor_seed seed = seed_numbered(number);
            parlor_garden_game *game;
            long long start = cpu_nanoseconds();
            parlor_rule_free(deal_game(level, &seed, &game));
            long long dealt = cpu_nanoseconds();
            let_student_play(game, level, &seed);
            long long played = cpu_nanoseconds();
            long long review = time_review(game);
            long long careless = time_long_review(level, number);
            parlor_garden_game_free(game);
            first = number ? first : played - start;
            playing += number ? played - dealt : 0;
            reviewing += number ? review : 0;
            slowest = careless > slowest ? careless : slowest;
        }
        printf("| %s %u | %.0f | %.2f | %.2f | %.1f | %.1f |\n", rulebooks[level.rulebook],
               level.number, (double)first / 1e6, (double)playing / PAR_GAMES / 1e6,
               (double)reviewing / PAR_GAMES / 1e6, (double)reviewing / (double)playing,
               (double)slowest / 1e6);
    }
}

int main(int count, char **words) {
    (count > 1 && strcmp(words[1], "review") == 0 ? print_reviews : print_levels)();
    return EXIT_SUCCESS;
}

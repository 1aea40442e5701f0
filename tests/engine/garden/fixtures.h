/* What the garden tests share: random inputs, and a judge that follows the manual word for word. */
#pragma once

#include <parlor/garden.h>

parlor_random stream_for(const char *purpose, uint64_t turn);

/* Aborts the test unless the text is a rule. */
parlor_rule *rule_of(const char *text);

/* A rule of this many atoms, with counts up to `largest`. The caller frees either. */
char *random_rule_text(unsigned atoms, unsigned largest, parlor_random *random);
parlor_rule *random_rule(unsigned atoms, unsigned largest, parlor_random *random);

parlor_garden random_garden(unsigned pieces, parlor_random *random);
parlor_garden typical_garden(parlor_random *random);
unsigned pieces_of(const parlor_garden *garden);
bool same_garden(const parlor_garden *a, const parlor_garden *b);

/* A game on this secret, with an opening that the number chooses. The caller frees it. */
parlor_garden_game *game_on(const parlor_rule *secret, uint64_t number);

/* The classic levels, and then the full ones. */
enum { ALL_LEVELS = 2 * PARLOR_RULE_LEVELS };
parlor_garden_level level_at(unsigned index);

parlor_seed seed_numbered(unsigned number);

/* Deals a game as the server does for this seed, and gives its secret. The caller frees both. */
parlor_rule *deal_game(parlor_garden_level level, const parlor_seed *seed,
                       parlor_garden_game **game);

void let_student_play(parlor_garden_game *game, parlor_garden_level level, const parlor_seed *seed);

enum { PAR_GAMES = 200 };

typedef struct par_report {
    unsigned won;
    unsigned par; /* the median number of gardens built */
    unsigned most_gardens;
    unsigned all_gardens;
    unsigned all_guesses;
} par_report;

/* Lets the Student play the games of the seeds 1 to PAR_GAMES. */
par_report play_for_par(parlor_garden_level level);

/* Each makes moves that must be allowed. unlock() makes the predictions that open guessing. */
void unlock(parlor_garden_game *game, const parlor_rule *secret);
parlor_garden_move make_guess(parlor_garden_game *game, const parlor_rule *guess,
                              parlor_random *random);
void take_hint(parlor_garden_game *game, char text[PARLOR_HINT_TEXT_SIZE]);

bool literally_follows(const parlor_rule *rule, const parlor_garden *garden);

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

/* Deals a game as the server does for this seed, and gives its secret. The caller frees both. */
parlor_rule *deal_game(unsigned level, const parlor_seed *seed, parlor_garden_game **game);

/* Each makes moves that must be allowed. unlock() makes the predictions that open guessing. */
void unlock(parlor_garden_game *game, const parlor_rule *secret);
parlor_garden_move make_guess(parlor_garden_game *game, const parlor_rule *guess,
                              parlor_random *random);
void take_hint(parlor_garden_game *game, char text[PARLOR_HINT_TEXT_SIZE]);

bool literally_follows(const parlor_rule *rule, const parlor_garden *garden);

/* What a seed gives is part of the engine version. The API's tests play the same games. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fixtures.h"
#include "support/stored.h"
#include "support/suite.h"

#define GUESS "exactly 2 Stone xor Water above Small"

/* A square is its initials: "lwb" is a large white Buddha. */
static void add_garden(buffer *out, const char *label, const parlor_garden *garden) {
    buffer_printf(out, "  %s", label);
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        const char *name = garden->squares[i] ? parlor_square_name(garden->squares[i]) : ".";
        buffer_add(out, i % PARLOR_GARDEN_SIDE ? " " : " | ");
        for (const char *at = name; *at; at++) {
            if (at == name || at[-1] == ' ') {
                buffer_add_char(out, *at);
            }
        }
    }
    buffer_add_char(out, '\n');
}

static void add_game(buffer *out, parlor_garden_level level, const char *seed_text) {
    parlor_seed seed = parlor_seed_from_text(seed_text);
    parlor_garden_game *game;
    parlor_rule *secret = deal_game(level, &seed, &game);
    char *printed = parlor_rule_print(secret);
    buffer_printf(out, "\n%slevel %u, seed %s: %s\n", level.rulebook ? "full " : "", level.number,
                  seed_text, printed);
    free(printed);

    unlock(game, secret);
    parlor_rule *guess = rule_of(GUESS);
    parlor_random random;
    parlor_random_init(&random, &seed, "move", PARLOR_GARDEN_PREDICTIONS + 1);
    make_guess(game, guess, &random);
    parlor_rule_free(guess);

    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
    for (size_t i = 0; i < count; i++) {
        if (!table[i].by_student) {
            add_garden(out, table[i].follows ? "white" : "black", &table[i].garden);
        }
    }
    for (unsigned i = 0; i < PARLOR_GARDEN_HINTS; i++) {
        char text[PARLOR_HINT_TEXT_SIZE];
        take_hint(game, text);
        buffer_printf(out, "  %s\n", text);
    }
    char *sentence = parlor_rule_explain(secret);
    buffer_printf(out, "  %s\n", sentence);
    free(sentence);
    parlor_rule_free(secret);
    parlor_garden_game_free(game);
}

/* Chance finds all of these gardens, so they are the same whatever the solver. */
START_TEST(games_are_as_stored) {
    buffer out = begin_playthrough(parlor_garden_version());
    buffer_add(&out, "guess " GUESS "\n");
    for (unsigned level = 0; level < ALL_LEVELS; level++) {
        for (char seed[] = "1"; seed[0] <= '3'; seed[0]++) {
            add_game(&out, level_at(level), seed);
        }
    }
    assert_as_stored("playthrough.txt", &out);
}
END_TEST

static const char *const rare_rules[] = {
    "atleast 14 Empty",
    "exactly 4 Water and not Water adjacent Water and exactly 3 Buddha",
    "atleast 13 Grey or atleast 9 Water",
    "atleast 6 Black and atleast 5 White and atleast 5 Grey and not Black adjacent White",
};

/* Another solver finds other gardens, and has an engine version and a file of its own. */
START_TEST(the_solvers_gardens_are_as_stored) {
    buffer out = begin_playthrough(parlor_garden_version());
    for (size_t i = 0; i < COUNT_OF(rare_rules); i++) {
        parlor_rule *rule = rule_of(rare_rules[i]);
        parlor_garden gardens[3];
        parlor_garden_order order = {rule, true, COUNT_OF(gardens)};
        parlor_random random = stream_for("playthrough", i);
        size_t found;
        ck_assert(!parlor_garden_generate(&order, PARLOR_DEFAULT_CONFLICTS, &random, gardens,
                                          &found, NULL));
        buffer_printf(&out, "\n%s\n", rare_rules[i]);
        for (size_t j = 0; j < found; j++) {
            add_garden(&out, "white", &gardens[j]);
        }
        parlor_rule_free(rule);
    }
    char path[96];
    snprintf(path, sizeof path, "playthrough-%s.txt", strchr(parlor_garden_version(), '+') + 1);
    if (access(path, F_OK) == 0 || getenv("PARLOR_RECORD")) {
        assert_as_stored(path, &out);
    } else {
        printf("Skipped: there is no %s. PARLOR_RECORD=1 makes it.\n", path);
        buffer_free(&out);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, games_are_as_stored);
    tcase_add_test(tests, the_solvers_gardens_are_as_stored);
}

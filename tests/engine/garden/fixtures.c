#include "fixtures.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "common/buffer.h"
#include "garden/play/student.h"

parlor_random stream_for(const char *purpose, uint64_t turn) {
    parlor_seed seed = parlor_seed_from_text("garden tests");
    parlor_random random;
    parlor_random_init(&random, &seed, purpose, turn);
    return random;
}

parlor_rule *rule_of(const char *text) {
    parlor_rule *rule;
    parlor_error error;
    if (parlor_rule_parse(text, &rule, &error)) {
        ck_abort_msg("%s: %s", text, error.message);
    }
    return rule;
}

#define PICK(items) (items)[parlor_random_below(random, COUNT_OF(items))]

static void write_place(parlor_random *random, buffer *out) {
    static const char *const places[] = {"Corner", "Edge", "Centre", "Top",
                                         "Bottom", "Left", "Right"};
    buffer_printf(out, " in %s", PICK(places));
}

static void write_description(parlor_random *random, buffer *out) {
    static const char *const lone[] = {" Small", " Large",  " White",   " Black",
                                       " Grey",  " Buddha", " Plant",   " Stone",
                                       " Water", " Empty",  " Feature", " Piece"};
    if (parlor_random_below(random, 4)) {
        buffer_add(out, PICK(lone));
        return;
    }
    unsigned left_out = parlor_random_below(random, 4);
    for (unsigned aspect = 0; aspect < 3; aspect++) {
        unsigned word = aspect ? 3 * aspect - 1 + parlor_random_below(random, 3)
                               : parlor_random_below(random, 2);
        buffer_add(out, aspect == left_out ? "" : lone[word]);
    }
}

static void write_thing(const char *before, parlor_random *random, buffer *out) {
    buffer_add(out, before);
    write_description(random, out);
    if (parlor_random_below(random, 5) == 0) {
        write_place(random, out);
    }
}

static void write_condition(unsigned largest, parlor_random *random, buffer *out) {
    static const char *const bounds[] = {"atleast", "atmost", "exactly"};
    static const char *const relations[] = {" leftof",   " rightof", " above",     " below",
                                            " adjacent", " samerow", " samecolumn"};
    unsigned kind = parlor_random_below(random, 12);
    bool either = parlor_random_below(random, 2);
    if (kind < 4) {
        buffer_add(out, PICK(bounds));
        buffer_printf(out, " %u", parlor_random_below(random, largest + 1));
        write_thing("", random, out);
    } else if (kind == 4) {
        write_thing(either ? "odd" : "even", random, out);
    } else if (kind == 5) {
        write_thing(either ? "more" : "asmany", random, out);
        write_thing(either ? " than" : " as", random, out);
    } else if (kind == 6) {
        write_thing("every", random, out);
        buffer_add(out, " is");
        (either ? write_description : write_place)(random, out);
    } else {
        write_thing(kind == 7 ? "every" : "", random, out);
        write_thing(PICK(relations), random, out);
    }
}

static void write_rule(unsigned atoms, unsigned largest, parlor_random *random, buffer *out) {
    static const char *const operators[] = {"and", "or", "xor"};
    while (parlor_random_below(random, 4) == 0) {
        buffer_add(out, "not ");
    }
    if (atoms > 1) {
        bool bracketed = parlor_random_below(random, 3) > 0;
        unsigned first = 1 + parlor_random_below(random, atoms - 1);
        buffer_add(out, bracketed ? "(" : "");
        write_rule(first, largest, random, out);
        buffer_printf(out, " %s ", operators[parlor_random_below(random, 3)]);
        write_rule(atoms - first, largest, random, out);
        buffer_add(out, bracketed ? ")" : "");
        return;
    }
    write_condition(largest, random, out);
}

char *random_rule_text(unsigned atoms, unsigned largest, parlor_random *random) {
    buffer out = {0};
    write_rule(atoms, largest, random, &out);
    return buffer_take(&out);
}

parlor_rule *random_rule(unsigned atoms, unsigned largest, parlor_random *random) {
    char *text = random_rule_text(atoms, largest, random);
    parlor_rule *rule = rule_of(text);
    free(text);
    return rule;
}

unsigned pieces_of(const parlor_garden *garden) {
    unsigned pieces = 0;
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        pieces += garden->squares[i] != 0;
    }
    return pieces;
}

parlor_garden random_garden(unsigned pieces, parlor_random *random) {
    parlor_garden garden = {0};
    while (pieces_of(&garden) < pieces) {
        uint32_t square = parlor_random_below(random, PARLOR_GARDEN_SQUARES);
        bool is_water = parlor_random_below(random, 7) == 0;
        garden.squares[square] =
            (parlor_square)(is_water ? 1 : 2 + parlor_random_below(random, 18));
    }
    return garden;
}

parlor_garden typical_garden(parlor_random *random) {
    return random_garden(3 + parlor_random_below(random, 5), random);
}

bool same_garden(const parlor_garden *a, const parlor_garden *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static parlor_garden_game *open_game(const parlor_rule *secret, parlor_garden_level level,
                                     parlor_random *random) {
    parlor_garden_opening opening;
    parlor_garden_game *game = NULL;
    parlor_error error;
    if (parlor_garden_opening_draw(secret, PARLOR_DEFAULT_CONFLICTS, random, &opening, &error) ||
        parlor_garden_game_new(secret, level, &opening, &game, &error)) {
        ck_abort_msg("%s", error.message);
    }
    return game;
}

parlor_garden_game *game_on(const parlor_rule *secret, uint64_t number) {
    parlor_random random = stream_for("open", number);
    return open_game(secret, (parlor_garden_level){0}, &random);
}

parlor_garden_level level_at(unsigned index) {
    return (parlor_garden_level){index / PARLOR_RULE_LEVELS, index % PARLOR_RULE_LEVELS + 1};
}

parlor_rule *deal_game(parlor_garden_level level, const parlor_seed *seed,
                       parlor_garden_game **game) {
    parlor_random random;
    parlor_random_init(&random, seed, "open", level.rulebook * PARLOR_RULE_LEVELS + level.number);
    parlor_rule *secret;
    parlor_error error;
    if (parlor_rule_draw(level, &random, &secret, &error)) {
        ck_abort_msg("%s", error.message);
    }
    *game = open_game(secret, level, &random);
    return secret;
}

parlor_seed seed_numbered(unsigned number) {
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    return parlor_seed_from_text(text);
}

/* `master` is the stream for her counterexample. */
static parlor_status student_decide(student *player, const parlor_garden_game *game,
                                    parlor_random *master, parlor_garden_move *move,
                                    parlor_error *error) {
    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
    ck_assert(student_consider(player, table, count) && player->sampled);
    split best = student_best_split(player, player->sample, player->sampled);
    if (student_finds_worthwhile(player, best) || !parlor_garden_game_progress(game).can_guess) {
        return parlor_garden_game_build(game, best.garden,
                                        student_predicts_white(player, best.garden), move, error);
    }
    parlor_rule guess;
    student_suspect(player, &guess);
    return parlor_garden_game_guess(game, &guess, PARLOR_DEFAULT_CONFLICTS, master, move, error);
}

void let_student_play(parlor_garden_game *game, parlor_garden_level level,
                      const parlor_seed *seed) {
    student *player = student_new(level, STUDENT_SAMPLE, seed);
    parlor_garden_progress progress = parlor_garden_game_progress(game);
    for (unsigned turn = 1; !progress.won && !progress.lost; turn++) {
        parlor_random master;
        parlor_random_init(&master, seed, "move", turn);
        parlor_garden_move move;
        parlor_error error;
        if (student_decide(player, game, &master, &move, &error) ||
            parlor_garden_game_apply(game, &move, &error)) {
            ck_abort_msg("%s", error.message);
        }
        progress = parlor_garden_game_progress(game);
    }
    free(player);
}

static int ascending(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

par_report play_for_par(parlor_garden_level level) {
    par_report report = {0};
    unsigned gardens[PAR_GAMES];
    for (unsigned i = 0; i < PAR_GAMES; i++) {
        parlor_seed seed = seed_numbered(i + 1);
        parlor_garden_game *game;
        parlor_rule_free(deal_game(level, &seed, &game));
        let_student_play(game, level, &seed);
        parlor_garden_progress result = parlor_garden_game_progress(game);
        parlor_garden_game_free(game);
        gardens[i] = result.gardens;
        report.won += result.won;
        report.all_gardens += result.gardens;
        report.all_guesses += result.guesses;
    }
    qsort(gardens, PAR_GAMES, sizeof *gardens, ascending);
    report.par = gardens[PAR_GAMES / 2];
    report.most_gardens = gardens[PAR_GAMES - 1];
    return report;
}

void unlock(parlor_garden_game *game, const parlor_rule *secret) {
    for (unsigned i = 0; i < PARLOR_GARDEN_PREDICTIONS; i++) {
        parlor_garden garden = {{(parlor_square)(2 + i)}};
        parlor_garden_move move;
        ck_assert(!parlor_garden_game_build(game, &garden, parlor_rule_judge(secret, &garden),
                                            &move, NULL) &&
                  !parlor_garden_game_apply(game, &move, NULL));
    }
}

parlor_garden_move make_guess(parlor_garden_game *game, const parlor_rule *guess,
                              parlor_random *random) {
    parlor_garden_move move = {0};
    ck_assert(
        !parlor_garden_game_guess(game, guess, PARLOR_DEFAULT_CONFLICTS, random, &move, NULL) &&
        !parlor_garden_game_apply(game, &move, NULL));
    return move;
}

void take_hint(parlor_garden_game *game, char text[PARLOR_HINT_TEXT_SIZE]) {
    parlor_garden_move move;
    ck_assert(!parlor_garden_game_hint(game, &move, text, NULL) &&
              !parlor_garden_game_apply(game, &move, NULL));
}

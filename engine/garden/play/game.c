/* Playing a game of Karensansui. */
#include "garden/play/game.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "garden/play/hint.h"
#include "garden/solver/finder.h"

parlor_status parlor_garden_opening_draw(const parlor_rule *secret, uint32_t conflicts,
                                         parlor_random *random, parlor_garden_opening *opening,
                                         parlor_error *error) {
    parlor_garden_entry shown[2] = {{.follows = true}, {.follows = false}};
    for (size_t i = 0; i < 2; i++) {
        garden_search search = {
            .aim = {.rule = secret, .follows = shown[i].follows},
            .conflicts = conflicts,
            .random = random,
            .table = shown,
            .table_count = i,
        };
        size_t found;
        parlor_status status = find_pretty_gardens(&search, 1, &shown[i].garden, &found, error);
        if (status) {
            return status;
        }
        if (!found) {
            return fail(error, PARLOR_TRIVIAL_RULE,
                        "%s garden follows this rule, so there is nothing to find out. Choose a "
                        "rule that some gardens follow and some do not.",
                        shown[i].follows ? "No" : "Every");
        }
    }
    *opening = (parlor_garden_opening){shown[0].garden, shown[1].garden};
    return PARLOR_OK;
}

parlor_status parlor_garden_game_new(const parlor_rule *secret, parlor_garden_level level,
                                     const parlor_garden_opening *opening,
                                     parlor_garden_game **game, parlor_error *error) {
    *game = NULL;
    if (!parlor_rule_judge(secret, &opening->white) || parlor_rule_judge(secret, &opening->black)) {
        return fail(error, PARLOR_BAD_ARGUMENT,
                    "The white opening garden must follow the secret, and the black one must not.");
    }
    parlor_garden_game *made = malloc(sizeof *made);
    parlor_garden_entry *table = malloc(2 * sizeof *table);
    if (!made || !table) {
        free(made);
        free(table);
        return fail_no_memory(error);
    }
    table[0] = (parlor_garden_entry){.garden = opening->white, .follows = true};
    table[1] = (parlor_garden_entry){.garden = opening->black, .follows = false};
    *made =
        (parlor_garden_game){.secret = *secret, .level = level, .table = table, .table_count = 2};
    *game = made;
    return PARLOR_OK;
}

void parlor_garden_game_free(parlor_garden_game *game) {
    if (game) {
        free(game->table);
        free(game);
    }
}

static unsigned moves_made(const parlor_garden_game *game) {
    return game->moves[PARLOR_GARDEN_BUILD] + game->moves[PARLOR_GARDEN_GUESS] +
           game->moves[PARLOR_GARDEN_HINT];
}

static unsigned left_of(unsigned allowed, unsigned used) {
    return used < allowed ? allowed - used : 0;
}

parlor_garden_progress parlor_garden_game_progress(const parlor_garden_game *game) {
    parlor_garden_progress progress = {
        .won = game->won,
        .correct_predictions = game->correct_predictions,
        .predictions_needed = left_of(PARLOR_GARDEN_PREDICTIONS, game->correct_predictions),
        .hints_left = left_of(PARLOR_GARDEN_HINTS, game->moves[PARLOR_GARDEN_HINT]),
        .moves_left = left_of(PARLOR_GARDEN_MAX_MOVES, moves_made(game)),
        .gardens = game->moves[PARLOR_GARDEN_BUILD],
        .guesses = game->moves[PARLOR_GARDEN_GUESS],
        .hints = game->moves[PARLOR_GARDEN_HINT],
    };
    progress.lost = !progress.won && progress.moves_left == 0;
    progress.can_guess = !progress.won && !progress.lost && progress.predictions_needed == 0;
    return progress;
}

unsigned parlor_garden_strokes(const parlor_garden_progress *progress) {
    enum { WRONG_GUESS = 2, HINT = 3 };
    unsigned wrong_guesses = progress->guesses - progress->won;
    return progress->gardens + WRONG_GUESS * wrong_guesses + HINT * progress->hints;
}

static void count_move(parlor_garden_game *game, const parlor_garden_move *move) {
    game->moves[move->action]++;
    game->correct_predictions += move->action == PARLOR_GARDEN_BUILD && move->correct;
    game->won |= move->action == PARLOR_GARDEN_GUESS && move->correct;
}

parlor_garden_progress parlor_garden_game_progress_after(const parlor_garden_game *game,
                                                         const parlor_garden_move *move) {
    parlor_garden_game later = *game;
    count_move(&later, move);
    return parlor_garden_game_progress(&later);
}

const parlor_garden_entry *parlor_garden_game_table(const parlor_garden_game *game, size_t *count) {
    *count = game->table_count;
    return game->table;
}

/* Refuses an action that the state of the game does not allow. */
static parlor_status allow(const parlor_garden_game *game, parlor_garden_action action,
                           parlor_error *error) {
    parlor_garden_progress progress = parlor_garden_game_progress(game);
    if (progress.won || progress.lost) {
        return fail(error, PARLOR_GAME_OVER, "The game is over; start another.");
    }
    if (action == PARLOR_GARDEN_GUESS && !progress.can_guess) {
        return fail(error, PARLOR_GUESS_LOCKED,
                    "Guessing opens after %d right predictions. Build gardens until you have %u "
                    "more.",
                    PARLOR_GARDEN_PREDICTIONS, progress.predictions_needed);
    }
    if (action == PARLOR_GARDEN_HINT && progress.hints_left == 0) {
        return fail(error, PARLOR_NO_MORE_HINTS,
                    "All %d hints have been given; the rest is for you to find out.",
                    PARLOR_GARDEN_HINTS);
    }
    return PARLOR_OK;
}

size_t table_place(const parlor_garden_entry *table, size_t count, const parlor_garden *garden) {
    size_t index = 0;
    while (index < count && memcmp(&table[index].garden, garden, sizeof *garden) != 0) {
        index++;
    }
    return index;
}

static parlor_garden_move showing(const parlor_garden_game *game, parlor_garden_action action,
                                  const parlor_garden *garden) {
    return (parlor_garden_move){
        .action = action,
        .garden = *garden,
        .follows = parlor_rule_judge(&game->secret, garden),
        .index = table_place(game->table, game->table_count, garden),
    };
}

parlor_status parlor_garden_game_build(const parlor_garden_game *game, const parlor_garden *garden,
                                       bool prediction, parlor_garden_move *move,
                                       parlor_error *error) {
    parlor_status status = allow(game, PARLOR_GARDEN_BUILD, error);
    if (status) {
        return status;
    }
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        if (garden->squares[i] >= PARLOR_SQUARE_KINDS) {
            return fail(error, PARLOR_BAD_GARDEN, "Square %zu is %u, but the kinds are 0 to %d.", i,
                        garden->squares[i], PARLOR_SQUARE_KINDS - 1);
        }
    }
    *move = showing(game, PARLOR_GARDEN_BUILD, garden);
    move->correct = prediction == move->follows;
    if (move->index < game->table_count) {
        return fail(
            error, PARLOR_GARDEN_ON_TABLE,
            "This garden is already on the table, as number %zu. Change at least one square.",
            move->index);
    }
    return PARLOR_OK;
}

parlor_status parlor_garden_game_guess(const parlor_garden_game *game, const parlor_rule *guess,
                                       uint32_t conflicts, parlor_random *random,
                                       parlor_garden_move *move, parlor_error *error) {
    garden_search search = {
        .aim = {&game->secret, guess},
        .conflicts = conflicts,
        .random = random,
        .table = game->table,
        .table_count = game->table_count,
    };
    parlor_garden fresh;
    size_t found = 0;
    parlor_status status = allow(game, PARLOR_GARDEN_GUESS, error);
    status = status ? status : find_pretty_gardens(&search, 1, &fresh, &found, error);
    if (status) {
        return status;
    }
    const parlor_garden *shown = found ? &fresh : NULL;
    for (size_t i = 0; !shown && i < game->table_count; i++) {
        shown = goal_is_met_by(&search.aim, &game->table[i].garden) ? &game->table[i].garden : NULL;
    }
    *move = shown ? showing(game, PARLOR_GARDEN_GUESS, shown)
                  : (parlor_garden_move){.action = PARLOR_GARDEN_GUESS, .correct = true};
    return PARLOR_OK;
}

parlor_status parlor_garden_game_check_guess(const parlor_garden_game *game,
                                             const parlor_rule *guess,
                                             const parlor_garden_move *move, uint32_t conflicts,
                                             parlor_error *error) {
    parlor_status status = allow(game, PARLOR_GARDEN_GUESS, error);
    if (status) {
        return status;
    }
    if (!move->correct) {
        parlor_garden_move shown = showing(game, PARLOR_GARDEN_GUESS, &move->garden);
        if (shown.follows != move->follows || shown.index != move->index) {
            return fail(error, PARLOR_BAD_ARGUMENT, "The counterexample has the wrong %s.",
                        shown.follows != move->follows ? "flag" : "index");
        }
        if (parlor_rule_judge(guess, &move->garden) == shown.follows) {
            return fail(error, PARLOR_BAD_ARGUMENT,
                        "The guess and the secret agree on the counterexample.");
        }
        if (shown.index == game->table_count) {
            return PARLOR_OK;
        }
    }
    /* A win, or pointing at an old garden, claims that no new counterexample exists. */
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "check", 0);
    parlor_garden_move own;
    status = parlor_garden_game_guess(game, guess, conflicts, &random, &own, error);
    if (status == PARLOR_OK && !own.correct && (move->correct || own.index == game->table_count)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "%s",
                    move->correct ? "The guess won, but it is not equivalent to the secret."
                                  : "An old counterexample was shown, though a new one exists.");
    }
    return status;
}

parlor_status parlor_garden_game_hint(const parlor_garden_game *game, parlor_garden_move *move,
                                      char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error) {
    *move = (parlor_garden_move){.action = PARLOR_GARDEN_HINT};
    parlor_status status = allow(game, PARLOR_GARDEN_HINT, error);
    return status ? status
                  : rule_hint(&game->secret, game->level, game->moves[PARLOR_GARDEN_HINT], text,
                              error);
}

parlor_status parlor_garden_game_apply(parlor_garden_game *game, const parlor_garden_move *move,
                                       parlor_error *error) {
    bool is_build = move->action == PARLOR_GARDEN_BUILD;
    bool is_guess = move->action == PARLOR_GARDEN_GUESS;
    bool has_garden = is_build || (is_guess && !move->correct);
    if (move->action > PARLOR_GARDEN_HINT || (has_garden && move->index > game->table_count)) {
        return fail(error, PARLOR_BAD_ARGUMENT, "This move was not decided on this game.");
    }
    if (has_garden && move->index == game->table_count) {
        parlor_garden_entry *table = reallocarray(game->table, move->index + 1, sizeof *table);
        if (!table) {
            return fail_no_memory(error);
        }
        game->table = table;
        table[game->table_count++] = (parlor_garden_entry){
            .garden = move->garden,
            .follows = move->follows,
            .by_student = is_build,
            .correct = move->correct,
            .turn = moves_made(game) + 1,
        };
    }
    count_move(game, move);
    return PARLOR_OK;
}

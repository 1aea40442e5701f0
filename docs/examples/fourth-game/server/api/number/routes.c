#include "number/routes.h"

#include <parlor/number.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/seed.h"

typedef struct number_game {
    int answer;
    const char *hint; /* on the last guess */
} number_game;

static json_t *open_game(const json_t *options, const char *seed, problem *problem) {
    (void)options, (void)problem;
    parlor_random random = seed_stream(seed, "number", 0);
    return json_pack("{s{} so sn}", "options", "secret",
                     json_sprintf("%d", parlor_number_draw(&random)), "opening");
}

static void *start_game(const json_t *header) {
    number_game *game = allocate(sizeof *game);
    game->answer = (int)strtol(json_text_or(header, "secret", ""), NULL, 10);
    return game;
}

static int guess_in(const json_t *request) {
    return (int)json_integer_or(request, "guess", 0);
}

static json_t *read_guess(const void *state, const json_t *request, problem *problem) {
    (void)state, (void)problem;
    return json_pack("{si}", "guess", guess_in(request));
}

static json_t *decide_guess(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    (void)turn, (void)problem;
    const number_game *game = state;
    int guess = guess_in(request);
    return json_pack("{ss ss}", "status", guess == game->answer ? "won" : "active", "hint",
                     parlor_number_hint(game->answer, guess));
}

static bool apply_guess(void *state, const json_t *request, const json_t *reply) {
    (void)reply;
    number_game *game = state;
    game->hint = parlor_number_hint(game->answer, guess_in(request));
    return true;
}

static void view_game(const void *state, json_t *view) {
    const number_game *game = state;
    json_object_update_new(view, json_pack("{ss*}", "hint", game->hint));
}

static void reveal_game(const void *state, json_t *reveal) {
    const number_game *game = state;
    json_object_set_new(reveal, "answer", json_integer(game->answer));
}

static size_t size_of_game(const void *state) {
    (void)state;
    return sizeof(number_game);
}

static const session_move moves[] = {
    {"guesses", read_guess, decide_guess, apply_guess},
    {SESSION_RESIGN, .decide = session_resign},
    {0},
};

static const session_kind kind = {
    .name = "number_game",
    .moves = moves,
    .open = open_game,
    .start = start_game,
    .view = view_game,
    .reveal = reveal_game,
    .size = size_of_game,
    .free = free,
};

static const api_kind games = {&kind, "/v1/number/games", WORK_MOVES};

const api_module number_module = {(const api_kind *const[]){&games, NULL}};

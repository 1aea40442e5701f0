/* A card game: the house holds the answer, and the client guesses. The house chooses nothing but
 * the deal and the prices, which never change, so any engine version replays a record in full. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "cards/fields.h"
#include "cards/prices.h"
#include "cards/routes.h"
#include "core/seed.h"

static const char *const status_names[] = {
    [PARLOR_CARD_GAME_ACTIVE] = "active",
    [PARLOR_CARD_GAME_WON] = "won",
    [PARLOR_CARD_GAME_LOST] = "lost",
};

typedef struct card_game {
    parlor_card_game play;
    bool is_priced;
    parlor_prices prices;
} card_game;

/* Adds the `cost` so far of a priced game, and returns the score: that, or else its guesses. */
static int64_t add_cost(const card_game *game, json_t *object) {
    if (!game->is_priced) {
        return (int64_t)game->play.length;
    }
    int64_t cost = 0;
    for (size_t i = 0; i < game->play.length; i++) {
        cost += parlor_hand_price(game->play.history[i].guess, &game->prices);
    }
    json_object_set_new(object, "cost", json_integer(cost));
    return cost;
}

static bool choose_answer(const json_t *options, const char *seed, parlor_hand *answer,
                          problem *problem) {
    int size;
    if (!hand_size_read(options, &size, problem)) {
        return false;
    }
    const json_t *own = json_object_get(options, "answer");
    if (!own) {
        parlor_random random = seed_stream(seed, "deal", 0);
        *answer = parlor_hand_deal(size, &random);
        return true;
    }
    return hand_read(own, 0, "/answer", answer, problem) &&
           (!json_object_get(options, "cards") || size == parlor_hand_size(*answer) ||
            refuse_field(
                problem, "/cards",
                "`cards` is %d, but `answer` has %d. Leave `cards` out: the answer sets it.", size,
                parlor_hand_size(*answer)));
}

static json_t *open_game(const json_t *options, const char *seed, problem *problem) {
    parlor_hand answer;
    if (!choose_answer(options, seed, &answer, problem)) {
        return NULL;
    }
    json_t *header = deck_open(options, parlor_hand_size(answer), seed, problem);
    if (header) {
        char secret[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(answer, secret);
        json_object_set_new(header, "secret", json_string(secret));
    }
    if (header && json_object_get(options, "answer")) {
        json_object_set_new(json_object_get(header, "options"), "answer", hand_to_json(answer));
    }
    return header;
}

static void *start_game(const json_t *header) {
    card_game game = {0};
    if (parlor_hand_parse(json_text_or(header, "secret", ""), 0, &game.play.answer, NULL) !=
        PARLOR_OK) {
        return NULL;
    }
    game.is_priced = json_boolean_or(json_object_get(header, "options"), "priced", false);
    if (game.is_priced && !deck_prices(header, &game.prices)) {
        return NULL;
    }
    return memcpy(allocate(sizeof game), &game, sizeof game);
}

static bool read_hand(const card_game *game, const json_t *request, parlor_hand *guess,
                      problem *problem) {
    return hand_read(json_object_get(request, "guess"), parlor_hand_size(game->play.answer),
                     "/guess", guess, problem);
}

static json_t *read_guess(const void *state, const json_t *request, problem *problem) {
    parlor_hand guess;
    return read_hand(state, request, &guess, problem)
               ? json_pack("{so}", "guess", hand_to_json(guess))
               : NULL;
}

static json_t *decide_guess(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    card_game next = *(const card_game *)state;
    parlor_hand guess;
    if (!read_hand(&next, request, &guess, problem)) {
        return NULL;
    }
    parlor_clue clue;
    parlor_error error;
    if (parlor_card_game_guess(&next.play, guess, &clue, &error) != PARLOR_OK ||
        parlor_card_game_apply(&next.play, clue, &error) != PARLOR_OK) {
        problem_from_engine(problem, &error, NULL);
        return NULL;
    }
    parlor_card_progress progress = parlor_card_game_progress(&next.play);
    json_t *reply = clue_to_json(clue);
    json_object_update_new(reply, json_pack("{ss si}", "status", status_names[progress.status],
                                            "guesses_left", progress.guesses_left));
    turn->score = (store_score){.games = 1, .total = add_cost(&next, reply)};
    return reply;
}

static bool apply_guess(void *state, const json_t *request, const json_t *reply) {
    card_game *game = state;
    parlor_clue clue;
    problem fault = {0};
    bool sound =
        read_hand(game, request, &clue.guess, &fault) &&
        feedback_read(json_object_get(reply, "feedback"), parlor_hand_size(game->play.answer),
                      "/feedback", &clue.feedback, &fault) &&
        parlor_card_game_apply(&game->play, clue, NULL) == PARLOR_OK;
    problem_clear(&fault);
    return sound;
}

static void view_game(const void *state, json_t *view) {
    const card_game *game = state;
    const parlor_card_game *play = &game->play;
    json_object_update_new(view,
                           json_pack("{si so si}", "cards", parlor_hand_size(play->answer),
                                     "history", history_to_json(play->history, play->length),
                                     "guesses_left", parlor_card_game_progress(play).guesses_left));
    if (game->is_priced) {
        json_object_update_new(
            view, json_pack("{sb so}", "priced", true, "prices", prices_to_json(&game->prices)));
        add_cost(game, view);
    }
}

static void reveal_game(const void *state, json_t *reveal) {
    const card_game *game = state;
    json_object_set_new(reveal, "answer", hand_to_json(game->play.answer));
}

static size_t size_of_game(const void *state) {
    (void)state;
    return sizeof(card_game);
}

static const session_move moves[] = {
    {"guesses", read_guess, decide_guess, apply_guess},
    {SESSION_RESIGN, .decide = session_resign},
    {0},
};

const session_kind card_game_kind = {
    .name = "card_game",
    .engine = parlor_cards_version,
    .moves = moves,
    .open = open_game,
    .start = start_game,
    .view = view_game,
    .summary = (const char *const[]){"cards", "priced", NULL},
    .reveal = reveal_game,
    .size = size_of_game,
    .free = free,
};

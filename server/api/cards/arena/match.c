/* A match: many card games side by side, played a round to a request. As in a single game, the
 * house chooses nothing but the deals, so any engine version replays a record in full. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cards/arena/round.h"
#include "cards/fields.h"
#include "cards/routes.h"
#include "core/seed.h"

enum { DEFAULT_GAMES = 100 };

typedef struct card_match {
    scorecard card;
    char *player; /* NULL in practice */
} card_match;

/* "3C 4H,9D KS" */
static json_t *deal(int size, int64_t games, const char *seed) {
    parlor_random random = seed_stream(seed, "deal", 0);
    buffer hands = {0};
    for (int64_t game = 0; game < games; game++) {
        char text[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(parlor_hand_deal(size, &random), text);
        buffer_printf(&hands, "%s%s", game ? "," : "", text);
    }
    json_t *secret = json_string(must_have(hands.text));
    buffer_free(&hands);
    return secret;
}

static json_t *open_match(const json_t *options, const char *seed, problem *problem) {
    const char *player = json_text_or(options, "player", NULL);
    int64_t games = player ? MOST_MATCH_GAMES : json_integer_or(options, "games", DEFAULT_GAMES);
    int size;
    if (!hand_size_read(options, &size, problem)) {
        return NULL;
    }
    if (games < 1 || games > MOST_MATCH_GAMES) {
        (void)refuse_field(problem, "/games", "A match has 1 to %d games.", MOST_MATCH_GAMES);
        return NULL;
    }
    return json_pack("{s{si si sb ss*} so sn}", "options", "cards", size, "games", (int)games,
                     "ranked", player != NULL, "player", player, "secret", deal(size, games, seed),
                     "opening");
}

static bool read_answers(const char *secret, int size, parlor_hand *answers, size_t games) {
    for (size_t game = 0; game < games; game++) {
        char text[PARLOR_HAND_TEXT_SIZE] = "";
        size_t length = strcspn(secret, ",");
        memcpy(text, secret, length < sizeof text ? length : 0);
        if (parlor_hand_parse(text, size, &answers[game], NULL) != PARLOR_OK) {
            return false;
        }
        secret += length + (secret[length] == ',');
    }
    return !*secret;
}

static void *start_match(const json_t *header) {
    const json_t *options = json_object_get(header, "options");
    int64_t games = json_integer_or(options, "games", 0);
    int64_t size = json_integer_or(options, "cards", 0);
    if (games < 1 || games > MOST_MATCH_GAMES || size < 1 || size > PARLOR_HAND_MAX_CARDS) {
        return NULL;
    }
    parlor_hand *answers = allocate((size_t)games * sizeof *answers);
    if (!read_answers(json_text_or(header, "secret", ""), (int)size, answers, (size_t)games)) {
        free(answers);
        return NULL;
    }
    card_match *match = allocate(sizeof *match);
    scorecard_init(&match->card, answers, (size_t)games);
    const char *player = json_text_or(options, "player", NULL);
    match->player = player ? copy_text(player) : NULL;
    return match;
}

static json_t *read_round(const void *state, const json_t *request, problem *problem) {
    const card_match *match = state;
    parlor_hand *round = round_read(request, &match->card, problem);
    json_t *canonical =
        round ? json_pack("{so}", "guesses", round_guesses(round, &match->card)) : NULL;
    free(round);
    return canonical;
}

/* A round that can be played on this card, for the caller to free, or NULL. */
static parlor_hand *read_due_round(const json_t *request, const scorecard *card, problem *problem) {
    parlor_hand *round = round_read(request, card, problem);
    if (round && !round_check(round, card, problem)) {
        free(round);
        return NULL;
    }
    return round;
}

static json_t *decide_round(const void *state, const json_t *request, session_turn *turn,
                            problem *problem) {
    const card_match *match = state;
    scorecard after = match->card;
    parlor_hand *round = read_due_round(request, &after, problem);
    if (!round) {
        return NULL;
    }
    scorecard_play(&after, round);
    turn->score = scorecard_tally(&after);
    json_t *reply = json_pack("{so}", "results", round_results(round, &after));
    bool over = scorecard_add_progress(&after, reply);
    json_object_set_new(reply, "status", json_string(over ? "finished" : "active"));
    free(round);
    return reply;
}

static bool apply_round(void *state, const json_t *request, const json_t *reply) {
    (void)reply;
    card_match *match = state;
    problem fault = {0};
    parlor_hand *round = match->card.rounds_played < PARLOR_CARDS_MAX_GUESSES
                             ? read_due_round(request, &match->card, &fault)
                             : NULL;
    if (round) {
        scorecard_play(&match->card, round);
    }
    problem_clear(&fault);
    return round != NULL;
}

static json_t *decide_resignation(const void *state, const json_t *request, session_turn *turn,
                                  problem *problem) {
    const card_match *match = state;
    scorecard after = match->card;
    after.resigned = true;
    /* Before its first round a player has seen nothing of a match, so it need not count. */
    if (after.rounds_played) {
        turn->score = scorecard_tally(&after);
    }
    json_t *reply = session_resign(state, request, turn, problem);
    scorecard_add_progress(&after, reply);
    return reply;
}

static bool apply_resignation(void *state, const json_t *request, const json_t *reply) {
    (void)request, (void)reply;
    card_match *match = state;
    match->card.resigned = true;
    return true;
}

static void view_match(const void *state, json_t *view) {
    const card_match *match = state;
    const scorecard *card = &match->card;
    json_object_update_new(view,
                           json_pack("{si si sb ss?}", "cards", parlor_hand_size(card->answers[0]),
                                     "games", (int)card->games, "ranked", match->player != NULL,
                                     "player", match->player));
    scorecard_add_progress(card, view);
    json_object_set_new(view, "histories", scorecard_histories(card));
}

static void reveal_match(const void *state, json_t *reveal) {
    const card_match *match = state;
    json_t *answers = json_array();
    for (size_t game = 0; game < match->card.games; game++) {
        json_array_append_new(answers, hand_to_json(match->card.answers[game]));
    }
    json_object_set_new(reveal, "answers", answers);
}

static size_t size_of_match(const void *state) {
    const card_match *match = state;
    return sizeof *match + scorecard_bytes(&match->card);
}

static size_t room_for_match(const void *state) {
    enum { BYTES_PER_GUESS = 160 }; /* in a request and its reply */
    const card_match *match = state;
    return match->card.games * PARLOR_CARDS_MAX_GUESSES * BYTES_PER_GUESS;
}

static void free_match(void *state) {
    card_match *match = state;
    scorecard_clear(&match->card);
    free(match->player);
    free(match);
}

static const session_move moves[] = {
    {"rounds", read_round, decide_round, apply_round},
    {SESSION_RESIGN, NULL, decide_resignation, apply_resignation},
    {0},
};

const session_kind card_match_kind = {
    .name = "card_match",
    .engine = parlor_cards_version,
    .moves = moves,
    .open = open_match,
    .start = start_match,
    .view = view_match,
    .shows_deadline = true,
    .summary = (const char *const[]){"cards", NULL},
    .reveal = reveal_match,
    .size = size_of_match,
    .free = free_match,
    .room = room_for_match,
};

/* Scoring a whole strategy, given as a function or as the text of its tree. */
#include <sodium.h>
#include <string.h>

#include "base/fail.h"
#include "cards/text.h"
#include "cards/walk.h"

typedef struct scorer {
    parlor_cards_chooser *choose;
    void *context;
    parlor_cards_score score;
    crypto_hash_sha256_state tree_hash;
} scorer;

/* All the candidates play a position's guess. One that it wins is counted with its game. */
static void count_plays(parlor_cards_score *score, const parlor_cards_position *at,
                        parlor_hand guess) {
    size_t losing = 0;
    for (size_t i = 0; i < at->candidate_count; i++) {
        losing += at->candidates[i].cards != guess.cards;
    }
    for (guess.cards &= WHOLE_DECK; guess.cards;) {
        score->plays[hand_take(&guess)] += (uint32_t)losing;
    }
}

static parlor_status choose_and_count(const parlor_cards_position *at, void *context,
                                      parlor_hand *guess, parlor_error *error) {
    scorer *state = context;
    parlor_status status = state->choose(at, state->context, guess, error);
    count_plays(&state->score, at, *guess);
    char line[HAND_LINE_SIZE];
    size_t length = hand_print_line(*guess, line);
    crypto_hash_sha256_update(&state->tree_hash, (const unsigned char *)line, length);
    return status;
}

static bool count_game(const parlor_hand *guesses, size_t count, void *context) {
    parlor_cards_score *score = &((scorer *)context)->score;
    score->games[count]++;
    score->totals.answers++;
    score->totals.guesses += (uint32_t)count;
    score->totals.worst = count > score->totals.worst ? (uint32_t)count : score->totals.worst;
    for (parlor_hand answer = guesses[count - 1]; answer.cards;) {
        score->plays[hand_take(&answer)]++;
    }
    return true;
}

parlor_status parlor_cards_score_chooser(int size, parlor_cards_chooser *choose, void *context,
                                         parlor_cards_score *score, parlor_error *error) {
    parlor_status status = hand_size_check(size, error);
    if (status != PARLOR_OK) {
        return status;
    }
    scorer state = {choose, context};
    crypto_hash_sha256_init(&state.tree_hash);
    walk_plan plan = {size, choose_and_count, count_game, &state};
    status = walk_strategy(&plan, error);
    if (status == PARLOR_OK) {
        unsigned char hash[crypto_hash_sha256_BYTES];
        crypto_hash_sha256_final(&state.tree_hash, hash);
        *score = state.score;
        sodium_bin2hex(score->sha256, sizeof score->sha256, hash, sizeof hash);
    }
    return status;
}

typedef struct tree_reader {
    text_slice unread;
    size_t guesses_read;
    parlor_tree_place place; /* of the last line read, and of the last position */
} tree_reader;

static text_slice take_line(text_slice *text) {
    text_slice line = {text->start, text->start};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    bool is_crlf = text->end - line.end >= 2 && memcmp(line.end, "\r\n", 2) == 0;
    text->start = line.end + (line.end < text->end) + is_crlf;
    return line;
}

/* The next line that is neither blank nor a comment. Returns false if there is none. */
static bool take_guess_line(tree_reader *reader, text_slice *line) {
    while (!slice_is_empty(reader->unread)) {
        reader->place.line++;
        *line = slice_after_space(take_line(&reader->unread));
        if (!slice_is_empty(*line) && *line->start != '#') {
            return true;
        }
    }
    return false;
}

static parlor_status read_guess(const parlor_cards_position *at, void *context, parlor_hand *guess,
                                parlor_error *error) {
    tree_reader *reader = context;
    reader->place.length = at->length;
    memcpy(reader->place.history, at->history, at->length * sizeof *at->history);
    text_slice line;
    if (!take_guess_line(reader, &line)) {
        reader->place.line = 0;
        return fail(error, PARLOR_BAD_STRATEGY,
                    "The tree ends after %zu guess%s, with none for a position that %zu hands fit.",
                    reader->guesses_read, reader->guesses_read == 1 ? "" : "es",
                    at->candidate_count);
    }
    reader->guesses_read++;
    parlor_error fault;
    return hand_parse_slice(line, at->size, guess, &fault) == PARLOR_OK
               ? PARLOR_OK
               : fail(error, PARLOR_BAD_STRATEGY, "%s", fault.message);
}

parlor_status parlor_cards_score_tree(int size, const char *tree, size_t length,
                                      parlor_cards_score *score, parlor_tree_place *place,
                                      parlor_error *error) {
    tree_reader reader = {{tree, tree + length}, .place = {.has_position = true}};
    parlor_status status = parlor_cards_score_chooser(size, read_guess, &reader, score, error);
    if (status == PARLOR_OK && take_guess_line(&reader, &(text_slice){0})) {
        reader.place = (parlor_tree_place){reader.place.line};
        status = fail(error, PARLOR_BAD_STRATEGY,
                      "This line is one too many, as the tree is whole after %zu guesses. A "
                      "position that only one hand fits has no line.",
                      reader.guesses_read);
    }
    if (status == PARLOR_BAD_STRATEGY && place) {
        *place = reader.place;
    }
    return status;
}

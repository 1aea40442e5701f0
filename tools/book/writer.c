#include "writer.h"

#include "cards/house/house.h"
#include "cards/house/search.h"
#include "common/array.h"
#include "need.h"
#include "planner.h"

/* A position with this many candidates is kept even if the live search plays it as well, to save
 * the time of that search. */
enum { ALWAYS_KEPT = 16 };

static const effort brisk = {8, {{4, NULL}, {1, &brisk}}};
static const effort fair = {24, {{24, NULL}, {4, &brisk}}};
static const effort good = {96, {{96, NULL}, {24, &fair}}};

typedef struct recipe {
    int most_guesses;
    const char *opening; /* or NULL to search for it, which takes ten times as long as the rest */
    effort efforts[4];   /* for the opening, the second guess, the third, and any later one */
} recipe;

// clang-format off
static const recipe recipes[MAX_CARDS] = {
    {4, NULL, {{16, {{16, &good}}}, {16, {{16, &good}}}, {16, {{16, &good}}}, {16, {{16, &good}}}}},
    {5, NULL, {{16, {{16, &good}}}, {64, {{64, &good}}}, {64, {{64, &good}}}, {64, {{64, &good}}}}},
    {6, "5C TC 7D", {{0},
                     {512, {{512, NULL}, {192, &brisk}, {48, &fair}, {16, &good}}},
                     {512, {{512, NULL}, {256, &good}}},
                     {256, {{256, &good}}}}},
    {6, "6D 7D 7S TS", {{0},
                        {256, {{256, NULL}, {48, &brisk}, {10, &fair}, {3, &good}}},
                        {384, {{384, NULL}, {64, &brisk}, {12, &good}}},
                        {128, {{128, NULL}, {32, &good}}}}},
    {7, "5D 9D 5H 6H TH", {{0},
                           {96, {{96, NULL}, {12, &brisk}, {2, &fair}}},
                           {192, {{192, NULL}, {32, &brisk}, {6, &fair}, {2, &good}}},
                           {96, {{96, NULL}, {24, &fair}, {4, &good}}}}},
};
// clang-format on

typedef struct writer {
    const recipe *plan;
    planner *search;
    splitter *split;
    buffer *out;
} writer;

/* How a position's games go from there on. */
typedef struct outcome {
    size_t total;
    int longest;
} outcome;

static void add_outcome(outcome *whole, outcome part) {
    whole->total += part.total;
    whole->longest = part.longest + 1 > whole->longest ? part.longest + 1 : whole->longest;
}

/* As the house plays off its book. */
static outcome play_live(splitter *split, const hand_group *candidates) {
    if (candidates->count <= 2) {
        return (outcome){2 * candidates->count - 1, (int)candidates->count};
    }
    rated_guess shortlist[LIVE_WIDTH];
    splitter_load(split, candidates->hands, candidates->count);
    search_guesses(split, LIVE_WIDTH, shortlist);
    partition *parts = partition_by(split, candidates, shortlist[0].guess);
    outcome whole = {candidates->count, 1};
    for (size_t i = 0; i < parts->count; i++) {
        add_outcome(&whole, play_live(split, &parts->groups[i]));
    }
    free(parts);
    return whole;
}

static parlor_hand choose(const writer *state, const hand_group *candidates, int made) {
    const recipe *plan = state->plan;
    parlor_hand opening;
    if (made == 0 && plan->opening && !parlor_hand_parse(plan->opening, 0, &opening, NULL)) {
        return opening;
    }
    int stage = made < (int)COUNT_OF(plan->efforts) ? made : (int)COUNT_OF(plan->efforts) - 1;
    return plan_guess(state->search, candidates, plan->most_guesses - made, &plan->efforts[stage]);
}

static uint8_t *word_at(buffer *out, size_t offset) {
    return (uint8_t *)need(out->failed ? NULL : out->text) + offset;
}

static size_t add_blank_word(buffer *out) {
    buffer_add_bytes(out, (const uint8_t[BOOK_WORD_BYTES]){0}, BOOK_WORD_BYTES);
    return out->length - BOOK_WORD_BYTES;
}

/* Adds the position after `made` guesses and those below it, as far as they are worth keeping. */
static outcome write_position(const writer *state, const hand_group *candidates, int made) {
    buffer *out = state->out;
    outcome unaided = {SIZE_MAX};
    if (candidates->count < ALWAYS_KEPT) {
        outcome played = play_live(state->split, candidates);
        unaided = candidates->count <= 2 || made + played.longest <= state->plan->most_guesses
                      ? played
                      : unaided;
        if (unaided.total <= 2 * candidates->count) { /* see search_is_settled() */
            return unaided;
        }
    }
    parlor_hand guess = choose(state, candidates, made);
    size_t offset = add_blank_word(out);
    partition *parts = partition_by(state->split, candidates, guess);
    outcome whole = {candidates->count, 1};
    for (size_t i = 0; i < parts->count; i++) {
        add_outcome(&whole, write_position(state, &parts->groups[i], made + 1));
    }
    free(parts);

    if (unaided.total <= whole.total) {
        out->length = offset;
        return unaided;
    }
    size_t below = (out->length - offset) / BOOK_WORD_BYTES - 1;
    book_write_position(candidates->code, guess, below, word_at(out, offset));
    return whole;
}

/* A summary comes from the engine's own play, by the positions just written. */
static void write_summary(int size, parlor_method method, buffer *out) {
    opening_book book = {size, word_at(out, 0)};
    house *player = need(house_new(fastest_card_kernel(), book, (parlor_strategy){method}));
    parlor_cards_score score;
    parlor_error error;
    if (house_score(player, &score, &error) != PARLOR_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    house_free(player);
    book_write_summary(method, &score, word_at(out, 0));
}

void write_book(int size, buffer *out) {
    for (int word = 0; word < BOOK_OPENING; word++) {
        add_blank_word(out);
    }
    parlor_hand *hands = need(hands_list_all(size));
    hand_group answers = {.count = hands_possible(size), .hands = hands};
    writer state = {
        &recipes[size - 1], planner_new(size),
        need(splitter_new(fastest_card_kernel(), size, answers.count, estimate_guesses)), out};
    write_position(&state, &answers, 0);
    planner_free(state.search);
    splitter_free(state.split);
    free(hands);
    for (parlor_method method = 0; (int)method < SUMMARY_COUNT; method++) {
        write_summary(size, method, out);
    }
}

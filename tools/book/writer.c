#include "writer.h"

#include "cards/house.h"
#include "cards/search.h"
#include "common/array.h"
#include "need.h"
#include "planner.h"

/* A position with this many candidates is kept even if the live search plays it as well, to save
 * the time of that search. */
enum { ALWAYS_KEPT = 16 };

static const effort hasty = {2, {{1, &hasty}}};
static const effort fair = {16, {{6, &live_effort}}};
static const effort good = {48, {{24, &live_effort}}};

/* By size: the effort for the opening, the second guess, the third, and any later one. */
static const effort efforts[MAX_CARDS][4] = {
    {{16, {{16, &fair}}}, {16, {{16, &fair}}}, {16, {{16, &fair}}}, {16, {{16, &fair}}}},
    {{16, {{16, &fair}}}, {64, {{64, &fair}}}, {64, {{64, &fair}}}, {64, {{64, &fair}}}},
    {{128, {{64, &live_effort}, {24, &fair}, {8, &good}}},
     {256, {{256, &live_effort}, {24, &good}}},
     {256, {{256, &good}}},
     {256, {{64, &good}}}},
    {{96, {{48, &hasty}, {16, &live_effort}, {8, &fair}}},
     {192, {{96, &live_effort}, {12, &fair}, {3, &good}}},
     {384, {{128, &live_effort}, {8, &good}}},
     {128, {{32, &fair}}}},
    {{32, {{16, &hasty}, {4, &live_effort}}},
     {48, {{24, &hasty}, {5, &live_effort}}},
     {48, {{16, &live_effort}}},
     {24, {{8, &live_effort}}}},
};

static uint8_t *word_at(buffer *out, size_t offset) {
    return (uint8_t *)need(out->failed ? NULL : out->text) + offset;
}

static size_t add_blank_word(buffer *out) {
    buffer_add_bytes(out, (const uint8_t[BOOK_WORD_BYTES]){0}, BOOK_WORD_BYTES);
    return out->length - BOOK_WORD_BYTES;
}

/* Adds the position after `made` guesses and those below it, as far as they are worth keeping.
 * Returns the guesses from there on, over all its candidates. */
static size_t write_position(splitter *split, const hand_group *candidates, size_t made,
                             buffer *out) {
    size_t live_total = SIZE_MAX;
    if (candidates->count < ALWAYS_KEPT) {
        live_total = plan_total(split, candidates, &live_effort);
        if (live_total <= 2 * candidates->count) { /* see search_is_settled() */
            return live_total;
        }
    }
    size_t stage = made < COUNT_OF(efforts[0]) ? made : COUNT_OF(efforts[0]) - 1;
    parlor_hand guess = plan_guess(split, candidates, &efforts[split->columns.size - 1][stage]);

    size_t offset = add_blank_word(out);
    splitter_load(split, candidates->hands, candidates->count);
    partition *parts = need(splitter_partition(split, guess));
    size_t total = candidates->count;
    for (size_t i = 0; i < parts->count; i++) {
        total += write_position(split, &parts->groups[i], made + 1, out);
    }
    free(parts);

    if (live_total <= total) {
        out->length = offset;
        return live_total;
    }
    size_t below = (out->length - offset) / BOOK_WORD_BYTES - 1;
    book_write_position(candidates->code, guess, below, word_at(out, offset));
    return total;
}

/* The totals come from the engine's own play, by the positions just written. */
static void write_totals(int size, parlor_strategy strategy, buffer *out) {
    opening_book book = {size, word_at(out, 0)};
    house *player = need(house_new(fastest_card_kernel(), book, strategy));
    parlor_cards_totals totals;
    parlor_error error;
    if (house_measure(player, &totals, &error) != PARLOR_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    house_free(player);
    book_write_totals(totals, word_at(out, (size_t)strategy * BOOK_WORD_BYTES));
}

void write_book(int size, buffer *out) {
    for (int strategy = 0; strategy < PARLOR_STRATEGY_COUNT; strategy++) {
        add_blank_word(out);
    }
    parlor_hand *hands = need(hands_list_all(size));
    hand_group answers = {.count = hands_possible(size), .hands = hands};
    splitter *split =
        need(splitter_new(fastest_card_kernel(), size, answers.count, estimate_guesses));
    write_position(split, &answers, 0, out);
    splitter_free(split);
    free(hands);
    for (int strategy = 0; strategy < PARLOR_STRATEGY_COUNT; strategy++) {
        write_totals(size, (parlor_strategy)strategy, out);
    }
}

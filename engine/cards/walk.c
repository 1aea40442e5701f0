#include "cards/walk.h"

#include <stdlib.h>

#include "base/fail.h"
#include "common/array.h"

enum { BATCH = 32 * KERNEL_LANES };

typedef struct walk {
    walk_plan plan;
    parlor_error *error;
    size_t answers_played;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    parlor_hand guesses[PARLOR_CARDS_MAX_GUESSES];

    parlor_hand *hands;
    uint16_t *keys;                  /* for each hand: where its last feedback comes in the order */
    uint16_t key_of[FEEDBACK_CODES]; /* by code; full marks come first */
    uint32_t counts[FEEDBACK_CODES]; /* by key: the hands still to be sorted; zeros between sorts */
    uint32_t ends[FEEDBACK_CODES];   /* by key: where its stretch ends */
    uint16_t present[FEEDBACK_CODES]; /* the keys in the stretch that is being sorted */
} walk;

static void set_order(walk *state) {
    for (int code = 0; code < FEEDBACK_CODES; code++) {
        parlor_feedback told = feedback_decode((feedback_code)code);
        const int numbers[] = {told.correct_cards, told.lower_ranks, told.correct_ranks,
                               told.higher_ranks, told.correct_suits};
        int listed = 0;
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            listed = listed * CODE_BASE + numbers[i];
        }
        state->key_of[code] = (uint16_t)(1 + listed);
    }
    state->key_of[feedback_full_marks(state->plan.size)] = 0;
}

static void find_keys(walk *state, size_t first, size_t end, parlor_hand guess) {
    uint8_t cards[MAX_CARDS][BATCH];
    hand_columns batch = {state->plan.size, 0, {cards[0], cards[1], cards[2], cards[3], cards[4]}};
    feedback_code codes[BATCH];
    const card_kernel *kernel = fastest_card_kernel();
    probe prepared;
    probe_init(&prepared, guess);
    for (; first < end; first += batch.count) {
        hand_columns_fill(&batch, state->hands + first, end - first < BATCH ? end - first : BATCH);
        kernel->encode(&prepared, &batch, codes);
        for (size_t i = 0; i < batch.count; i++) {
            state->keys[first + i] = state->key_of[codes[i]];
        }
    }
}

static int compare_keys(const void *first, const void *second) {
    return *(const uint16_t *)first - *(const uint16_t *)second;
}

static void swap_hands(walk *state, size_t first, size_t second) {
    parlor_hand hand = state->hands[first];
    uint16_t key = state->keys[first];
    state->hands[first] = state->hands[second];
    state->keys[first] = state->keys[second];
    state->hands[second] = hand;
    state->keys[second] = key;
}

/* A counting sort in place: each swap puts one hand in its key's stretch for good. */
static void sort_by_key(walk *state, size_t first, size_t end) {
    uint16_t *present = state->present;
    size_t kinds = 0;
    for (size_t i = first; i < end; i++) {
        present[kinds] = state->keys[i];
        kinds += state->counts[state->keys[i]]++ == 0;
    }
    qsort(present, kinds, sizeof *present, compare_keys);
    for (size_t i = 0; i < kinds; i++) {
        first += state->counts[present[i]];
        state->ends[present[i]] = (uint32_t)first;
    }
    for (size_t i = 0; i < kinds; i++) {
        while (state->counts[present[i]] > 0) {
            size_t next = state->ends[present[i]] - state->counts[present[i]];
            uint16_t key = state->keys[next];
            swap_hands(state, next, state->ends[key] - state->counts[key]--);
        }
    }
}

static parlor_status end_game(walk *state, size_t guesses) {
    state->answers_played++;
    return !state->plan.visit || state->plan.visit(state->guesses, guesses, state->plan.context)
               ? PARLOR_OK
               : fail(state->error, PARLOR_CANCELLED, "Stopped before every answer was played.");
}

static parlor_status ask(walk *state, size_t first, size_t end, size_t made) {
    int size = state->plan.size;
    parlor_cards_position at = {size,        state->history,       made, state->hands + first,
                                end - first, state->answers_played};
    parlor_hand guess = {0};
    parlor_status status = state->plan.choose(&at, state->plan.context, &guess, state->error);
    state->guesses[made] = guess;
    if (status != PARLOR_OK) {
        return status;
    }
    if (!hand_is_valid(guess, size)) {
        return fail(state->error, PARLOR_BAD_STRATEGY, "The guess is not a hand of size %d.", size);
    }
    if (made + 1 == PARLOR_CARDS_MAX_GUESSES) {
        return fail(state->error, PARLOR_BAD_STRATEGY,
                    "This is a game's twentieth and last guess, and %zu hands still fit.",
                    at.candidate_count);
    }
    return PARLOR_OK;
}

/* Plays out the hands from `first` up to `end`, which are those that fit after `made` guesses. */
static parlor_status play(walk *state, size_t first, size_t end, size_t made) {
    if (end - first == 1) {
        state->guesses[made] = state->hands[first];
        return end_game(state, made + 1);
    }
    parlor_status status = ask(state, first, end, made);
    if (status != PARLOR_OK) {
        return status;
    }
    parlor_hand guess = state->guesses[made];
    find_keys(state, first, end, guess);
    sort_by_key(state, first, end);
    for (size_t next = first; first < end && status == PARLOR_OK; first = next) {
        while (next < end && state->keys[next] == state->keys[first]) {
            next++;
        }
        if (state->hands[first].cards == guess.cards) {
            status = end_game(state, made + 1);
        } else {
            if (next - first > 1) {
                state->history[made] =
                    (parlor_clue){guess, parlor_cards_feedback(state->hands[first], guess)};
            }
            status = play(state, first, next, made + 1);
        }
    }
    return status;
}

parlor_status walk_strategy(const walk_plan *plan, parlor_error *error) {
    size_t count = hands_possible(plan->size);
    walk *state = calloc(1, sizeof *state);
    if (!state) {
        return fail_no_memory(error);
    }
    state->plan = *plan;
    state->error = error;
    state->hands = hands_list_all(plan->size);
    state->keys = calloc(count, sizeof *state->keys);
    set_order(state);
    parlor_status status;
    if (state->hands && state->keys) {
        status = play(state, 0, count, 0);
    } else {
        status = fail_no_memory(error);
    }
    free(state->hands);
    free(state->keys);
    free(state);
    return status;
}

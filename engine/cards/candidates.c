/* Three of the five numbers in feedback depend on ranks alone. So the search first picks a hand's
 * ranks, in ascending order and within the bounds that `lower_ranks` and `higher_ranks` set, and
 * only if those fit does the kernel filter the ways to give them suits. After an opening guess at
 * five cards, that is some tens of thousands of hands instead of 2.6 million. */
#include "cards/candidates.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

/* Way number w gives column c the suit in bits 2c and 2c + 1 of w. */
enum { MAX_WAYS = 1 << 2 * MAX_CARDS };

typedef struct finder {
    const card_kernel *kernel;
    const position *at;
    candidate_visitor *visit;
    void *context;
    probe guesses[PARLOR_CARDS_MAX_GUESSES];

    /* By column, which is by place in a hand sorted by rank. */
    int least[MAX_CARDS];
    int most[MAX_CARDS];
    int ranks[MAX_CARDS];
    int repeats[MAX_CARDS];
    uint8_t cards[MAX_CARDS][MAX_WAYS];
} finder;

static int suit_in_way(size_t way, int column) {
    return (int)(way >> 2 * column & 3);
}

static void narrow(finder *search, int column, int least, int most) {
    search->least[column] = least > search->least[column] ? least : search->least[column];
    search->most[column] = most < search->most[column] ? most : search->most[column];
}

static void bound_ranks(finder *search, const probe *guess, parlor_feedback feedback) {
    int size = search->at->size;
    for (int column = 0; column < size; column++) {
        if (column < feedback.lower_ranks) {
            narrow(search, column, 0, guess->lowest - 1);
        } else if (column >= size - feedback.higher_ranks) {
            narrow(search, column, guess->highest + 1, RANKS - 1);
        } else {
            narrow(search, column, guess->lowest, guess->highest);
        }
    }
}

static bool correct_ranks_fit(const finder *search) {
    for (size_t i = 0; i < search->at->length; i++) {
        int correct = 0;
        for (int column = 0; column < search->at->size; column++) {
            uint8_t held = search->guesses[i].held[search->ranks[column]];
            correct += held >> (SUITS + search->repeats[column]) & 1;
        }
        if (correct != search->at->history[i].feedback.correct_ranks) {
            return false;
        }
    }
    return true;
}

/* Cards of one rank must have ascending suits, or a hand would come twice or repeat a card. */
static void visit_way(const finder *search, size_t way) {
    parlor_hand hand = {0};
    for (int column = 0; column < search->at->size; column++) {
        int suit = suit_in_way(way, column);
        if (search->repeats[column] > 0 && suit <= suit_in_way(way, column - 1)) {
            return;
        }
        hand = hand_with(hand, card_of(suit, search->ranks[column]));
    }
    search->visit(hand, search->context);
}

/* Changes the ranks in a column and keeps its suits, in batches that compilers vectorise. */
static void set_column(uint8_t *cards, size_t ways, uint8_t card) {
    for (uint8_t *batch = cards; batch < cards + ways; batch += KERNEL_LANES) {
        for (int lane = 0; lane < KERNEL_LANES; lane++) {
            batch[lane] = (batch[lane] & 3 << SUIT_SHIFT) | card;
        }
    }
}

static void pick_suits(finder *search) {
    hand_columns ways = {.size = search->at->size, .count = (size_t)1 << 2 * search->at->size};
    for (int column = 0; column < ways.size; column++) {
        ways.cards[column] = search->cards[column];
        set_column(ways.cards[column], ways.count,
                   column_card(search->ranks[column], 0, search->repeats[column]));
    }
    uint32_t fitting[MAX_WAYS / KERNEL_LANES];
    memset(fitting, 0xFF, sizeof fitting);
    if (ways.count < KERNEL_LANES) {
        fitting[0] = (1U << ways.count) - 1;
    }
    for (size_t i = 0; i < search->at->length; i++) {
        search->kernel->filter(&search->guesses[i], &ways,
                               feedback_encode(search->at->history[i].feedback), fitting);
    }
    for (size_t first = 0; first < ways.count; first += KERNEL_LANES) {
        for (uint32_t lanes = fitting[first / KERNEL_LANES]; lanes; lanes &= lanes - 1) {
            visit_way(search, first + (size_t)__builtin_ctz(lanes));
        }
    }
}

static void pick_ranks(finder *search, int column) {
    if (column == search->at->size) {
        if (correct_ranks_fit(search)) {
            pick_suits(search);
        }
        return;
    }
    int previous = column > 0 ? search->ranks[column - 1] : -1;
    int least = search->least[column];
    for (int rank = previous > least ? previous : least; rank <= search->most[column]; rank++) {
        search->ranks[column] = rank;
        search->repeats[column] =
            column > 0 && rank == previous ? search->repeats[column - 1] + 1 : 0;
        if (search->repeats[column] < SUITS) {
            pick_ranks(search, column + 1);
        }
    }
}

void candidates_visit(const card_kernel *kernel, const position *at, candidate_visitor *visit,
                      void *context) {
    finder search = {.kernel = kernel, .at = at, .visit = visit, .context = context};
    for (int column = 0; column < at->size; column++) {
        search.most[column] = RANKS - 1;
        for (size_t way = 0; way < (size_t)1 << 2 * at->size; way++) {
            search.cards[column][way] = column_card(0, suit_in_way(way, column), 0);
        }
    }
    for (size_t i = 0; i < at->length; i++) {
        if (feedback_contradiction(at->history[i].feedback, at->size)) {
            return;
        }
        probe_init(&search.guesses[i], at->history[i].guess);
        bound_ranks(&search, &search.guesses[i], at->history[i].feedback);
    }
    pick_ranks(&search, 0);
}

static void count_one(parlor_hand candidate, void *count) {
    (void)candidate;
    ++*(size_t *)count;
}

static size_t candidates_count(const position *at) {
    if (at->length == 0) {
        return hands_possible(at->size);
    }
    size_t count = 0;
    candidates_visit(fastest_card_kernel(), at, count_one, &count);
    return count;
}

parlor_status position_check(const position *at, parlor_error *error) {
    parlor_status status = hand_size_check(at->size, error);
    if (status != PARLOR_OK) {
        return status;
    }
    if (at->length > PARLOR_CARDS_MAX_GUESSES) {
        return fail(error, PARLOR_BAD_ARGUMENT, "A history has at most %d guesses, not %zu.",
                    PARLOR_CARDS_MAX_GUESSES, at->length);
    }
    for (size_t i = 0; i < at->length; i++) {
        if (!hand_is_valid(at->history[i].guess, at->size)) {
            return fail(error, PARLOR_BAD_HAND, "Guess %zu is not a hand of size %d.", i + 1,
                        at->size);
        }
    }
    return PARLOR_OK;
}

parlor_status candidates_explain_none(const position *at, parlor_error *error) {
    position start = {at->size, at->history, 1};
    while (start.length < at->length && candidates_count(&start) > 0) {
        start.length++;
    }
    const parlor_clue *clue = &at->history[start.length - 1];
    const char *reason = feedback_contradiction(clue->feedback, at->size);
    if (!reason) {
        reason = candidates_count(&(position){at->size, clue, 1}) > 0
                     ? "it contradicts the feedback before it, so the slip may be in either"
                     : "no hand gives those five numbers for that guess";
    }
    char guess[PARLOR_HAND_TEXT_SIZE];
    parlor_hand_print(clue->guess, guess);
    return fail(error, PARLOR_IMPOSSIBLE_FEEDBACK,
                "No answer fits the feedback on guess %zu (%s): %s. Count again, in the order "
                "correct cards, lower ranks, correct ranks, higher ranks, correct suits.",
                start.length, guess, reason);
}

static void append(parlor_hand candidate, void *context) {
    parlor_hand **end = context;
    *(*end)++ = candidate;
}

parlor_status parlor_cards_candidates(int size, const parlor_clue *history, size_t length,
                                      parlor_hand **hands, size_t *count, parlor_error *error) {
    position at = {size, history, length};
    parlor_status status = position_check(&at, error);
    if (status != PARLOR_OK) {
        return status;
    }
    *count = candidates_count(&at);
    if (!hands) {
        return PARLOR_OK;
    }
    parlor_hand *end = *hands = malloc((*count + 1) * sizeof **hands);
    if (!end) {
        return fail_no_memory(error);
    }
    candidates_visit(fastest_card_kernel(), &at, append, &end);
    hands_sort(*hands, *count);
    return PARLOR_OK;
}

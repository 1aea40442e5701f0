/* Shows how far below `thrifty` a priced deck can be played. The server does not use it. */
#include <inttypes.h>
#include <time.h>

#include "haggler.h"
#include "need.h"

static const char usage[] =
    "Usage: parlor_undercut SIZE WIDTH SEED...\n"
    "Prints a row of costs for the deck of a priced game with each SEED. SIZE is 2 or 3 cards, "
    "and\n"
    "WIDTH, from 1 to 256, is how many guesses the search plays out in each position.\n";

typedef struct search {
    haggler *state;
    size_t width;
} search;

static parlor_status choose(const parlor_cards_position *at, void *context, parlor_hand *guess,
                            parlor_error *error) {
    (void)error;
    const search *plan = context;
    hand_group candidates = {.count = at->candidate_count, .hands = at->candidates};
    *guess = haggle(plan->state, &candidates, plan->width);
    return PARLOR_OK;
}

static void check(parlor_status status, const parlor_error *error) {
    if (status != PARLOR_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static uint64_t house_cost(int size, parlor_strategy strategy) {
    parlor_cards_score score;
    parlor_error error;
    check(parlor_cards_score_house(size, strategy, &score, &error), &error);
    return parlor_cards_cost(&score, strategy.prices);
}

/* What the winning guesses cost: each card is in the same share of the answers. */
static uint64_t cost_of_answers(int size, const parlor_prices *prices) {
    uint64_t answers_with_a_card = hands_possible(size) * (uint64_t)size / DECK;
    return answers_with_a_card * (uint64_t)parlor_hand_price((parlor_hand){WHOLE_DECK}, prices);
}

/* Returns whether the search came in below `thrifty`. Its cost is the engine's own scoring. */
static bool print_row(int size, size_t width, const char *seed_text) {
    parlor_seed seed = parlor_seed_from_text(seed_text);
    parlor_random random;
    parlor_random_init(&random, &seed, "prices", 0);
    parlor_prices prices = parlor_prices_draw(&random);
    uint64_t best = house_cost(size, (parlor_strategy){PARLOR_METHOD_BEST, &prices});
    uint64_t thrifty = house_cost(size, (parlor_strategy){PARLOR_METHOD_THRIFTY, &prices});

    clock_t began = clock();
    search plan = {haggler_new(size, &prices, thrifty - cost_of_answers(size, &prices)), width};
    parlor_cards_score score;
    parlor_error error;
    check(parlor_cards_score_chooser(size, choose, &plan, &score, &error), &error);
    haggler_free(plan.state);
    uint64_t found = parlor_cards_cost(&score, &prices);
    printf("| %d | `%s` | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %.1f%% | %.0f |\n", size,
           seed_text, best, thrifty, found, 100 - 100 * (double)found / (double)thrifty,
           (double)(clock() - began) / CLOCKS_PER_SEC);
    fflush(stdout);
    return found < thrifty;
}

int main(int argc, char **argv) {
    long size = argc > 3 ? strtol(argv[1], NULL, 10) : 0;
    long width = argc > 3 ? strtol(argv[2], NULL, 10) : 0;
    if (size < PARLOR_PRICED_MIN_CARDS || size > PARLOR_PRICED_MAX_CARDS || width < 1 ||
        width > MOST_WIDTH) {
        fputs(usage, stderr);
        return 2;
    }
    puts("| Cards | Seed | `best` | `thrifty` | The search | Below `thrifty` | Seconds |\n"
         "|--:|---|--:|--:|--:|--:|--:|");
    bool undercuts = true;
    for (int i = 3; i < argc; i++) {
        undercuts &= print_row((int)size, (size_t)width, argv[i]);
    }
    return undercuts ? EXIT_SUCCESS : EXIT_FAILURE;
}

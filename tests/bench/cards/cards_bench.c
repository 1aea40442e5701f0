/* Prints the tables of the manual, and fails if play does not give the book's summaries.
 * Times are of this thread's processor. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cards/house/house.h"
#include "cards/house/search.h"

enum { GAMES = 2000, WILD_GAMES = 200, ANSWERS = 1024, GUESSES = 2000, REPEATS = 7 };

static void check(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "Failed: %s.\n", what);
        exit(EXIT_FAILURE);
    }
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static parlor_random dealer(int size) {
    parlor_seed seed = parlor_seed_from_text("benchmark");
    parlor_random random;
    parlor_random_init(&random, &seed, "deal", (uint64_t)size);
    return random;
}

/* Each returns something that depends on all its work, for the kernels to agree on. */
typedef uint64_t kernel_task(splitter *split, parlor_hand guess);

static uint64_t filter_task(splitter *split, parlor_hand guess) {
    uint32_t fitting[ANSWERS / KERNEL_LANES];
    for (size_t i = 0; i < ANSWERS / KERNEL_LANES; i++) {
        fitting[i] = UINT32_MAX;
    }
    probe prepared;
    probe_init(&prepared, guess);
    split->kernel->filter(&prepared, &split->columns, PLACE_RANKS + PLACE_SUITS, fitting);
    uint64_t sum = 0;
    for (size_t i = 0; i < ANSWERS / KERNEL_LANES; i++) {
        sum += fitting[i];
    }
    return sum;
}

/* In nanoseconds for one guess against one answer; the best of a few runs. */
static double time_task(kernel_task *task, const card_kernel *kernel, int size, uint64_t *result) {
    static parlor_hand hands[ANSWERS + GUESSES];
    parlor_random random = dealer(size);
    for (size_t i = 0; i < ANSWERS + GUESSES; i++) {
        hands[i] = parlor_hand_deal(size, &random);
    }
    splitter *split = splitter_new(kernel, size, ANSWERS, estimate_guesses);
    check(split, "out of memory");
    splitter_load(split, hands, ANSWERS);
    double least = 0;
    for (int run = 0; run < REPEATS; run++) {
        double start = microseconds();
        for (size_t i = 0; i < GUESSES; i++) {
            *result += task(split, hands[ANSWERS + i]);
        }
        double taken = microseconds() - start;
        least = run == 0 || taken < least ? taken : least;
    }
    splitter_free(split);
    return least * 1e3 / ANSWERS / GUESSES;
}

static void print_task(kernel_task *task, int size) {
    uint64_t results[2] = {0};
    double plain = time_task(task, &plain_card_kernel, size, &results[0]);
    double fastest = time_task(task, fastest_card_kernel(), size, &results[1]);
    check(results[0] == results[1], "the kernels disagree");
    printf(" %.2f | %.2f | %.1f |", plain, fastest, plain / fastest);
}

static void print_kernels(void) {
    const char *name = fastest_card_kernel()->name;
    printf(
        "| Cards | Filtering: plain, ns | %s, ns | Ratio | Scoring: plain, ns | %s, ns | Ratio |\n"
        "|--:|--:|--:|--:|--:|--:|--:|\n",
        name, name);
    for (int size = 2; size <= MAX_CARDS; size++) {
        printf("| %d |", size);
        print_task(filter_task, size);
        print_task(splitter_score, size);
        puts("");
    }
}

typedef struct timings {
    size_t count;
    double times[GAMES * PARLOR_CARDS_MAX_GUESSES];
} timings;

static int compare_times(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static void print_percentiles(timings *taken) {
    qsort(taken->times, taken->count, sizeof *taken->times, compare_times);
    printf(" %.0f | %.0f |", taken->times[taken->count / 2], taken->times[taken->count * 99 / 100]);
}

/* Asks for each guess after the first `length`, as a client would. Returns the time in all. */
static double time_game(parlor_hand answer, parlor_strategy strategy, parlor_clue *history,
                        size_t length, timings *guesses) {
    double total = 0;
    for (parlor_advice advice = {0}; advice.guess.cards != answer.cards; length++) {
        check(length < PARLOR_CARDS_MAX_GUESSES, "a game was lost");
        double start = microseconds();
        parlor_status status =
            parlor_cards_advise(parlor_hand_size(answer), strategy, history, length, &advice, NULL);
        total += guesses->times[guesses->count++] = microseconds() - start;
        check(status == PARLOR_OK, "advice was refused");
        history[length] = (parlor_clue){advice.guess, parlor_cards_feedback(answer, advice.guess)};
    }
    return total;
}

static void print_latency(int size, parlor_strategy strategy) {
    static timings guesses;
    static timings games;
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    parlor_random random = dealer(size);
    double total = 0;
    for (guesses.count = games.count = 0; games.count < GAMES; games.count++) {
        parlor_hand answer = parlor_hand_deal(size, &random);
        total += games.times[games.count] = time_game(answer, strategy, history, 0, &guesses);
    }
    printf("| %d | `%s` |", size, parlor_strategy_name(strategy));
    print_percentiles(&guesses);
    print_percentiles(&games);
    printf(" %.0f |", total / GAMES);

    guesses.count = 0;
    for (int game = 0; game < WILD_GAMES; game++) {
        parlor_hand answer = parlor_hand_deal(size, &random);
        parlor_hand opening = parlor_hand_deal(size, &random);
        history[0] = (parlor_clue){opening, parlor_cards_feedback(answer, opening)};
        time_game(answer, strategy, history, 1, &guesses);
    }
    print_percentiles(&guesses);
    puts("");
}

static void print_latencies(void) {
    puts("| Cards | Strategy | Guess: median, µs | 99% | Game: median, µs | 99% | Mean "
         "| Guess after a random opening: median, µs | 99% |\n"
         "|--:|---|--:|--:|--:|--:|--:|--:|--:|");
    for (int size = 1; size <= MAX_CARDS; size++) {
        print_latency(size, PARLOR_STRATEGY_CLASSIC);
        print_latency(size, PARLOR_STRATEGY_BEST);
    }
}

static void print_grouped(uint32_t number) {
    if (number >= 1000) {
        print_grouped(number / 1000);
        printf(",%03u", number % 1000);
    } else {
        printf(" %u", number);
    }
}

static void print_play(int size, parlor_strategy strategy) {
    house *player = house_new(fastest_card_kernel(), book_built_in(size), strategy);
    parlor_cards_score score;
    check(player && house_score(player, &score, NULL) == PARLOR_OK, "could not play");
    parlor_cards_totals played = score.totals;
    parlor_cards_totals stored = parlor_cards_house_totals(size, strategy);
    check(played.answers == stored.answers && played.guesses == stored.guesses &&
              played.worst == stored.worst && parlor_cards_is_house_tree(score.sha256),
          "play does not give the summary in the book");
    char opening[PARLOR_HAND_TEXT_SIZE];
    parlor_hand_print(house_opening(player), opening);
    print_grouped(played.guesses);
    printf(" | %.3f | %u | `%s` |", (double)played.guesses / played.answers, played.worst, opening);
    house_free(player);
}

static void print_totals(void) {
    puts("| Cards | Answers | `classic`: total | Mean | Worst | Opens "
         "| `best`: total | Mean | Worst | Opens |\n"
         "|--:|--:|--:|--:|--:|---|--:|--:|--:|---|");
    for (int size = 1; size <= MAX_CARDS; size++) {
        printf("| %d |", size);
        print_grouped((uint32_t)hands_possible(size));
        printf(" |");
        print_play(size, PARLOR_STRATEGY_CLASSIC);
        print_play(size, PARLOR_STRATEGY_BEST);
        puts("");
    }
}

int main(void) {
    print_kernels();
    puts("");
    print_latencies();
    puts("");
    print_totals();
    return EXIT_SUCCESS;
}

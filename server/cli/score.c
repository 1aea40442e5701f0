/* `parlor score`: a card strategy against every answer, from its tree or by asking a program. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "bot.h"
#include "cards/fields.h"
#include "cards/prices.h"
#include "cards/scores.h"
#include "command.h"
#include "core/call.h"
#include "deck.h"
#include "files.h"

/* A tree in which every guess tells some hands apart has fewer lines than answers: 39 MB. */
enum { MOST_TREE_MEBIBYTES = 48 };

typedef struct interview {
    bot bot;
    const parlor_prices *prices; /* or NULL */
    problem *problem;
    size_t length; /* of the history that was last asked about */
    parlor_clue history[PARLOR_CARDS_MAX_GUESSES];
    size_t positions;
    buffer *tree; /* NULL unless it is to be saved */
    progress_line progress;
} interview;

static void show_progress(interview *state, const parlor_cards_position *at) {
    if (progress_is_due(&state->progress)) {
        size_t answers = parlor_cards_house_totals(at->size, PARLOR_STRATEGY_BEST).answers;
        fprintf(stderr, "\rPlayed %zu of %zu answers (%zu%%), in %zu positions.",
                at->answers_played, answers, 100 * at->answers_played / answers, state->positions);
    }
}

static bool ask_for_guess(interview *state, const parlor_cards_position *at, parlor_hand *guess) {
    json_t *position = json_pack("{si so so*}", "cards", at->size, "history",
                                 history_to_json(at->history, at->length), "prices",
                                 state->prices ? prices_to_json(state->prices) : NULL);
    buffer question = {0};
    json_print_to(&question, position);
    buffer_add_char(&question, '\n');
    char answer[LONGEST_ANSWER];
    bool answered = bot_ask(&state->bot, must_have(question.text), answer, state->problem);
    buffer_free(&question);
    json_decref(position);
    parlor_error error;
    return answered &&
           (parlor_hand_parse(answer, at->size, guess, &error) == PARLOR_OK ||
            refuse(state->problem, 422, "bad_strategy",
                   "It printed \"%.40s\" where a hand was due. %s", answer, error.message));
}

static parlor_status choose(const parlor_cards_position *at, void *context, parlor_hand *guess,
                            parlor_error *error) {
    (void)error;
    interview *state = context;
    state->length = at->length;
    memcpy(state->history, at->history, at->length * sizeof *at->history);
    show_progress(state, at);
    if (!ask_for_guess(state, at, guess)) {
        return PARLOR_CANCELLED;
    }
    state->positions++;
    if (state->tree) {
        char text[PARLOR_HAND_TEXT_SIZE];
        parlor_hand_print(*guess, text);
        buffer_printf(state->tree, "%s\n", text);
    }
    return PARLOR_OK;
}

static bool score_bot(int size, const parlor_prices *prices, char **words, int64_t seconds,
                      buffer *tree, parlor_cards_score *score, problem *problem) {
    interview state = {
        .prices = prices, .problem = problem, .tree = tree, .progress = progress_begin()};
    if (!bot_start(&state.bot, words, seconds, problem)) {
        return false;
    }
    parlor_error error;
    parlor_status status = parlor_cards_score_chooser(size, choose, &state, score, &error);
    progress_end(&state.progress);
    if (status == PARLOR_OK && !bot_finish(&state.bot)) {
        complain(0, "%s: It went on printing after its last guess, which was ignored.", words[0]);
    }
    bot_stop(&state.bot);
    if (status != PARLOR_OK) {
        if (status != PARLOR_CANCELLED) {
            problem_from_engine(problem, &error, NULL);
        }
        problem_add_position(problem, state.history, state.length);
    }
    return status == PARLOR_OK;
}

static bool score_file(int size, const char *path, parlor_cards_score *score, problem *problem) {
    buffer tree = {0};
    bool scored = read_text_file(path, MOST_TREE_MEBIBYTES, &tree, problem) &&
                  tree_score(size, tree.text, tree.length, score, problem);
    buffer_free(&tree);
    return scored;
}

static void print_totals(const char *name, parlor_cards_totals totals) {
    printf("%-14s %9" PRIu32 " %8.4f %6" PRIu32, name, totals.guesses,
           (double)totals.guesses / totals.answers, totals.worst);
}

static void print_cost(const parlor_cards_score *score, const parlor_prices *prices) {
    uint64_t cost = parlor_cards_cost(score, prices);
    printf(" %9" PRIu64 " %10.4f", cost, (double)cost / score->totals.answers);
}

/* Only a priced deck has to be played, and only there does `thrifty` play. */
static void print_house(int size, parlor_strategy strategy) {
    char name[32];
    snprintf(name, sizeof name, "house %s", parlor_strategy_name(strategy));
    parlor_cards_score score;
    if (strategy.prices) {
        must_have(parlor_cards_score_house(size, strategy, &score, NULL) == PARLOR_OK ? &score
                                                                                      : NULL);
        print_totals(name, score.totals);
        print_cost(&score, strategy.prices);
        puts("");
    } else if (strategy.method != PARLOR_METHOD_THRIFTY) {
        print_totals(name, parlor_cards_house_totals(size, strategy));
        puts(parlor_cards_house_is_optimal(size, strategy) ? "  proved optimal" : "");
    }
}

static void print_report(int size, const parlor_cards_score *score, const parlor_prices *prices) {
    printf("Played against all %" PRIu32 " hands of %d card%s.\n\n%-14s %9s %8s %6s%s\n",
           score->totals.answers, size, size == 1 ? "" : "s", "Strategy", "Total", "Mean", "Worst",
           prices ? "      Cost  Mean cost" : "");
    print_totals("yours", score->totals);
    if (prices) {
        print_cost(score, prices);
    }
    puts("");
    for (parlor_method method = 0; (int)method < PARLOR_METHOD_COUNT; method++) {
        print_house(size, (parlor_strategy){method, prices});
    }
    printf("\n%7s %9s\n", "Guesses", "Games");
    for (uint32_t guesses = 1; guesses <= score->totals.worst; guesses++) {
        printf("%7" PRIu32 " %9" PRIu32 "\n", guesses, score->games[guesses]);
    }
    printf("\nsha256 %s\n", score->sha256);
}

static void print_as_json(int size, const parlor_cards_score *score, const parlor_prices *prices) {
    json_t *fields = strategy_score_to_json(size, score, prices);
    print_json(fields);
    json_decref(fields);
}

/* Cuts the words at "--", and returns those after it, or NULL if there is none. */
static char **cut_off_bot(char **words) {
    for (; *words; words++) {
        if (strcmp(*words, "--") == 0) {
            *words = NULL;
            return words + 1;
        }
    }
    return NULL;
}

static int run(char **words) {
    deck_flags deck;
    limit seconds = {"seconds", 10, 1, DAY / SECOND, "how long a program may take over a guess"};
    const char *save = NULL;
    bool as_json = false;
    const option options[] = {
        option_for_cards(&deck),
        option_for_prices(&deck),
        {"json", .help = "print the score as JSON", .on = &as_json},
        {"save", "FILE", "where to save a program's tree", .text = &save},
        option_for_limit(&seconds),
        {0},
    };
    char **bot_words = cut_off_bot(words);
    options_read(&score_command, options, words, bot_words ? 0 : 1);
    if (bot_words ? !*bot_words : save != NULL) {
        return complain(
            EXIT_USAGE,
            "%s needs a program, as in `parlor score --save tree.txt -- python3 bot.py`.",
            bot_words ? "--" : "--save");
    }
    if (!bot_words && deck.prices_path && strcmp(deck.prices_path, "-") == 0 &&
        strcmp(words[0], "-") == 0) {
        return complain(EXIT_USAGE, "The prices and the tree cannot both be on standard input.");
    }
    const parlor_prices *prices = deck_read_prices(&deck);
    problem fault = {0};
    if (save && !can_save_file(save, &fault)) {
        return report_fault(save, &fault);
    }
    int size = (int)deck.cards.value;
    parlor_cards_score score;
    buffer tree = {0};
    if (bot_words ? !score_bot(size, prices, bot_words, seconds.value, save ? &tree : NULL, &score,
                               &fault)
                  : !score_file(size, words[0], &score, &fault)) {
        buffer_free(&tree);
        return report_fault(bot_words ? bot_words[0] : words[0], &fault);
    }
    (as_json ? print_as_json : print_report)(size, &score, prices);
    must_have(tree.failed ? NULL : &tree);
    bool saved = !save || save_file(save, &tree, &fault);
    buffer_free(&tree);
    return saved ? EXIT_SUCCESS : report_fault(save, &fault);
}

const command score_command = {
    "score", "[--cards N] [--prices FILE] [--json] {FILE | [--save FILE] -- PROGRAM [ARGUMENT...]}",
    "Play a card strategy against every hand; - is standard input", run};

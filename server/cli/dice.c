/* Odds and rolls with no server. They come from the code that makes the API's replies, within the
 * limits of a job. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "command.h"
#include "common/utf8.h"
#include "dice/estimate.h"
#include "dice/options.h"
#include "dice/program.h"
#include "dice/program_report.h"
#include "dice/routes.h"
#include "files.h"
#include "odds_table.h"

typedef struct question {
    buffer text;
    const char *file; /* of a program */
    const char *seed;
    bool wants_roll;
    bool wants_json;
    bool wants_csv;
    progress_line progress;
    problem problem;
} question;

static bool show_progress(void *context, double done) {
    question *asked = context;
    if (progress_is_due(&asked->progress)) {
        fprintf(stderr, "\rWorking: %2d%%", (int)(done < 0.99 ? 100 * done : 99));
    }
    return true;
}

static void print_and_free(buffer *text) {
    fputs(must_have(text->text), stdout);
    buffer_free(text);
}

static void print_program(question *asked, const parlor_results *results) {
    if (asked->wants_csv) {
        buffer csv = {0};
        dice_program_print_csv(&csv, results, &asked->problem);
        print_and_free(&csv);
    }
    const parlor_output *output;
    for (size_t i = 0; !asked->wants_csv && (output = parlor_results_output(results, i)); i++) {
        fputs(i > 0 ? "\n" : "", stdout);
        print_odds_table(output);
    }
}

/* Each of these prints its answer unless JSON is wanted, and gives the reply or NULL. */
static json_t *answer_program(question *asked, json_t *request) {
    parlor_results *results = dice_program_run(
        request, &job_allowance, (parlor_progress){show_progress, asked}, &asked->problem);
    progress_end(&asked->progress);
    if (!results) {
        return NULL;
    }
    if (!asked->wants_json) {
        print_program(asked, results);
        json_object_set_new(request, "outcomes", json_false());
    }
    json_t *reply = dice_program_report(results, request, &asked->problem);
    parlor_results_free(results);
    return reply;
}

static json_t *answer_roll(question *asked, const json_t *request) {
    json_t *reply = dice_roll_reply(request, &asked->problem);
    if (reply && !asked->wants_json) {
        char *line = copy_text(json_text_or(reply, "text", ""));
        make_printable(line);
        puts(line);
        free(line);
    }
    return reply;
}

static json_t *answer_expression(question *asked, const json_t *request) {
    json_t *reply = dice_estimate_reply(request, &job_allowance,
                                        (parlor_progress){show_progress, asked}, &asked->problem);
    progress_end(&asked->progress);
    if (reply && asked->wants_csv) {
        buffer csv = {0};
        dice_print_csv(&csv, reply);
        print_and_free(&csv);
    } else if (reply && !asked->wants_json) {
        print_estimate_table(reply);
    }
    return reply;
}

static int answer(question *asked, bool is_program) {
    const char *text = asked->text.text;
    json_t *request =
        json_pack("{ss ss*}", is_program ? "program" : "expression", text, "seed", asked->seed);
    json_t *reply = is_program          ? answer_program(asked, request)
                    : asked->wants_roll ? answer_roll(asked, request)
                                        : answer_expression(asked, request);
    bool is_refused = !reply;
    reply = reply ? reply : problem_to_json(&asked->problem);
    if (asked->wants_json) {
        print_json(reply);
    }
    const char *source = asked->file && strcmp(asked->file, "-") != 0 ? asked->file : NULL;
    if (is_refused) {
        print_remark(source, "", reply, text);
    }
    size_t index;
    json_t *warning;
    json_array_foreach(json_object_get(reply, "warnings"), index, warning) {
        print_remark(source, "warning: ", warning, text);
    }
    json_decref(reply);
    json_decref(request);
    problem_clear(&asked->problem);
    return is_refused ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* The words that are not flags or their values, since `2d6 + 3` may be typed without quotes. */
static size_t count_arguments(char **words) {
    size_t count = 0;
    for (bool flags_ended = false; *words; words++) {
        bool is_flag = !flags_ended && strncmp(*words, "--", 2) == 0;
        count += !is_flag;
        flags_ended |= strcmp(*words, "--") == 0;
        words += is_flag && words[1] && (!strcmp(*words, "--program") || !strcmp(*words, "--seed"));
    }
    return count;
}

static int read_and_answer(question *asked, char **words, size_t count) {
    if (asked->file && !read_text_file(asked->file, 1, &asked->text, &asked->problem)) {
        return report_fault(asked->file, &asked->problem);
    }
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&asked->text, "%s%s", i > 0 ? " " : "", words[i]);
    }
    if (!utf8_is_valid(must_have(asked->text.text)) ||
        (asked->seed && !utf8_is_valid(asked->seed))) {
        return complain(EXIT_FAILURE, "What was typed is not UTF-8 text.");
    }
    bool is_program = asked->file || parlor_text_is_program(asked->text.text);
    if (asked->wants_roll && (is_program || asked->wants_csv)) {
        return complain(EXIT_USAGE, "--roll rolls an expression, and prints it as text or JSON.");
    }
    return answer(asked, is_program);
}

static int run(char **words) {
    question asked = {.progress = progress_begin()};
    const option options[] = {
        {"program", "FILE", "run a program in AnyDice's language; - is standard input",
         .text = &asked.file},
        {"roll", .help = "roll the expression once", .on = &asked.wants_roll},
        {"seed", "TEXT", "makes a roll or a sample repeatable", .text = &asked.seed},
        {"json", .help = "print the API's reply", .on = &asked.wants_json},
        {"csv", .help = "print the odds as CSV", .on = &asked.wants_csv},
        {0},
    };
    size_t count = count_arguments(words);
    options_read(&dice_command, options, words, count);
    if ((count > 0) == (asked.file != NULL)) {
        return complain(EXIT_USAGE, "Give an expression or a program: `parlor dice 4d6kh3`, or "
                                    "`parlor dice --program FILE`.");
    }
    if (asked.wants_json && asked.wants_csv) {
        return complain(EXIT_USAGE, "Give --json or --csv, and not both.");
    }
    reply_bytes.value = reply_bytes.most; /* no reply is sent */
    int status = read_and_answer(&asked, words, count);
    buffer_free(&asked.text);
    return status;
}

const command dice_command = {"dice", "EXPRESSION | --program FILE [--roll] [--json | --csv]",
                              "Print the odds of a dice expression or a program, or roll the dice",
                              run};

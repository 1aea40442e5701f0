#include "odds_table.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/memory.h"
#include "common/utf8.h"
#include "terminal.h"

enum { BAR_COLUMNS = 40, EIGHTHS = 8, MOST_BEFORE = 50, MOST_QUOTED = 110 };

static void print_bar(double share) {
    static const char *const ends[EIGHTHS] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    long length = lround(share * BAR_COLUMNS * EIGHTHS);
    fputs(length > 0 ? "  " : "", stdout);
    for (long i = 0; i < length / EIGHTHS; i++) {
        fputs("█", stdout);
    }
    puts(ends[length % EIGHTHS]);
}

/* What is possible never shows as 0%, and what is uncertain never as 100%. */
static void print_percent(double chance, bool is_certain) {
    if (chance < 0.00005 || (chance >= 0.99995 && !is_certain)) {
        printf("  %8s", chance < 0.5 ? "<0.01%" : ">99.99%");
    } else {
        printf("  %7.2f%%", 100 * chance);
    }
}

static int digits_in(int64_t number) {
    return snprintf(NULL, 0, "%" PRId64, number);
}

void print_odds_table(const parlor_output *output) {
    char *name = copy_text(output->name);
    make_printable(name);
    const parlor_output_row *rows = output->rows;
    size_t count = output->row_count;
    fputs(name, stdout);
    free(name);
    if (count == 0) {
        puts(": no outcomes");
        return;
    }
    printf(": mean %.2f, standard deviation %.2f\n", output->mean, output->stddev);
    int width = (int)fmax(5, fmax(digits_in(rows[0].value), digits_in(rows[count - 1].value)));
    double likeliest = 0;
    for (size_t i = 0; i < count; i++) {
        likeliest = fmax(likeliest, rows[i].probability);
    }
    printf("%*s  %8s  %8s\n", width, "value", "chance", "at least");
    for (size_t i = 0; i < count; i++) {
        printf("%*" PRId64, width, rows[i].value);
        print_percent(rows[i].probability, count == 1);
        print_percent(rows[i].at_least, i == 0);
        print_bar(rows[i].probability / likeliest);
    }
}

void print_estimate_table(const json_t *estimate) {
    const json_t *outcomes = json_object_get(estimate, "outcomes");
    parlor_output_row *rows = allocate((json_array_size(outcomes) + 1) * sizeof *rows);
    size_t index;
    json_t *each;
    json_array_foreach(outcomes, index, each) {
        rows[index] = (parlor_output_row){json_integer_or(each, "value", 0),
                                          json_number_or(each, "probability", 0),
                                          .at_least = json_number_or(each, "at_least", 0)};
    }
    print_odds_table(&(parlor_output){json_text_or(estimate, "expression", ""), rows, index,
                                      json_number_or(estimate, "mean", 0),
                                      json_number_or(estimate, "stddev", 0)});
    free(rows);
    if (json_object_get(estimate, "condition_probability")) {
        printf("The condition holds %.4g%% of the time.\n",
               100 * json_number_or(estimate, "condition_probability", 0));
    }
    double bound = json_number_or(estimate, "error_bound", 0);
    if (json_text_is(estimate, "method", "sampled")) {
        printf("Sampled from %" PRId64 " rolls: each \"at least\" is likely within %.2f%%.\n",
               json_integer_or(estimate, "samples", 0), 100 * bound);
    } else if (json_text_is(estimate, "method", "truncated")) {
        printf("Cut off so deep that no chance is wrong by more than %.1g.\n", bound);
    }
}

static bool ends_line(const char *at) {
    return !*at || *at == '\n' || *at == '\r';
}

/* Part of a long line stands for the whole. */
static void print_marked_line(const char *text, size_t start, size_t end) {
    const char *at = text;
    size_t index = 0;
    const char *next = text;
    for (size_t i = 0; i < start && *next; i++) {
        bool is_break = ends_line(next);
        utf8_next(&next);
        if (is_break || i + MOST_BEFORE < start) {
            at = next;
            index = i + 1;
        }
    }
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL); /* for wcwidth() */
    locale_t before = uselocale(unicode);
    buffer marks = {0};
    fputs("  ", stderr);
    for (size_t last = index + MOST_QUOTED; index < last && !ends_line(at); index++) {
        const char *letter = at;
        uint32_t point = utf8_next(&at);
        int columns = utf8_is_control(point) ? -1 : wcwidth((wchar_t)point);
        fwrite(columns < 0 ? " " : letter, 1, columns < 0 ? 1 : (size_t)(at - letter), stderr);
        for (int i = 0; index < end && i < abs(columns); i++) {
            buffer_add_char(&marks, index < start ? ' ' : '^');
        }
    }
    buffer_add(&marks, marks.length > 0 && marks.text[marks.length - 1] == '^' ? "" : "^");
    fprintf(stderr, "\n  %s\n", (char *)must_have(marks.text));
    buffer_free(&marks);
    uselocale(before);
    if (unicode) {
        freelocale(unicode);
    }
}

void print_remark(const char *source, const char *kind, const json_t *remark, const char *text) {
    buffer said = {0};
    int64_t line = json_integer_or(remark, "line", 0);
    if (line > 0) {
        buffer_printf(&said, "%s%sline %" PRId64 ": ", source ? source : "", source ? ", " : "",
                      line);
    }
    buffer_printf(&said, "%s%s", kind, json_text_or(remark, "detail", ""));
    make_printable(must_have(said.text));
    fflush(stdout);
    fprintf(stderr, "parlor: %s\n", said.text);
    buffer_free(&said);
    const json_t *span = json_object_get(remark, "span");
    if (span) {
        print_marked_line(text, (size_t)json_integer_or(span, "start", 0),
                          (size_t)json_integer_or(span, "end", 0));
    }
}

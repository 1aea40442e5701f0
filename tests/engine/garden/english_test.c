#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "fixtures.h"
#include "garden/reader/lexicon.h"
#include "garden/reader/scanner.h"
#include "support/suite.h"

static bool means_the_same(const parlor_rule *a, const parlor_rule *b) {
    parlor_comparison result;
    return !parlor_rule_compare(a, b, PARLOR_DEFAULT_CONFLICTS, NULL, &result, NULL) &&
           result.equivalent;
}

/* `meant` is cut up. */
static void check_case(const char *said, char *meant, bool may_be_accepted) {
    parlor_rule *readings[PARLOR_RULE_MAX_READINGS];
    size_t count;
    ck_assert_int_eq(parlor_rule_readings(said, readings, &count, NULL), PARLOR_OK);
    size_t expected = 0;
    char *rest;
    for (char *each = strtok_r(meant, "|\n", &rest); each; each = strtok_r(NULL, "|\n", &rest)) {
        parlor_rule *rule = rule_of(each);
        size_t matches = 0;
        for (size_t i = 0; i < count; i++) {
            matches += means_the_same(rule, readings[i]);
        }
        ck_assert_msg(matches == 1, "\"%s\" is read as%s %zu times", said, each, matches);
        parlor_rule_free(rule);
        expected++;
    }
    ck_assert_msg(count == expected, "\"%s\" has %zu readings", said, count);
    parlor_rule *rule;
    bool is_accepted = parlor_rule_parse(said, &rule, NULL) == PARLOR_OK;
    ck_assert_msg(is_accepted == (may_be_accepted && count == 1), "\"%s\"", said);
    parlor_rule_free(rule);
    while (count > 0) {
        parlor_rule_free(readings[--count]);
    }
}

static void for_each_case(void (*check)(const char *said, char *meant, bool may_be_accepted)) {
    FILE *cases = fopen("english.txt", "r");
    ck_assert_ptr_nonnull(cases);
    unsigned checked = 0;
    for (char line[512]; fgets(line, sizeof line, cases);) {
        char *arrow = strstr(line, " =>") ? strstr(line, " =>") : strstr(line, " ?>");
        if (*line != '#' && arrow) {
            *arrow = '\0';
            check(line, arrow + 3, arrow[1] == '=');
            checked++;
        }
    }
    fclose(cases);
    ck_assert_uint_gt(checked, 80);
}

START_TEST(what_people_say_has_just_its_readings) {
    for_each_case(check_case);
}
END_TEST

/* With a comma or a second "if", there could truly be a condition and what follows from it. */
static void check_after_when(const char *said, char *meant, bool may_be_accepted) {
    if (!may_be_accepted || strchr(meant, '|') || strchr(said, ',') || strstr(said, "if ")) {
        return;
    }
    buffer framed = {0};
    buffer_printf(&framed, "it's when %s", said);
    parlor_rule *read;
    if (parlor_rule_parse(framed.text, &read, NULL) == PARLOR_OK) {
        parlor_rule *rule = rule_of(meant);
        ck_assert_msg(means_the_same(read, rule), "\"%s\" is misread", framed.text);
        parlor_rule_free(rule);
        parlor_rule_free(read);
    }
    buffer_free(&framed);
}

START_TEST(a_rule_after_when_is_never_cut_in_two) {
    for_each_case(check_after_when);
}
END_TEST

#define A "atleast 1 Water"
#define B "Black above Grey"

static const struct {
    const char *text;
    parlor_span span;
    const char *says;
} faults[] = {
    {"", {0, 0}, "is empty"},
    {"Black above", {11, 11}, "stops too soon"},
    {"\xC2\xA0\xC2\xA0"
     "Black above Gr\xC3\xA9y",
     {14, 18},
     "\"grey\""},
    {"atlest 2 Water", {0, 6}, "\"atleast\""},
    {"at leest 2 Water", {3, 8}, "\"least\""},
    {"Black lfet of Grey", {6, 10}, "\"left\""},
    {"Black adjacant Grey", {6, 14}, "\"adjacent\""},
    {A " adn " B, {16, 19}, "\"and\""},
    {"atleast 100 Water", {8, 11}, "0 to 99"},
    {"atleast 4294967297 Water", {8, 18}, "0 to 99"},
    {"atleast -1 Water", {8, 10}, "0 to 99"},
    {"atleast 1.5 Water", {8, 11}, "whole number"},
    {"no plants and a black white stone", {14, 33}, "fits no square"},
    {"no water and exactly 2 plants touch a stone", {13, 43}, "cannot count"},
    {"a big plant is directly over a pond",
     {15, 23},
     "one large plant is in a higher row than a water square\""},
    {"a stone next to a xylophone", {18, 27}, "does not know the word \"xylophone\""},
    {"either a stone", {0, 6}, "needs a second part"},
    {A ")", {15, 16}, "could not follow \")\""},
    {A "\x1B", {15, 16}, "U+001B"},
    {"2 stones", {0, 8}, "\"exactly 2 Stone\", or else \"atleast 2 Stone\""},
};

START_TEST(a_refusal_blames_the_right_words) {
    parlor_rule *rule;
    parlor_error error;
    ck_assert_int_eq(parlor_rule_parse(faults[_i].text, &rule, &error), PARLOR_BAD_RULE);
    ck_assert_msg(strstr(error.message, faults[_i].says), "%s", error.message);
    ck_assert(error.has_span);
    ck_assert_uint_eq(error.span.start, faults[_i].span.start);
    ck_assert_uint_eq(error.span.end, faults[_i].span.end);
}
END_TEST

typedef struct vocabulary {
    unsigned count;
    char words[8192][LONGEST_WORD + 2];
} vocabulary;

static void list_word(const char *word, void *context) {
    vocabulary *known = context;
    ck_assert_uint_le(strlen(word), LONGEST_WORD);
    ck_assert_uint_lt(known->count, COUNT_OF(known->words));
    snprintf(known->words[known->count++], sizeof *known->words, "%s", word);
}

/* Most heaps of words do not parse, so these start from phrases that do. */
START_TEST(any_words_are_read_or_refused_with_an_example_that_is_understood) {
    static const char *const phrases[] = {
        "a stone", "no plants", "2 black", "water",   "every pond", "and",         "or",
        "but not", ",",         "if",      "is grey", "touches",    "in a corner", "in each row",
        "only",    "that",      "it",      "more",    "than"};
    static vocabulary known;
    visit_vocabulary(list_word, &known);
    parlor_random random = stream_for("words", 0);
    for (unsigned i = 0; i < 4000; i++) {
        buffer text = {0};
        for (unsigned j = 0; j <= 1 + i % 7; j++) {
            buffer_printf(&text, "%s ",
                          parlor_random_below(&random, 6)
                              ? phrases[parlor_random_below(&random, COUNT_OF(phrases))]
                              : known.words[parlor_random_below(&random, known.count)]);
        }
        parlor_rule *rule;
        parlor_error error;
        if (parlor_rule_parse(text.text, &rule, &error)) {
            ck_assert_msg(error.span.start <= error.span.end && error.span.end <= text.length &&
                              utf8_is_valid(error.message),
                          "%s", text.text);
            char *example = strstr(error.message, "say: \"");
            if (example) {
                parlor_rule *readings[PARLOR_RULE_MAX_READINGS];
                size_t count;
                parlor_rule_readings(example + strlen("say: "), readings, &count, NULL);
                ck_assert_msg(count > 0, "%s", example);
                while (count > 0) {
                    parlor_rule_free(readings[--count]);
                }
            }
        }
        parlor_rule_free(rule);
        buffer_free(&text);
    }
}
END_TEST

START_TEST(a_text_with_too_many_readings_is_never_accepted) {
    buffer text = {0};
    for (unsigned i = 1; i < 3000; i++) {
        buffer_add(&text, i % 2 ? "2 stones or a plant next to " : "water and not a black and ");
        if (i % 2 == 0 && (i < 40 || i % 500 == 0)) {
            size_t length = text.length;
            buffer_add(&text, "a white Buddha");
            parlor_rule *rule;
            ck_assert_int_eq(parlor_rule_parse(text.text, &rule, NULL), PARLOR_BAD_RULE);
            text.length = length;
        }
    }
    buffer_free(&text);
}
END_TEST

/* The scanner's room is worked out from this. */
START_TEST(no_rewrite_makes_too_many_words_of_one) {
    for (const entry *each = lexicon; each < lexicon + lexicon_size; each++) {
        size_t needed = 1;
        size_t made = each->plain && *each->plain;
        for (const char *at = each->pattern; *at; at++) {
            needed += (*at == ' ') - (size_t)(*at == '?' && at > each->pattern);
        }
        for (const char *at = each->plain; at && *at; at++) {
            made += *at == ' ';
        }
        ck_assert_msg(needed >= 1 && made <= MOST_REWRITTEN * needed, "%s", each->pattern);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, what_people_say_has_just_its_readings);
    tcase_add_test(tests, a_rule_after_when_is_never_cut_in_two);
    tcase_add_loop_test(tests, a_refusal_blames_the_right_words, 0, COUNT_OF(faults));
    tcase_add_test(tests, any_words_are_read_or_refused_with_an_example_that_is_understood);
    tcase_add_test(tests, a_text_with_too_many_readings_is_never_accepted);
    tcase_add_test(tests, no_rewrite_makes_too_many_words_of_one);
}

#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "fixtures.h"
#include "garden/solver/survey.h"
#include "support/suite.h"

#define A "atleast 1 Water"
#define B "Black above Grey"
#define C "exactly 2 Plant"

static const char *const spellings[][2] = {
    {"AT LEAST 2 rocks", "atleast 2 Stone"},
    {"atmost02ponds", "atmost 2 Water"},
    {" gray\r\n left\xC2\xA0of\tBuddha Statues ", "Grey leftof Buddha"},
    {"statue right-of budha", "Buddha rightof Buddha"},
    {"small next to large or small adjacent to empties",
     "Small adjacent Large or Small adjacent Empty"},
    {A " or " B " and " C, A " or (" B " and " C ")"},
    {A " and " B " xor " C " or " A, "((" A " and " B ") xor " C ") or " A},
    {A " and (" B " and (" C "))", A " and " B " and " C},
    {"(" A " xor " B ") xor " C, A " xor " B " xor " C},
    {"not(" A ")and not(" B " and " C ")", "not " A " and not (" B " and " C ")"},
    {"not (not (" A " or " B "))", "not not (" A " or " B ")"},
    {"atleast 99 Water", "atleast 99 Water"},
    {"at least two stones black large.", "atleast 2 Large Black Stone"},
    {"odd black feature in the centre", "odd Black in Centre"},
    {"even water piece on the edge", "even Water in Edge"},
    {"there is water", "atleast 1 Water"},
    {"no grey buddha statue", "atmost 0 Grey Buddha"},
    {"some plants but an empty square", "atleast 1 Plant and atleast 1 Empty"},
    {"more than 2 stones xor 2 or fewer plants", "atleast 3 Stone xor atmost 2 Plant"},
    {"fewer than 0 water or only 1 plant", "not atleast 0 Water or exactly 1 Plant"},
    {"fewer black than white stones in the top row",
     "more White Stone in Top than Black Stone in Top"},
    {"the same number of plants and stones", "asmany Plant as Stone"},
    {"all stones are black", "every Stone is Black"},
    {"each plant is in the same row as another plant", "every Plant samerow Plant"},
    {"every feature is in the left column", "every Feature is in Left"},
    {"at least 2 plants are in a corner", "atleast 2 Plant in Corner"},
    {"no plant touches water", "not Plant adjacent Water"},
    {"a stone is under some water", "Stone below Water"},
    {"either " A " or " B " but not both", A " xor " B},
    {"neither " A " nor " B, "atmost 0 Water and not " B},
    {"not both " A " and " B, "atmost 0 Water or not " B},
};

static void assert_prints_as(const char *text, const char *canonical) {
    parlor_rule *rule = rule_of(text);
    char *printed = parlor_rule_print(rule);
    ck_assert_str_eq(printed, canonical);
    free(printed);
    parlor_rule_free(rule);
}

START_TEST(a_rule_has_one_canonical_form) {
    assert_prints_as(spellings[_i][0], spellings[_i][1]);
}
END_TEST

static const struct {
    const char *before;
    const char *middle;
    const char *behind;
    unsigned most;
} limits[] = {
    {"not ", A, "", 64},
    {"(", A, ")", 64},
    {"not (", A " or " B, ")", 32},
    {A " xor ", A, "", 31},
    {"not ", "(" A " or " B " and " C ")", "", 63},
};

/* At the limit a rule is read, and so is its canonical form, though that may add brackets. */
START_TEST(limits_are_exact) {
    const unsigned repeats[] = {limits[_i].most, limits[_i].most + 1, 100000};
    for (size_t i = 0; i < COUNT_OF(repeats); i++) {
        buffer text = {0};
        for (unsigned j = 0; j <= 2 * repeats[i]; j++) {
            buffer_add(&text, j < repeats[i]    ? limits[_i].before
                              : j == repeats[i] ? limits[_i].middle
                                                : limits[_i].behind);
        }
        parlor_rule *rule;
        parlor_error error;
        ck_assert_int_eq(parlor_rule_parse(text.text, &rule, &error), i ? PARLOR_BAD_RULE : 0);
        if (rule) {
            char *printed = parlor_rule_print(rule);
            assert_prints_as(printed, printed);
            free(printed);
        } else {
            ck_assert_msg(strstr(error.message, "and no more"), "%s", error.message);
        }
        parlor_rule_free(rule);
        buffer_free(&text);
    }
}
END_TEST

START_TEST(printing_then_parsing_keeps_the_rule) {
    parlor_random random = stream_for("printing", 0);
    for (unsigned i = 0; i < 1000; i++) {
        parlor_rule *rule = random_rule(1 + i % PARLOR_RULE_MAX_ATOMS, 99, &random);
        char *printed = parlor_rule_print(rule);
        parlor_rule *again = rule_of(printed);
        bool same = true;
        for (const rule_node *a = rule->nodes, *b = again->nodes; a < after(rule->nodes);
             a++, b++) {
            same &= condition_key(a) == condition_key(b) && a->negations == b->negations &&
                    a->extent == b->extent;
        }
        ck_assert_msg(same, "%s", printed);
        free(printed);
        parlor_rule_free(rule);
        parlor_rule_free(again);
    }
}
END_TEST

START_TEST(damaged_text_is_read_or_refused_with_a_span_inside_it) {
    parlor_random random = stream_for("damage", 0);
    for (unsigned i = 0; i < 5000; i++) {
        char *text = random_rule_text(1 + i % 6, 20, &random);
        uint32_t place = parlor_random_below(&random, (uint32_t)strlen(text));
        text[place] = (char)parlor_random_below(&random, 256);
        parlor_rule *rule;
        parlor_error error;
        if (parlor_rule_parse(text, &rule, &error)) {
            ck_assert(error.span.start <= error.span.end && error.span.end <= strlen(text) &&
                      utf8_is_valid(error.message));
        }
        parlor_rule_free(rule);
        free(text);
    }
}
END_TEST

START_TEST(the_bitboard_judge_equals_the_literal_one) {
    parlor_random random = stream_for("judging", 0);
    for (unsigned i = 0; i < 30000; i++) {
        parlor_rule *rule = random_rule(i % 2 ? 1 : 1 + i % 7, i % 5 ? 4 : 18, &random);
        parlor_garden garden = random_garden(i % 17, &random);
        if (parlor_rule_judge(rule, &garden) != literally_follows(rule, &garden)) {
            ck_abort_msg("%s", parlor_rule_print(rule));
        }
        parlor_rule_free(rule);
    }
}
END_TEST

START_TEST(a_sheaf_is_judged_as_each_of_its_gardens_is) {
    parlor_random random = stream_for("sheaves", 0);
    for (unsigned i = 0; i < 600; i++) {
        parlor_rule *rule = random_rule(1, i % 5 ? 4 : 99, &random);
        unsigned sheaf = i % SURVEY_SHEAVES;
        verdicts whites = survey_condition(sheaf, rule->nodes);
        for (unsigned j = 0; j < SHEAF_GARDENS; j++) {
            if (parlor_rule_judge(rule, &survey_gardens(sheaf)[j]) !=
                (whites.words[j / 64] >> j % 64 & 1)) {
                ck_abort_msg("%s", parlor_rule_print(rule));
            }
        }
        parlor_rule_free(rule);
    }
}
END_TEST

START_TEST(whatever_the_master_says_she_understands) {
    parlor_random random = stream_for("sentences", 0);
    for (unsigned i = 0; i < 3000; i++) {
        parlor_rule *rule = random_rule(i % 3 ? 1 + i % 4 : 1 + i % 32, i % 7 ? 3 : 99, &random);
        char *sentence = parlor_rule_explain(rule);
        parlor_rule *heard = rule_of(sentence);
        parlor_comparison result;
        if (parlor_rule_compare(rule, heard, PARLOR_DEFAULT_CONFLICTS, NULL, &result, NULL) ||
            !result.equivalent) {
            ck_abort_msg("%s", sentence);
        }
        free(sentence);
        parlor_rule_free(rule);
        parlor_rule_free(heard);
    }
}
END_TEST

static const char *const sentences[][2] = {
    {"more Black than White Stone in Top",
     "there are more black features anywhere than white stones in the top row"},
    {"every Large Stone is in Corner", "every large stone (if any) is in a corner"},
    {"not odd Piece", "there is an even number of pieces (possibly none)"},
    {"atmost 1 Small", "there is at most 1 small feature (possibly none)"},
    {"not atleast 3 Stone", "there are at most 2 stones (possibly none)"},
    {"not atleast 1 Buddha", "there are no Buddhas"},
    {"not exactly 0 Water", "there is at least 1 water square"},
    {"not not exactly 2 Empty", "there are exactly 2 empty squares"},
    {"not exactly 2 Plant", "the number of plants is anything but 2"},
    {"not Grey adjacent Grey", "no grey feature touches another grey feature (diagonals count)"},
    {"Plant below Empty",
     "at least one plant is in a lower row than an empty square (their columns do not matter)"},
    {A " xor " C,
     "either there is at least 1 water square, or there are exactly 2 plants, but not both"},
    {"not (" A " and " C ")",
     "either there are no water squares, or the number of plants is anything but 2, or both"},
    {"not (" A " xor " C ")",
     "these two are either both true or both false: (1) there is at least 1 "
     "water square; (2) there are exactly 2 plants"},
    {"(" A " xor " C " xor " A ") and " C,
     "both of these are true: (1) an odd number of these are true: (1.1) there is at least 1 water "
     "square; (1.2) there are exactly 2 plants; (1.3) there is at least 1 water square; (2) there "
     "are exactly 2 plants"},
};

START_TEST(a_rule_is_explained) {
    parlor_rule *rule = rule_of(sentences[_i][0]);
    char *sentence = parlor_rule_explain(rule);
    buffer expected = {0};
    buffer_printf(&expected, "A garden follows the rule when %s.", sentences[_i][1]);
    ck_assert_str_eq(sentence, expected.text);
    buffer_free(&expected);
    free(sentence);
    parlor_rule_free(rule);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_rule_has_one_canonical_form, 0, COUNT_OF(spellings));
    tcase_add_test(tests, a_sheaf_is_judged_as_each_of_its_gardens_is);
    tcase_add_test(tests, whatever_the_master_says_she_understands);
    tcase_add_loop_test(tests, limits_are_exact, 0, COUNT_OF(limits));
    tcase_add_test(tests, printing_then_parsing_keeps_the_rule);
    tcase_add_test(tests, damaged_text_is_read_or_refused_with_a_span_inside_it);
    tcase_add_test(tests, the_bitboard_judge_equals_the_literal_one);
    tcase_add_loop_test(tests, a_rule_is_explained, 0, COUNT_OF(sentences));
}

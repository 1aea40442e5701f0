/* What text means, as its long form shows; and that the long form means the same. */
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "generator/expression.h"
#include "language/function.h"
#include "shortcuts/reading.h"
#include "support/suite.h"

static const char *const meanings[][2] = {
    {"d12", "1D12"},
    {"2D%", "2D100"},
    {"d%%7", "1D100 % 7"},
    {"3df", "3D[-1, 0, 1]"},
    {" 2 D 8 ", "2D8"},
    {"5d4DROPhighest2KeepLowest", "5D4 drop highest 2 keep lowest 1"},
    {"5d4 drop highest -2", "5D4 drop highest 1 - 2"},
    {"3d8kl2", "3D8 keep lowest 2"},
    {"3d8 KH", "3D8 keep highest 1"},
    {"3d8dh+3d8dl2", "3D8 drop highest 1 + 3D8 drop lowest 2"},
    {"3d8kh-2", "3D8 keep highest 1 - 2"},
    {"3d8ro2", "3D8 reroll = 2"},
    {"3d8ro>=7dl", "3D8 reroll >= 7 drop lowest 1"},
    {"3d8rr=2", "3D8 reroll = 2 unlimited times"},
    {"3d8rr≤2", "3D8 reroll <= 2 unlimited times"},
    {"d8!", "1D8 explode = 8 unlimited times"},
    {"d8!-2", "1D8 explode = 8 unlimited times - 2"},
    {"d8!7", "1D8 explode = 7 unlimited times"},
    {"d%!<=5", "1D100 explode <= 5 unlimited times"},
    {"2d[4, 9, -2]!", "2D[4, 9, -2] explode = 9 unlimited times"},
    {"d{n}!", "1D{n} explode >= {n} unlimited times"},
    {"d{n}@(2d4)!", "1D{n}@(2D4) explode >= {n} unlimited times"},
    {"6d8!!>=7kh4 count>=9", "6D8 explode >= 7 unlimited times keep highest 4 count >= 9"},
    {"2d6reroll≠3 1time reroll<-1(d4)times", "2D6 reroll != 3 reroll < -1 (1D4) times"},
    {"3d6 reroll = (2d4kh) keep highest (d3ro1)",
     "3D6 reroll = (2D4 keep highest 1) keep highest (1D3 reroll = 1)"},
    {"MAX(1,min(d4,2,3),(4))", "highest(1, lowest(1D4, 2, 3), 4)"},
    {"floor(3*d6/2)+ceil((d6/-4))", "floor(3 * 1D6 / 2) + ceil(1D6 / -4)"},
    {"d12<=3", "(1D12) <= 3"},
    {"2d20kh + 7 ≥ 18", "2D20 keep highest 1 + 7 >= 18"},
    {"1+(2d6)==7", "(1 + 2D6) == 7"},
    {"9 > 2d6", "9 > 2D6"},
    {"[1:4]!=2", "[1:4] != 2"},
    {"(1<2)<3", "(1 < 2) < 3"},
    {"((1-2))+(3-4)*(5×6)÷7", "1 - 2 + (3 - 4) * (5 * 6) / 7"},
    {"(2**3)^4^-5", "(2 ^ 3) ^ 4 ^ -5"},
    {"(-3)^2*-3^2", "(-3) ^ 2 * -3 ^ 2"},
    {"ROUND(-.50*d4)+trunc(abs(d4)/02.5)", "round(-0.50 * 1D4) + trunc(abs(1D4) / 2.5)"},
    {"!r [[turns(d6,9)]] # 2d6", "turns(1D6, 9)"},
    {"let{b}=2d6;3d6 dropmatching{b}countpairs≥{b}",
     "let {b} = 2D6; 3D6 drop matching {b} count pairs >= {b}"},
    {"((d6[a]))[b]", "(1D6[a])[b]"},
    {"([1:2])d(max(1,2))", "([1:2])D(highest(1, 2))"},
    {"\xEF\xBB\xBF"
     "d6\u00A0−\u202F1\t–\r\n2\n",
     "1D6 - 1 - 2"},
    {"d6 [ cold iron ] + 2[épée] # or 2d4 ]}", "1D6[cold iron] + 2[épée]"},
    {"(d6+1)[a # b−c]*2", "(1D6 + 1)[a # b−c] * 2"},
    {"(2[x])d6", "(2[x])D6"},
    {"{ Hit\u00A0 dice },{b}:{Hit dice}d{b}+{B}", "{Hit dice}, {b}: {Hit dice}D{b} + {B}"},
    {"007d006", "7D6"},
    {"d20 — 1 ‑ 2", "1D20 - 1 - 2"},
    {"２Ｄ６＋（５）[ｘ］]", "2D6 + 5[ｘ］]"},
    {"d20+5=>15", "1D20 + 5 >= 15"},
    {"d20=<5", "(1D20) <= 5"},
    {"`/rd20`", "1D20"},
    {"\"[[/r 2d6]]\"", "2D6"},
};

START_TEST(text_has_its_long_form) {
    char *printed = long_form_of(meanings[_i][0]);
    ck_assert_str_eq(printed, meanings[_i][1]);
    char *again = long_form_of(printed);
    ck_assert_str_eq(again, printed);
    free(printed);
    free(again);
}
END_TEST

static bool same_labels(const parlor_function *a, const parlor_function *b) {
    bool same = a->label_count == b->label_count;
    for (uint32_t i = 0; same && i < a->label_count; i++) {
        same = a->labels[i].node == b->labels[i].node &&
               strcmp(a->labels[i].text, b->labels[i].text) == 0;
    }
    return same;
}

static bool same_tree(const dice_tree *a, const dice_tree *b) {
    bool same = a->node_count == b->node_count && a->pool_count == b->pool_count &&
                a->clause_count == b->clause_count && a->face_count == b->face_count &&
                memcmp(a->pools, b->pools, a->pool_count * sizeof *a->pools) == 0 &&
                memcmp(a->faces, b->faces, a->face_count * sizeof *a->faces) == 0;
    for (uint32_t i = 0; same && i < a->node_count; i++) {
        dice_node x = a->nodes[i];
        dice_node y = b->nodes[i];
        same = x.op == y.op && x.left == y.left && x.right == y.right && x.value == y.value;
    }
    for (uint32_t i = 0; same && i < a->clause_count; i++) {
        dice_clause x = a->clauses[i];
        dice_clause y = b->clauses[i];
        same = x.kind == y.kind && x.operand == y.operand && x.limit == y.limit &&
               (dice_clause_selects(&x) || x.test == y.test);
    }
    return same;
}

static void check_round_trip(const char *text) {
    char *printed = long_form_of(text);
    parlor_function *typed = function_of(text);
    parlor_function *read_back = function_of(printed);
    if (!same_tree(&typed->tree, &read_back->tree) || !same_labels(typed, read_back)) {
        ck_abort_msg("%.300s became %.300s", text, printed);
    }
    parlor_function_free(typed);
    parlor_function_free(read_back);
    free(printed);
}

START_TEST(generated_expressions_read_back) {
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char *text =
            generate_expression((expression_style){3, 5, 8, 3, true, true, seed % 2}, seed);
        check_round_trip(text);
        free(text);
    }
}
END_TEST

START_TEST(expressions_at_the_limits_read_back) {
    char *texts[] = {
        repeated("d6+", "7", "", 1365),      repeated("dF!*", "dF!", "", 1023),
        repeated("-", "dF", "", 64),         repeated("(", "d4>=2", ")d2", 64),
        repeated("2^", "d3", "", 64),        repeated("max(d2,", "dF", ")", 64),
        repeated("", "d6", "reroll=1", 511),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        check_round_trip(texts[i]);
        free(texts[i]);
    }
}
END_TEST

static char *jumble(parlor_random *random) {
    static const char *const pieces[] = {
        "1",        "6",          "20",          "d",        "d6",
        "2d8",      "dF",         "%",           "+",        "-",
        "−",        "*",          "/",           "^",        "(",
        ")",        "[",          "]",           ":",        ",",
        "{",        "}",          "[é]",         "{x}@(d4)", "!",
        "!!",       "kh",         "dl",          "ro",       "rr1",
        ">=",       "<",          "=",           " ",        " #",
        "\x01",     "k",          "r",           "x",        "cs",
        "L",        ".",          "≠",           "(2)",      "max(",
        "floor(",   " times",     " reroll=1",   "\xFF",     " keep lowest",
        " count>2", " explode>5", "99999999999",
    };
    buffer text = {0};
    for (uint32_t left = 1 + parlor_random_below(random, 7); left > 0; left--) {
        buffer_add(&text, pieces[parlor_random_below(random, COUNT_OF(pieces))]);
    }
    return buffer_take(&text);
}

START_TEST(jumbled_text_reads_back_or_is_refused_with_a_span) {
    parlor_seed seed = seed_of(1);
    parlor_random random;
    parlor_random_init(&random, &seed, "jumble", 0);
    unsigned valid = 0;
    for (int i = 0; i < 100000; i++) {
        char *text = jumble(&random);
        parlor_expression *expression = NULL;
        parlor_error error = {0};
        if (parlor_expression_parse(text, NULL, &expression, &error) == PARLOR_OK) {
            valid++;
            if (!parlor_expression_variable(expression, 0) &&
                !parlor_expression_parameter(expression, 0)) {
                check_round_trip(text);
            }
        } else if (error.status != PARLOR_BAD_EXPRESSION || !error.has_span ||
                   error.span.start > error.span.end ||
                   error.span.end > utf8_count(text, strlen(text))) {
            ck_abort_msg("%s: %s", text, error.message);
        }
        parlor_expression_free(expression);
        free(text);
    }
    ck_assert_uint_gt(valid, 2000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_has_its_long_form, 0, COUNT_OF(meanings));
    tcase_add_test(tests, generated_expressions_read_back);
    tcase_add_test(tests, expressions_at_the_limits_read_back);
    tcase_add_test(tests, jumbled_text_reads_back_or_is_refused_with_a_span);
}

#include <stdlib.h>

#include "fixtures.h"
#include "garden/solver/encoding.h"
#include "garden/solver/goal.h"
#include "support/suite.h"

#define NEVER "atleast 17 Water"
#define PIGEONHOLE "atleast 6 Black and atleast 6 White and atleast 5 Grey"

static const struct {
    const char *a;
    const char *b;
    bool equivalent;
} pairs[] = {
    {"Plant above Water", "Water below Plant", true},
    {"Plant above Water", "Water above Plant", false},
    {"exactly 3 Grey", "atleast 3 Grey xor atleast 4 Grey", true},
    {"atleast 2 Stone", "Stone leftof Stone or Stone above Stone", true},
    {"atleast 1 Small or atleast 1 Large",
     "not (atmost 0 White and atmost 0 Black and atmost 0 Grey)", true},
    {"Small above Water or Large above Water",
     "Water below Plant or Water below Stone or Water below Buddha", true},
    {"atleast 5 Water", "atleast 5 Water and Water adjacent Water", true},
    {"atleast 4 Water", "atleast 4 Water and Water adjacent Water", false},
    {"Black adjacent Empty", "atleast 1 Black and atleast 1 Empty", false},
    {PIGEONHOLE, NEVER, true},
    {"odd Small xor odd Large", "odd White xor odd Black xor odd Grey", true},
    {"odd Stone in Edge xor odd Stone in Centre", "odd Stone", true},
    {"more Feature than Small", "atleast 1 Large", true},
    {"more Small than Large and asmany Small as Black and more Large than White", "atleast 1 Grey",
     false},
    {"every Stone is Black", "asmany Stone as Black Stone", true},
    {"every Water is in Corner", "atmost 0 Water in Centre", false},
    {"atleast 2 Plant", "Plant samerow Plant or Plant above Plant", true},
    {"every Piece adjacent Water and exactly 1 Water", NEVER, true},
    {"atleast 6 Black and atleast 5 White and atleast 5 Grey", NEVER, false},
    {"atleast 7 Plant and atleast 6 Water and not Plant adjacent Water", NEVER, true},
    {"exactly 16 Small and exactly 16 Grey and exactly 16 Plant", NEVER, false},
};

static parlor_status compare(const parlor_rule *a, const parlor_rule *b, uint32_t conflicts,
                             bool pretty, parlor_comparison *result) {
    parlor_random random = stream_for("compare", 0);
    parlor_status status =
        parlor_rule_compare(a, b, conflicts, pretty ? &random : NULL, result, NULL);
    if (status == PARLOR_OK && !result->equivalent) {
        const parlor_garden *shown = &result->counterexample;
        ck_assert(literally_follows(a, shown) != literally_follows(b, shown));
    }
    return status;
}

START_TEST(known_pairs_are_decided_and_no_budget_changes_an_answer) {
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        parlor_rule *a = rule_of(pairs[i / 2].a);
        parlor_rule *b = rule_of(pairs[i / 2].b);
        parlor_comparison full;
        ck_assert(!compare(a, b, UINT32_MAX, i % 2, &full));
        ck_assert_msg(full.equivalent == pairs[i / 2].equivalent, "%s", pairs[i / 2].a);
        for (uint32_t conflicts = 0; conflicts < 2000; conflicts = 2 * conflicts + 1) {
            parlor_comparison cut;
            parlor_status status = compare(a, b, conflicts, i % 2, &cut);
            ck_assert(status == PARLOR_UNDECIDED
                          ? !cut.equivalent
                          : cut.equivalent == full.equivalent &&
                                same_garden(&cut.counterexample, &full.counterexample));
        }
        parlor_rule_free(a);
        parlor_rule_free(b);
    }
}
END_TEST

START_TEST(a_tiny_budget_is_undecided) {
    parlor_rule *a = rule_of(PIGEONHOLE);
    parlor_rule *b = rule_of(NEVER);
    parlor_comparison result;
    ck_assert_int_eq(compare(a, b, 1, false, &result), PARLOR_UNDECIDED);
    ck_assert_int_eq(compare(a, b, 1, true, &result), PARLOR_UNDECIDED);
    parlor_rule_free(a);
    parlor_rule_free(b);
}
END_TEST

/* The solver alone, with no survey before it and no judge after it. A garden is planted that meets
 * the goal, so "none" is wrong too, at any number of pieces. */
START_TEST(the_solver_finds_a_witness_wherever_one_was_planted) {
    parlor_random random = stream_for("planting", 0);
    for (unsigned i = 0; i < 600; i++) {
        parlor_rule *rule = random_rule(1 + i % 32, i % 3 ? 5 : 17, &random);
        unsigned pieces = i % 17;
        parlor_garden garden = random_garden(pieces, &random);
        goal aim = {.rule = rule, .follows = literally_follows(rule, &garden)};
        formula graph;
        encoding question;
        encoding_open(&question, &graph, goal_formula(&aim, &graph), PARLOR_DEFAULT_CONFLICTS);
        wish sized = {pieces, pieces, TERM_TRUE};
        ck_assert_int_eq(encoding_solve(&question, sized, SAT_NO_LIMIT, &garden), SAT_FOUND);
        ck_assert(literally_follows(rule, &garden) == aim.follows && pieces_of(&garden) == pieces);
        encoding_close(&question);
        parlor_rule_free(rule);
    }
}
END_TEST

START_TEST(random_pairs_get_true_counterexamples) {
    parlor_random random = stream_for("pairs", 0);
    for (unsigned i = 0; i < 500; i++) {
        parlor_rule *a = random_rule(1 + i % 4, 17, &random);
        parlor_rule *b = random_rule(1 + i % 7, 17, &random);
        parlor_comparison plain;
        parlor_comparison pretty;
        ck_assert(!compare(a, b, PARLOR_DEFAULT_CONFLICTS, false, &plain));
        ck_assert(!compare(a, b, PARLOR_DEFAULT_CONFLICTS, true, &pretty));
        ck_assert(plain.equivalent == pretty.equivalent);
        parlor_rule_free(a);
        parlor_rule_free(b);
    }
}
END_TEST

static size_t generate(parlor_garden_order order, uint64_t seed, parlor_garden *gardens) {
    parlor_random random = stream_for("generate", seed);
    size_t found;
    ck_assert(
        !parlor_garden_generate(&order, PARLOR_DEFAULT_CONFLICTS, &random, gardens, &found, NULL));
    for (size_t i = 0; i < found; i++) {
        bool repeated = false;
        for (size_t j = 0; j < i + order.avoid_count; j++) {
            repeated |= same_garden(&gardens[i], j < i ? &gardens[j] : &order.avoid[j - i]);
        }
        ck_assert(!repeated && literally_follows(order.rule, &gardens[i]) == order.follows);
    }
    return found;
}

static const struct {
    const char *rule;
    unsigned fewest;
    unsigned most;
} sizes[] = {
    {"Black adjacent Water", 3, 7},
    {"exactly 4 Water and not Water adjacent Water and exactly 3 Buddha", 3, 7},
    {"atleast 14 Stone or atleast 7 Water", 7, 7},
    {"atleast 14 Empty or atleast 12 Plant", 0, 2},
    {"atleast 9 Large and atleast 2 Water", 11, 12},
    {"atleast 13 Grey or atleast 9 Water", 9, 10},
    {"atmost 0 Empty and atmost 1 Small and not Plant leftof Stone", 16, 16},
};

START_TEST(gardens_are_as_sparse_as_the_rule_allows) {
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        parlor_rule *rule = rule_of(sizes[i].rule);
        parlor_garden gardens[100];
        ck_assert_uint_eq(generate((parlor_garden_order){rule, true, 100}, i, gardens), 100);
        for (size_t j = 0; j < 100; j++) {
            unsigned pieces = pieces_of(&gardens[j]);
            ck_assert_msg(pieces >= sizes[i].fewest && pieces <= sizes[i].most, "%s",
                          sizes[i].rule);
        }
        parlor_rule_free(rule);
    }
}
END_TEST

/* One piece, of 19 kinds on 16 squares, or none. */
START_TEST(a_rule_with_few_gardens_yields_each_once) {
    parlor_rule *rule = rule_of("atmost 14 Empty");
    parlor_garden gardens[500];
    size_t total = 0;
    const size_t expected[] = {100, 100, 100, 5, 0};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        parlor_garden_order order = {rule, false, 100, gardens, total};
        ck_assert_uint_eq(generate(order, i, gardens + total), expected[i]);
        total += expected[i];
    }
    parlor_rule_free(rule);
}
END_TEST

START_TEST(the_seed_chooses_between_gardens_that_no_walk_connects) {
    parlor_rule *rule = rule_of("exactly 16 Water or exactly 16 Small");
    unsigned flooded = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        parlor_garden garden;
        ck_assert_uint_eq(generate((parlor_garden_order){rule, true, 1}, seed, &garden), 1);
        flooded += garden.squares[0] == 1;
    }
    ck_assert(flooded > 0 && flooded < 40);
    parlor_rule_free(rule);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, known_pairs_are_decided_and_no_budget_changes_an_answer);
    tcase_add_test(tests, a_tiny_budget_is_undecided);
    tcase_add_test(tests, the_solver_finds_a_witness_wherever_one_was_planted);
    tcase_add_test(tests, random_pairs_get_true_counterexamples);
    tcase_add_test(tests, gardens_are_as_sparse_as_the_rule_allows);
    tcase_add_test(tests, a_rule_with_few_gardens_yields_each_once);
    tcase_add_test(tests, the_seed_chooses_between_gardens_that_no_walk_connects);
}

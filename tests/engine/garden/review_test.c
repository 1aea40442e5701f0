#include "fixtures.h"
#include "garden/secrets/candidate.h"
#include "support/suite.h"

static bool fits(const parlor_rule *rule, const parlor_garden_entry *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (parlor_rule_judge(rule, &table[i].garden) != table[i].follows) {
            return false;
        }
    }
    return true;
}

static bool are_equivalent(const parlor_rule *a, const parlor_rule *b) {
    parlor_comparison result;
    ck_assert(!parlor_rule_compare(a, b, PARLOR_DEFAULT_CONFLICTS, NULL, &result, NULL));
    return result.equivalent;
}

static void build_carelessly(parlor_garden_game *game, unsigned gardens, unsigned pieces) {
    parlor_random random = stream_for("careless", gardens);
    while (parlor_garden_game_progress(game).gardens < gardens) {
        parlor_garden garden = random_garden(pieces, &random);
        parlor_garden_move move;
        if (!parlor_garden_game_build(game, &garden, true, &move, NULL)) {
            ck_assert(!parlor_garden_game_apply(game, &move, NULL));
        }
    }
}

static parlor_garden_review *check_review(const parlor_garden_game *game,
                                          const parlor_rule *secret) {
    size_t count;
    const parlor_garden_entry *table = parlor_garden_game_table(game, &count);
    parlor_garden_review *review;
    ck_assert(!parlor_garden_game_review(game, &review, NULL));
    ck_assert_ptr_null(parlor_garden_review_step(review, count - 1));
    for (size_t i = 0; i + 1 < count; i++) {
        const parlor_garden_step *step = parlor_garden_review_step(review, i);
        ck_assert_uint_eq(step->turn, table[i + 1].turn);
        ck_assert(i == 0 || step->fitting <= step[-1].fitting);
        ck_assert(step->rival || step->is_estimated || step->fitting <= 1);
        ck_assert(!step->rival ||
                  (fits(step->rival, table, i + 2) && !are_equivalent(step->rival, secret)));
        ck_assert(!step->has_better || table[i + 1].by_student);
    }
    return review;
}

START_TEST(a_review_narrows_to_the_secret_with_true_rivals) {
    parlor_garden_level level = level_at((unsigned)_i);
    for (unsigned number = 1; number <= 6; number++) {
        parlor_seed seed = seed_numbered(number);
        parlor_garden_game *game;
        parlor_rule *secret = deal_game(level, &seed, &game);
        build_carelessly(game, number % 3 ? number : 80, number % 3 ? 5 : number / 3);
        let_student_play(game, level, &seed);
        parlor_garden_review *review = check_review(game, secret);
        size_t count;
        parlor_garden_game_table(game, &count);
        const parlor_garden_step *last = parlor_garden_review_step(review, count - 2);
        ck_assert(last->fitting >= 1 && last->fitting <= 3 && !last->is_estimated);
        ck_assert(level.number > 2 || !parlor_garden_review_step(review, 0)->is_estimated);
        parlor_garden_review_free(review);
        parlor_rule_free(secret);
        parlor_garden_game_free(game);
    }
}
END_TEST

typedef struct tally {
    parlor_garden_level level;
    const parlor_garden_entry *table;
    size_t gardens;
    const parlor_garden *tried[2];
    size_t fitting;
    size_t white[2];
} tally;

static bool count_if_fitting(void *context, candidate found) {
    tally *counts = context;
    parlor_rule rule;
    candidate_to_rule(catalogue_through(LONG_UNIVERSALS), found, &rule);
    if (fits(&rule, counts->table, counts->gardens) &&
        candidate_is_secret(counts->level, found, SURVEY_TYPICAL_SHEAVES)) {
        counts->fitting++;
        for (size_t i = 0; i < 2; i++) {
            counts->white[i] += parlor_rule_judge(&rule, counts->tried[i]);
        }
    }
    return true;
}

static size_t minority(const tally *counts, size_t which) {
    size_t white = counts->white[which];
    return 2 * white < counts->fitting ? white : counts->fitting - white;
}

/* Every secret of the level is put before the plain judge. */
START_TEST(its_counts_and_better_gardens_are_true) {
    static const uint64_t no_gardens[MOST_CONDITIONS];
    parlor_garden_level level = {(unsigned)_i / 3, (unsigned)_i % 3 + 1};
    parlor_garden_game *game;
    parlor_rule *secret = deal_game(level, &(parlor_seed){{7}}, &game);
    build_carelessly(game, 8, 2);
    parlor_garden_review *review = check_review(game, secret);
    const parlor_garden_entry *table = parlor_garden_game_table(game, &(size_t){0});
    unsigned bettered = 0;
    for (size_t i = 0; i < 8; i++) {
        const parlor_garden_step *step = parlor_garden_review_step(review, i);
        tally counts = {level, table, i + 2, {&table[i + 2].garden, &step[1].better}};
        search_candidates(plan_of(level),
                          (candidate_search){no_gardens, .stride = 1, .visit = count_if_fitting,
                                             .context = &counts});
        if (step->is_estimated) {
            ck_assert(step->fitting < 2 * counts.fitting && counts.fitting < 2 * step->fitting);
        } else if (is_listed(plan_of(level))) {
            ck_assert_uint_eq(step->fitting, counts.fitting);
            ck_assert(!step[1].has_better ||
                      10 * minority(&counts, 1) >= 10 * minority(&counts, 0) + counts.fitting);
            bool follows = parlor_rule_judge(secret, &step[1].better);
            size_t left = follows ? counts.white[1] : counts.fitting - counts.white[1];
            ck_assert_uint_eq(step[1].better_fitting, step[1].has_better ? left : 0);
        }
        bettered += step[1].has_better;
    }
    ck_assert_uint_gt(bettered, 0);
    parlor_garden_review_free(review);
    parlor_rule_free(secret);
    parlor_garden_game_free(game);
}
END_TEST

START_TEST(a_rule_of_ones_own_has_rivals_and_nothing_else) {
    parlor_rule *secret = rule_of("more Stone than Plant");
    parlor_garden_game *game = game_on(secret, 0);
    build_carelessly(game, 4, 5);
    parlor_garden_review *review = check_review(game, secret);
    const parlor_garden_step *step = parlor_garden_review_step(review, 1);
    ck_assert(step->rival && !step->fitting && !step->is_estimated && !step->has_better);
    parlor_garden_review_free(review);
    parlor_rule_free(secret);
    parlor_garden_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_review_narrows_to_the_secret_with_true_rivals, 0, ALL_LEVELS);
    tcase_add_loop_test(tests, its_counts_and_better_gardens_are_true, 0, 6);
    tcase_add_test(tests, a_rule_of_ones_own_has_rivals_and_nothing_else);
}

#include <stdlib.h>
#include <string.h>

#include "fixtures.h"
#include "garden/play/hint.h"
#include "garden/play/traits.h"
#include "garden/secrets/candidate.h"
#include "support/suite.h"

typedef struct hints {
    char texts[PARLOR_GARDEN_HINTS][PARLOR_HINT_TEXT_SIZE];
} hints;

static hints hints_for(const parlor_rule *secret, parlor_garden_level level) {
    hints all;
    for (unsigned i = 0; i < PARLOR_GARDEN_HINTS; i++) {
        ck_assert(!rule_hint(secret, level, i, all.texts[i], NULL));
        ck_assert_msg(all.texts[i][strlen(all.texts[i]) - 1] == '.', "cut short: %s", all.texts[i]);
    }
    return all;
}

/* Whether a hint could be given truthfully of a rule. */
static bool is_true_of(const char *hint, const parlor_rule *rule) {
    bool is_denial = strncmp(hint, "The rule is not \"", strlen("The rule is not \"")) == 0;
    bool matches = false;
    for (topic each = 0; each < TOPICS; each++) {
        buffer said = {0};
        if (is_denial) {
            buffer_add(&said, "The rule is not \"");
            rule_print(rule->nodes, &said);
            buffer_add(&said, "\".");
        } else {
            traits_tell(traits_of_rule(rule), each, &said);
        }
        matches |= strcmp(said.text, hint) == 0;
        buffer_free(&said);
    }
    return matches != is_denial || strstr(hint, "give the rule away");
}

static parlor_rule others[3000];
static size_t other_count;

static bool list_secret(void *level, candidate found) {
    if (candidate_is_secret(*(parlor_garden_level *)level, found, SURVEY_TYPICAL_SHEAVES)) {
        candidate_to_rule(catalogue_through(PARITIES), found, &others[other_count++]);
    }
    return true;
}

static size_t keep_those_told(const char *hint, const parlor_rule **left, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        left[kept] = left[i];
        kept += is_true_of(hint, left[i]);
    }
    return kept;
}

START_TEST(each_hint_rules_out_some_secrets_and_leaves_two) {
    static const uint64_t no_gardens[MOST_CONDITIONS];
    parlor_garden_level level = {(unsigned)_i / 2, (unsigned)_i % 2 + 1};
    search_candidates(plan_of(level), (candidate_search){no_gardens, .stride = 1,
                                                         .visit = list_secret, .context = &level});
    for (size_t secret = 0; secret < other_count; secret += 1 + other_count / 60) {
        static const parlor_rule *left[COUNT_OF(others)];
        size_t count = other_count;
        for (size_t i = 0; i < count; i++) {
            left[i] = &others[i];
        }
        hints given = hints_for(&others[secret], level);
        for (unsigned i = 0; i < PARLOR_GARDEN_HINTS; i++) {
            size_t before = count;
            count = keep_those_told(given.texts[i], left, count);
            ck_assert(is_true_of(given.texts[i], &others[secret]));
            ck_assert_msg(count >= 2 && (count < before || before == 2), "%s: %s",
                          parlor_rule_print(&others[secret]), given.texts[i]);
        }
    }
}
END_TEST

START_TEST(a_secret_of_two_conditions_gets_four_true_hints_on_different_topics) {
    parlor_garden_level level = {(unsigned)_i / 2, (unsigned)_i % 2 + 4};
    parlor_random random = stream_for("hints", (uint64_t)_i);
    for (unsigned number = 0; number < 30; number++) {
        parlor_rule *secret;
        ck_assert(!parlor_rule_draw(level, &random, &secret, NULL));
        hints given = hints_for(secret, level);
        for (unsigned i = 0; i < PARLOR_GARDEN_HINTS; i++) {
            ck_assert(is_true_of(given.texts[i], secret) && !strstr(given.texts[i], "away"));
            ck_assert(i == 0 || strcmp(given.texts[i], given.texts[i - 1]) != 0);
        }
        parlor_rule_free(secret);
    }
}
END_TEST

START_TEST(a_rule_of_ones_own_gets_its_shape_kinds_aspects_and_words) {
    parlor_rule *secret = rule_of("every Large Stone in Top adjacent Water xor not odd Piece");
    hints given = hints_for(secret, (parlor_garden_level){0});
    ck_assert_str_eq(given.texts[0],
                     "The rule has 2 conditions, joined by \"xor\". It uses \"not\".");
    ck_assert_str_eq(given.texts[1], "The rule looks only at odd and even, what touches what and "
                                     "what holds for every one of a kind.");
    ck_assert(strstr(given.texts[2], "size, type") && strstr(given.texts[2], "part of the garden"));
    ck_assert_str_eq(given.texts[3],
                     "The rule names Large, Stone, Water and Piece, and no other property.");
    parlor_rule_free(secret);

    parlor_random random = stream_for("own", 0);
    for (unsigned i = 0; i < 20; i++) {
        secret = random_rule(PARLOR_RULE_MAX_ATOMS, 99, &random);
        ck_assert(strstr(hints_for(secret, (parlor_garden_level){0}).texts[0], "32 conditions"));
        parlor_rule_free(secret);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_hint_rules_out_some_secrets_and_leaves_two, 0, 4);
    tcase_add_loop_test(tests, a_secret_of_two_conditions_gets_four_true_hints_on_different_topics,
                        0, 4);
    tcase_add_test(tests, a_rule_of_ones_own_gets_its_shape_kinds_aspects_and_words);
}

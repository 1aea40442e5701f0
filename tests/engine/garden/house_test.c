#include <stdlib.h>

#include "fixtures.h"
#include "garden/play/simplest.h"
#include "house_games.h"
#include "support/suite.h"

START_TEST(the_adept_wins_at_every_level_within_par) {
    parlor_garden_level level = level_at((unsigned)_i);
    house_report report = house_at_level(PARLOR_ADEPT, level, 9, PARLOR_PARTY_ROUNDS);
    ck_assert_uint_eq(report.won, report.games);
    ck_assert_uint_le(report.median_rounds, parlor_garden_par(level));
}
END_TEST

START_TEST(the_novice_wins_the_first_levels_but_slowly) {
    parlor_garden_level level = {PARLOR_RULEBOOK_FULL, (unsigned)_i};
    house_report report = house_at_level(PARLOR_NOVICE, level, 5, PARLOR_PARTY_ROUNDS);
    ck_assert_uint_eq(report.won, report.games);
    ck_assert_uint_gt(report.median_rounds, parlor_garden_par(level) * 3 / 2);
}
END_TEST

START_TEST(the_adept_finds_the_rules_that_people_make_up) {
    house_report report = house_against(PARLOR_ADEPT, own_rules_of_one, 3, 30);
    ck_assert_uint_ge(10 * (size_t)report.won, 9 * (size_t)report.games);
    report = house_against(PARLOR_ADEPT, own_rules_of_two, 4, 60);
    ck_assert_uint_ge(4 * (size_t)report.won, 3 * (size_t)report.games);
}
END_TEST

START_TEST(the_novice_changes_one_piece_of_the_latest_garden) {
    parlor_rule *secret = rule_of("odd Stone xor Plant above Water");
    parlor_party *party = party_on(secret, level_at(9), 1, &(parlor_student){PARLOR_NOVICE}, 1);
    party_make(party, (parlor_party_move){PARLOR_PARTY_START});
    while (parlor_party_see(party).standing.round < 10) {
        let_house_move(party, 1);
    }
    parlor_party_sight sight = parlor_party_see(party);
    for (size_t i = 2; i < sight.table_count; i++) {
        unsigned changed = 0;
        for (size_t at = 0; at < PARLOR_GARDEN_SQUARES; at++) {
            changed += sight.table[i].garden.squares[at] != sight.table[i - 1].garden.squares[at];
        }
        ck_assert(changed == 1 || !sight.table[i].by_student);
    }
    parlor_party_free(party);
    parlor_rule_free(secret);
}
END_TEST

/* People may fill the table with gardens that tell next to nothing. */
START_TEST(the_adept_wins_after_a_long_and_dull_table) {
    parlor_garden_level level = _i ? level_at(8) : (parlor_garden_level){0};
    parlor_rule *secret = rule_of("atleast 1 Water and Black above Stone");
    parlor_party *party = party_on(secret, level, 1, &(parlor_student){PARLOR_ADEPT}, 1);
    party_make(party, (parlor_party_move){PARLOR_PARTY_SIT});
    party_make(party, (parlor_party_move){PARLOR_PARTY_START});
    for (unsigned round = 0; round < 100; round++) {
        int builder = (int)round % 2;
        parlor_party_move build = {PARLOR_PARTY_BUILD, builder};
        build.garden.squares[round % 16] = (parlor_square)(2 + round / 16);
        party_make(party, build);
        party_make(party, (parlor_party_move){PARLOR_PARTY_PREDICT, 0, .follows = true});
        party_make(party, (parlor_party_move){PARLOR_PARTY_PREDICT, 1, .follows = true});
    }
    party_make(party, (parlor_party_move){PARLOR_PARTY_LEAVE, 1});
    while (parlor_party_see(party).standing.phase != PARLOR_PHASE_OVER) {
        let_house_move(party, 1);
    }
    ck_assert_int_eq(parlor_party_see(party).standing.winner, 0);
    ck_assert_uint_lt(parlor_party_see(party).standing.round, 130);
    parlor_party_free(party);
    parlor_rule_free(secret);
}
END_TEST

START_TEST(the_simplest_rules_fit_the_table_and_can_be_read_back) {
    enum { MOST_GARDENS = 100 };
    parlor_random random = stream_for("simplest", (uint64_t)_i);
    parlor_rule *secret = rule_of(_i % 2 ? own_rules_of_two[_i] : own_rules_of_one[2 * (size_t)_i]);
    parlor_garden_entry entries[MOST_GARDENS];
    studied_garden table[MOST_GARDENS];
    size_t count = _i % 3 ? 6 + (size_t)_i : MOST_GARDENS;
    for (size_t i = 0; i < count; i++) {
        entries[i].garden = typical_garden(&random);
        entries[i].follows = parlor_rule_judge(secret, &entries[i].garden);
        table[i] = studied_garden_of(&entries[i]);
    }
    shortlist list;
    ck_assert(list_simplest(table, count, &list) && list.count > 0);
    for (size_t at = 0; at < list.count; at++) {
        parlor_rule listed;
        shortlist_rule(&list, at, &listed);
        char *text = parlor_rule_print(&listed);
        parlor_rule *read = rule_of(text);
        ck_assert_msg(rules_are_alike(read->nodes, listed.nodes), "%s", text);
        ck_assert(at == 0 || list.rules[at - 1].length <= list.rules[at].length);
        size_t fitting = 0;
        for (size_t i = 0; i < count; i++) {
            fitting += literally_follows(read, &entries[i].garden) == entries[i].follows;
        }
        ck_assert_msg(fitting == count, "%s", text);
        parlor_rule_free(read);
        free(text);
    }
    parlor_rule_free(secret);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_adept_wins_at_every_level_within_par, 0, ALL_LEVELS);
    tcase_add_loop_test(tests, the_novice_wins_the_first_levels_but_slowly, 1, 3);
    tcase_add_test(tests, the_adept_finds_the_rules_that_people_make_up);
    tcase_add_test(tests, the_novice_changes_one_piece_of_the_latest_garden);
    tcase_add_loop_test(tests, the_adept_wins_after_a_long_and_dull_table, 0, 2);
    tcase_add_loop_test(tests, the_simplest_rules_fit_the_table_and_can_be_read_back, 0, 20);
}

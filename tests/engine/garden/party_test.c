#include "fixtures.h"
#include "house_games.h"
#include "support/suite.h"

static parlor_rule *secret;
static parlor_party *party;

static parlor_party_standing standing(void) {
    return parlor_party_see(party).standing;
}

static void make(parlor_party_action action, int seat) {
    party_make(party, (parlor_party_move){action, seat});
}

static void begin(unsigned people, size_t house) {
    secret = rule_of("atleast 1 Water");
    party = party_on(secret, (parlor_garden_level){0}, 1, &(parlor_student){PARLOR_ADEPT}, house);
    while (people--) {
        make(PARLOR_PARTY_SIT, 0);
    }
    make(PARLOR_PARTY_START, 0);
}

static void finish(void) {
    parlor_party_free(party);
    parlor_rule_free(secret);
}

/* A new garden that is black. */
static void build(void) {
    parlor_party_move move = {PARLOR_PARTY_BUILD, standing().on_turn};
    move.garden.squares[standing().round % 16] = (parlor_square)(2 + standing().round / 16);
    party_make(party, move);
}

static void predict(int seat, bool rightly) {
    party_make(party, (parlor_party_move){PARLOR_PARTY_PREDICT, seat, .follows = !rightly});
}

#define assert_at(wanted_round, wanted_phase, seat)                                                \
    ck_assert(standing().round == (wanted_round) && standing().phase == (wanted_phase) &&          \
              standing().on_turn == (seat))

START_TEST(a_builder_who_leaves_still_gets_a_flag_for_the_others) {
    begin(3, 0);
    build();
    predict(0, true);
    predict(1, true);
    make(PARLOR_PARTY_LEAVE, 0);
    assert_at(1, PARLOR_PHASE_PREDICT, 0);
    predict(2, false);
    assert_at(2, PARLOR_PHASE_BUILD, 1);
    parlor_party_origin origin = parlor_party_see(party).origins[2];
    ck_assert(origin.seat == 0 && origin.prediction_count == 2);
    ck_assert(standing().seats[0].pebbles == 1 && standing().seats[1].pebbles == 0);
    finish();
}
END_TEST

START_TEST(the_house_waits_while_every_person_is_away) {
    begin(1, 1);
    build();
    predict(0, false);
    make(PARLOR_PARTY_TIME_OUT, 0);
    make(PARLOR_PARTY_TIME_OUT, 0);
    parlor_party_standing paused = standing();
    assert_at(3, PARLOR_PHASE_BUILD, 0);
    ck_assert(paused.is_paused && parlor_party_awaited(&paused, true) == PARLOR_NO_SEAT);
    make(PARLOR_PARTY_SIT, 0);
    ck_assert(!standing().is_paused && standing().clocks > paused.clocks);
    finish();
}
END_TEST

START_TEST(whoever_returns_to_a_waiting_party_has_the_turn) {
    begin(3, 0);
    for (int i = 0; i < 6; i++) {
        make(PARLOR_PARTY_TIME_OUT, 0);
    }
    ck_assert(standing().is_paused);
    make(PARLOR_PARTY_RETURN, 1);
    assert_at(7, PARLOR_PHASE_BUILD, 1);
    ck_assert(parlor_party_repeats(party, &(parlor_party_move){PARLOR_PARTY_RETURN, 1}));
    ck_assert(!parlor_party_repeats(party, &(parlor_party_move){PARLOR_PARTY_RETURN, 2}));
    finish();
}
END_TEST

START_TEST(a_party_gives_only_so_many_seats) {
    begin(1, 0);
    for (int seat = 1; seat < PARLOR_PARTY_SEATS_EVER; seat++) {
        make(PARLOR_PARTY_SIT, 0);
        make(PARLOR_PARTY_LEAVE, seat);
    }
    ck_assert(parlor_party_apply(party, &(parlor_party_move){PARLOR_PARTY_SIT}, NULL) ==
              PARLOR_PARTY_FULL);
    finish();
}
END_TEST

static void check_invariants(void) {
    parlor_party_sight sight = parlor_party_see(party);
    const parlor_party_standing *now = &sight.standing;
    for (size_t at = 0; at < now->seat_count; at++) {
        int number = now->seats[at].number;
        unsigned pebbles = 0;
        for (size_t i = 0; i < sight.table_count; i++) {
            for (size_t k = 0; k < sight.origins[i].prediction_count; k++) {
                struct parlor_party_prediction said = sight.origins[i].predictions[k];
                pebbles += said.seat == number && said.follows == sight.table[i].follows;
            }
        }
        for (size_t i = 0; i < sight.guess_count; i++) {
            pebbles -= sight.guesses[i].seat == number;
        }
        if (pebbles != now->seats[at].pebbles) {
            ck_abort_msg("Seat %d should have %u pebbles.", number, pebbles);
        }
    }
    bool awaits = parlor_party_awaited(now, false) != PARLOR_NO_SEAT ||
                  parlor_party_awaited(now, true) != PARLOR_NO_SEAT;
    ck_assert_msg(awaits == (now->phase != PARLOR_PHASE_OVER && !now->is_paused), "It is stuck.");
}

START_TEST(random_moves_keep_the_pebbles_true_and_never_leave_it_stuck) {
    parlor_random random = stream_for("party", (uint64_t)_i);
    parlor_rule *wrong = rule_of("odd Stone");
    begin(3, (size_t)_i % 2);
    for (unsigned step = 0; step < 4000 && standing().phase != PARLOR_PHASE_OVER; step++) {
        parlor_party_standing before = standing();
        parlor_party_move move = {
            parlor_random_below(&random, PARLOR_PARTY_PASS + 1),
            before.seats[parlor_random_below(&random, (uint32_t)before.seat_count)].number,
            before.round,
            typical_garden(&random),
            parlor_random_below(&random, 2),
            wrong};
        bool is_held_back = move.action <= PARLOR_PARTY_LEAVE && parlor_random_below(&random, 8);
        if (move.action == PARLOR_PARTY_END || is_held_back ||
            parlor_party_allow(party, &move, NULL)) {
            continue;
        }
        party_make(party, move);
        check_invariants();
        ck_assert(move.action < PARLOR_PARTY_BUILD || parlor_party_repeats(party, &move));
    }
    parlor_rule_free(wrong);
    finish();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_builder_who_leaves_still_gets_a_flag_for_the_others);
    tcase_add_test(tests, the_house_waits_while_every_person_is_away);
    tcase_add_test(tests, whoever_returns_to_a_waiting_party_has_the_turn);
    tcase_add_test(tests, a_party_gives_only_so_many_seats);
    tcase_add_loop_test(tests, random_moves_keep_the_pebbles_true_and_never_leave_it_stuck, 0, 20);
}

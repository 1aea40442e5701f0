/* What only many writers at once can show. Each test runs on both databases. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "scratch.h"
#include "store/jobs.h"
#include "store/players.h"
#include "store/sessions.h"
#include "support/suite.h"

enum { THREADS = 8 };

/* Far past 32 bits, as real times are. */
#define NOW (20000 * DAY)

static store *shared;
static atomic_int outcomes[STORE_UNAVAILABLE + 1];
static atomic_int ids_made;

typedef struct racer {
    pthread_t thread;
    void (*run)(int index);
    int index;
} racer;

static pthread_barrier_t starting_line;

static void *run_racer(void *argument) {
    racer *racer = argument;
    pthread_barrier_wait(&starting_line);
    racer->run(racer->index);
    return NULL;
}

/* Runs a function on every thread at once. No call that it counts may fail. */
static void race(void (*run)(int index)) {
    racer racers[THREADS];
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        outcomes[i] = 0;
    }
    pthread_barrier_init(&starting_line, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        racers[i] = (racer){.run = run, .index = i};
        pthread_create(&racers[i].thread, NULL, run_racer, &racers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(racers[i].thread, NULL);
    }
    pthread_barrier_destroy(&starting_line);
    ck_assert_int_eq(outcomes[STORE_UNAVAILABLE], 0);
}

static bool count(store_status status) {
    outcomes[status]++;
    return status == STORE_OK;
}

static store_new_session new_session(char id[ID_SIZE]) {
    snprintf(id, ID_SIZE, "%032x", (unsigned)++ids_made);
    return (store_new_session){id, "test", "{}", NOW};
}

static store_new_event new_event(const char *id, int64_t turn) {
    return (store_new_event){id, {turn, NOW + turn, "move", "{}", "{}"}};
}

static void open_store(void) {
    shared = scratch_open();
}

static void close_store(void) {
    scratch_close(shared);
}

enum { TURNS = 40 };
static char game[ID_SIZE];

static void take_every_turn(int index) {
    (void)index;
    for (int turn = 1; turn <= TURNS; turn++) {
        store_new_event event = new_event(game, turn);
        count(store_append(shared, &event));
    }
}

START_TEST(each_turn_is_won_once_and_none_is_skipped) {
    store_new_session session = new_session(game);
    ck_assert_int_eq(store_add_session(shared, &session), STORE_OK);
    race(take_every_turn);
    ck_assert_int_eq(outcomes[STORE_OK], TURNS);

    store_new_event skipping = new_event(game, TURNS + 2);
    store_session row;
    ck_assert_int_eq(store_append(shared, &skipping), STORE_CONFLICT);
    ck_assert_int_eq(store_read_session(shared, game, &row, NULL), STORE_OK);
    ck_assert_int_eq(row.turn, TURNS);
    ck_assert_int_eq(row.touched_at, NOW + TURNS);
}
END_TEST

enum { MOST_JOBS = 5 };

static void add_job(int index) {
    char id[ID_SIZE];
    store_new_session job = new_session(id);
    job.client = index % 2 ? "odd" : "even";
    job.most_jobs = MOST_JOBS;
    job.most_jobs_per_client = MOST_JOBS - 2;
    count(store_add_session(shared, &job));
}

static store_lease leases[THREADS];

static void lease_job(int index) {
    leases[index] = (store_lease){0};
    count(store_lease_job(shared, NOW, NOW + MINUTE, &leases[index]));
}

static void end_job(int index) {
    store_new_event end = new_event(leases[index].id, 1);
    end.is_job = end.ends_session = true;
    count(store_renew_lease(shared, &leases[index], 0.5, NOW + HOUR));
    count(store_append(shared, &end));
}

START_TEST(the_queue_keeps_its_limit_and_leases_each_job_once) {
    for (int round = 0; round < 10; round++) {
        race(add_job);
        ck_assert_int_eq(outcomes[STORE_OK], MOST_JOBS);
        race(lease_job);
        ck_assert_int_eq(outcomes[STORE_OK], MOST_JOBS);
        race(end_job);
        ck_assert_int_eq(outcomes[STORE_OK], (intmax_t)2 * MOST_JOBS);
    }
}
END_TEST

/* Plays one round of a match for Ada, who may be gone or have one open, and ends it somehow. */
static void play_match(const char *board, int way) {
    store_player ada;
    char id[ID_SIZE];
    store_new_session match = new_session(id);
    if (!count(store_find_player(shared, "key", &ada))) {
        return;
    }
    match.board = board;
    match.owner = ada.number;
    match.deadline = NOW + HOUR;
    store_new_event round = new_event(id, 1);
    round.tally = &(store_score){2, 7, 25};
    round.ends_session = way == 0;
    if (count(store_add_session(shared, &match)) && count(store_append(shared, &round)) && way) {
        count(way == 1 ? store_delete_session(shared, id) : store_close_result(shared, id));
    }
}

static void play_matches(int index) {
    for (int i = 0; i < 60; i++) {
        play_match(index % 2 ? "odd" : "even", i % 3);
    }
}

static void keep_standing(void *context, const store_standing *standing) {
    *(store_standing *)context = *standing;
}

START_TEST(one_players_matches_do_not_deadlock) {
    ck_assert_int_eq(store_add_player(shared, "Ada", "key", NOW), STORE_OK);
    race(play_matches);
    for (int i = 0; i < RESULTS_COUNTED; i++) {
        play_match("odd", 0);
    }
    store_standing ada = {0};
    store_board_page page = {"odd", 0, 10, keep_standing, &ada};
    ck_assert_int_eq(store_read_board(shared, &page), STORE_OK);
    ck_assert_int_eq(page.player_count, 1);
    ck_assert_int_eq(ada.games, (intmax_t)2 * RESULTS_COUNTED);
    ck_assert(!ada.provisional && ada.mean == 3.5);
}
END_TEST

static void play_or_remove(int index) {
    for (int i = 0; i < 60; i++) {
        if (index < 2) {
            count(store_expire(shared, NOW + DAY));
        } else if (index == 2) {
            count(store_remove_player(shared, "ADA"));
        }
        count(store_add_player(shared, "Ada", "key", NOW));
        play_match(index % 2 ? "odd" : "even", i % 3);
    }
}

START_TEST(nor_do_they_with_sweeps_and_removals) {
    race(play_or_remove);
    ck_assert_int_gt(outcomes[STORE_OK], 0);
}
END_TEST

static char *settings[THREADS];

static void offer_setting(int index) {
    char offer[] = {(char)('a' + index), '\0'};
    count(store_setting(shared, "name", offer, &settings[index]));
}

START_TEST(all_agree_on_a_new_setting) {
    race(offer_setting);
    for (int i = THREADS - 1; i >= 0; i--) {
        ck_assert_str_eq(settings[i], settings[0]);
        free(settings[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_store, close_store);
    tcase_add_test(tests, each_turn_is_won_once_and_none_is_skipped);
    tcase_add_test(tests, the_queue_keeps_its_limit_and_leases_each_job_once);
    tcase_add_test(tests, one_players_matches_do_not_deadlock);
    tcase_add_test(tests, nor_do_they_with_sweeps_and_removals);
    tcase_add_test(tests, all_agree_on_a_new_setting);
}

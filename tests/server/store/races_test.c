/* What only many writers at once can show. Each test runs on both databases. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/thread.h"
#include "scratch.h"
#include "store/tables/events.h"
#include "store/tables/form.h"
#include "store/tables/jobs.h"
#include "store/tables/players.h"
#include "store/tables/sessions.h"
#include "store/tables/settings.h"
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
    return (store_new_event){
        id, {turn, NOW + turn, "move", "{}", "{}", "1", .chain = turn}, .follows = turn - 1};
}

typedef struct answer {
    store_status status;
    sem_t given;
} answer;

static void hear(void *context, store_status status) {
    answer *answer = context;
    answer->status = status;
    sem_post(&answer->given);
}

static store_status append(const store_new_event *event) {
    answer answer;
    sem_init(&answer.given, 0, 0);
    store_append(shared, event, (store_listener){hear, &answer});
    semaphore_wait(&answer.given);
    return answer.status;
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
        if (!count(append(&event))) {
            event.is_contested = true;
            count(append(&event));
        }
    }
}

START_TEST(each_turn_is_won_once_and_none_is_skipped) {
    store_new_session session = new_session(game);
    ck_assert_int_eq(store_add_session(shared, &session), STORE_OK);
    race(take_every_turn);
    ck_assert_int_eq(outcomes[STORE_OK], TURNS);

    store_new_event skipping = new_event(game, TURNS + 2);
    store_session row;
    ck_assert_int_eq(append(&skipping), STORE_CONFLICT);
    store_new_event forked = new_event(game, TURNS + 1);
    forked.follows = -1;
    ck_assert_int_eq(append(&forked), STORE_CONFLICT);
    store_new_event mistimed = new_event(game, TURNS + 1);
    mistimed.deadline = NOW;
    ck_assert_int_eq(append(&mistimed), STORE_CONFLICT);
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
    end.ending = &(store_ending){"finished", NOW};
    count(store_renew_lease(shared, &leases[index], 0.5, NOW + HOUR));
    count(append(&end));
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
    store_entry entry = {ENTRY_RANKED};
    snprintf(entry.board, sizeof entry.board, "%s", board);
    match.entry = &entry;
    match.player = ada.number;
    match.deadline = NOW + HOUR;
    store_new_event round = new_event(id, 1);
    round.deadline = match.deadline;
    round.score = &(store_score){2, 7, 25};
    store_ending ending = {"finished", NOW, round.score, .is_counted = true};
    round.ending = way == 0 ? &ending : NULL;
    if (count(store_add_session(shared, &match)) && count(append(&round)) && way) {
        count(way == 1 ? store_delete_session(shared, id, NOW)
                       : store_end_session(shared, id, &ending));
    }
}

static void play_matches(int index) {
    for (int i = 0; i < 60; i++) {
        play_match(index % 2 ? "odd" : "even", i % 3);
    }
}

static void keep_detail(void *context, const store_row *row) {
    *(json_t **)context = json_loads(row->detail, 0, NULL);
}

START_TEST(one_players_matches_do_not_deadlock) {
    ck_assert_int_eq(store_add_player(shared, "Ada", "key", NOW, NULL), STORE_OK);
    race(play_matches);
    for (int i = 0; i < RESULTS_COUNTED; i++) {
        play_match("odd", 0);
    }
    json_t *ada = NULL;
    store_page page = {"odd", 0, 10, keep_detail, (void *)&ada};
    ck_assert_int_eq(store_read_entries(shared, &page), STORE_OK);
    ck_assert_int_eq(page.entry_count, 1);
    ck_assert_int_eq(json_integer_or(ada, "games", 0), (intmax_t)2 * RESULTS_COUNTED);
    ck_assert(!store_form_of(ada).is_provisional && store_form_of(ada).mean == 3.5);
    json_decref(ada);
}
END_TEST

static void erase(int64_t player) {
    json_t *changed = json_object();
    count(store_erase_player(shared, player, NOW, changed));
    json_decref(changed);
}

static void play_or_remove(int index) {
    store_player ada;
    for (int i = 0; i < 60; i++) {
        if (index < 2) {
            count(store_expire(shared, &(store_removal){NOW + DAY, NOW + DAY}));
        } else if (index == 2 && count(store_find_player_named(shared, "ADA", &ada))) {
            erase(ada.number);
        }
        count(store_add_player(shared, "Ada", "key", NOW, NULL));
        play_match(index % 2 ? "odd" : "even", i % 3);
    }
}

START_TEST(nor_do_they_with_expiry_and_removals) {
    race(play_or_remove);
    ck_assert_int_gt(outcomes[STORE_OK], 0);
}
END_TEST

static char contest[ID_SIZE];

static void open_contest(void) {
    store_new_session session = new_session(contest);
    session.is_parent = true;
    session.deadline = NOW + DAY;
    ck_assert_int_eq(store_add_session(shared, &session), STORE_OK);
}

static bool enter(char id[ID_SIZE], int name, int64_t player) {
    store_entry entry = {ENTRY_CONTEST};
    snprintf(entry.board, sizeof entry.board, "%s", contest);
    snprintf(entry.name, sizeof entry.name, "entrant %d", name);
    store_new_session session = new_session(id);
    session.entry = &entry;
    session.player = player;
    session.deadline = NOW + DAY;
    return count(store_add_session(shared, &session));
}

static void win(const char *id, int64_t score) {
    store_new_event last = new_event(id, 1);
    last.deadline = NOW + DAY;
    last.ending = &(store_ending){"won", NOW, &(store_score){1, score}, .is_counted = true};
    count(append(&last));
}

enum { NAMES = 30 };

static void enter_under_every_name(int index) {
    (void)index;
    char id[ID_SIZE];
    for (int name = 0; name < NAMES; name++) {
        if (enter(id, name, 0)) {
            win(id, name / 3);
        }
    }
}

static void check_shared_rank(void *context, const store_row *row) {
    ++*(int *)context;
    ck_assert_int_eq(row->rank, 3 * row->score + 1);
}

START_TEST(each_name_enters_once_and_ties_share_a_rank_on_any_page) {
    open_contest();
    race(enter_under_every_name);
    for (int offset = 0; offset < NAMES; offset++) {
        int rows = 0;
        store_page page = {contest, offset, NAMES, check_shared_rank, &rows};
        ck_assert_int_eq(store_read_entries(shared, &page), STORE_OK);
        ck_assert_int_eq(page.entry_count, NAMES);
        ck_assert_int_eq(rows, NAMES - offset);
    }
}
END_TEST

static void enter_or_interfere(int index) {
    char id[ID_SIZE];
    store_player ada = {0};
    count(store_add_player(shared, "Ada", "key", NOW, NULL));
    count(store_find_player(shared, "key", &ada));
    bool entered = enter(id, index, index % 2 ? ada.number : 0);
    if (index == 0) {
        count(store_end_session(shared, contest, &(store_ending){"closed", NOW + 2}));
    } else if (index == 1) {
        erase(ada.number);
    } else if (index == 2) {
        count(store_delete_session(shared, contest, NOW + 2));
    } else if (entered && index == 4) {
        count(store_strike(shared, contest, id, NOW));
    } else if (entered) {
        win(id, index);
    }
}

START_TEST(a_contest_can_end_in_any_way_while_people_play) {
    for (int round = 0; round < 40; round++) {
        open_contest();
        race(enter_or_interfere);
        store_page page = {contest};
        ck_assert_int_eq(store_read_entries(shared, &page), STORE_OK);
        ck_assert_int_eq(page.entry_count, 0);
    }
}
END_TEST

static const char *const keys[] = {"first", "second"};
static int64_t players[2];
static char party[ID_SIZE];

static void add_two_players(void) {
    for (size_t i = 0; i < 2; i++) {
        store_player added;
        ck_assert_int_eq(store_add_player(shared, keys[i], keys[i], NOW, NULL), STORE_OK);
        ck_assert_int_eq(store_find_player(shared, keys[i], &added), STORE_OK);
        players[i] = added.number;
    }
}

static atomic_int games_won;

static void win_games_of(int64_t player) {
    for (int i = 0; i < 6; i++) {
        char id[ID_SIZE];
        store_new_session session = new_session(id);
        session.player = player;
        session.deadline = NOW + DAY;
        if (i == 1 ? enter(id, ++ids_made, player) : count(store_add_session(shared, &session))) {
            win(id, 1);
            games_won++;
        }
    }
}

static void play_or_merge(int index) {
    json_t *changed = json_object();
    if (index < 2) {
        win_games_of(players[index]);
        count(store_merge_players(shared, players[index], players[!index], NOW, changed));
    } else if (index == 2) {
        count(store_rename_player(shared, players[0], "renamed", changed));
        count(store_end_session(shared, contest, &(store_ending){"closed", NOW + DAY}));
    } else {
        win_games_of(players[index % 2]);
        win_games_of(players[index % 2]);
    }
    json_decref(changed);
}

static void count_item(void *context, const store_item *item) {
    (void)item;
    ++*(int *)context;
}

static int sessions_of(int64_t player) {
    int items = 0;
    store_list list = {player, "", "", "", INT64_MAX, 1000, NOW, 0, count_item, &items};
    ck_assert_int_ne(store_list_sessions(shared, &list), STORE_UNAVAILABLE);
    return items;
}

START_TEST(two_players_who_merge_each_other_in_play_lose_no_game) {
    for (int round = 0; round < 6; round++) {
        add_two_players();
        open_contest();
        games_won = 0;
        race(play_or_merge);
        store_player first;
        store_player second;
        store_tally tally;
        ck_assert_int_eq(store_find_player(shared, keys[0], &first), STORE_OK);
        ck_assert_int_eq(store_find_player(shared, keys[1], &second), STORE_OK);
        ck_assert_int_eq(store_read_tally(shared, first.number, "test", &tally), STORE_OK);
        ck_assert_int_eq(first.number, second.number);
        ck_assert_int_eq(tally.won, games_won);
        ck_assert_int_eq(sessions_of(first.number), games_won);
        erase(first.number);
    }
}
END_TEST

static void take_seats(int64_t player) {
    for (int i = 0; i < 12; i++) {
        store_session row;
        count(store_read_session(shared, party, &row, NULL));
        store_seat guest = {.player = player, .seat = (int)row.turn};
        new_session(guest.id);
        store_new_event event = new_event(party, row.turn + 1);
        event.event.request = "{\"name\":\"first\"}";
        event.event.seat = guest.seat;
        event.event.chain += NOW;
        event.follows = row.chain;
        event.guest = &guest;
        count(append(&event));
    }
}

static void play_or_erase(int index) {
    if (index % 2) {
        take_seats(players[0]);
        return;
    }
    win_games_of(players[0]);
    if (index == 0) {
        erase(players[0]);
    }
    win_games_of(players[0]);
}

static void check_unnamed(void *context, const store_event *event) {
    (void)context;
    ck_assert_ptr_nonnull(strstr(event->request, "(deleted "));
}

START_TEST(erasure_takes_the_games_and_seats_that_are_made_meanwhile) {
    for (int round = 0; round < 6; round++) {
        add_two_players();
        open_contest();
        store_new_session session = new_session(party);
        ck_assert_int_eq(store_add_session(shared, &session), STORE_OK);
        take_seats(players[0]);
        race(play_or_erase);
        ck_assert_int_eq(sessions_of(players[0]), 0);
        ck_assert_int_eq(store_read_events(shared, party, 1, INT32_MAX, check_unnamed, NULL),
                         STORE_OK);
        erase(players[1]);
    }
}
END_TEST

static void create_the_same_thing(int index) {
    (void)index;
    char id[ID_SIZE];
    store_new_session session = new_session(id);
    session.creation = &(store_creation){"fingerprint", "request", "salt"};
    count(store_add_session(shared, &session));
}

START_TEST(repeats_of_one_creation_make_one_thing) {
    race(create_the_same_thing);
    ck_assert_int_eq(outcomes[STORE_OK], 1);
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
    tcase_add_test(tests, nor_do_they_with_expiry_and_removals);
    tcase_add_test(tests, each_name_enters_once_and_ties_share_a_rank_on_any_page);
    tcase_add_test(tests, a_contest_can_end_in_any_way_while_people_play);
    tcase_add_test(tests, two_players_who_merge_each_other_in_play_lose_no_game);
    tcase_add_test(tests, erasure_takes_the_games_and_seats_that_are_made_meanwhile);
    tcase_add_test(tests, repeats_of_one_creation_make_one_thing);
    tcase_add_test(tests, all_agree_on_a_new_setting);
}

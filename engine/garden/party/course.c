#include "garden/party/course.h"

#include <string.h>

#include "base/fail.h"

enum { CLOCKS_UNTIL_AWAY = 2 };

/* Where a seat is among those present, or their number if it is not. */
static size_t position_of(const parlor_party_standing *now, int number) {
    size_t at = 0;
    while (at < now->seat_count && now->seats[at].number != number) {
        at++;
    }
    return at;
}

const parlor_party_seat *parlor_party_seat_at(const parlor_party_standing *standing, int number) {
    size_t at = position_of(standing, number);
    return at < standing->seat_count ? &standing->seats[at] : NULL;
}

static bool owes_move(const parlor_party_standing *now, const parlor_party_seat *seat) {
    bool is_its_turn = seat->number == now->on_turn &&
                       (now->phase == PARLOR_PHASE_BUILD || now->phase == PARLOR_PHASE_GUESS);
    return !seat->is_away &&
           (now->phase == PARLOR_PHASE_PREDICT ? !seat->has_predicted : is_its_turn);
}

int parlor_party_awaited(const parlor_party_standing *standing, bool of_house) {
    for (size_t i = 0; i < standing->seat_count && !standing->is_paused; i++) {
        const parlor_party_seat *seat = &standing->seats[i];
        if (owes_move(standing, seat) && (seat->student != PARLOR_PERSON) == of_house) {
            return seat->number;
        }
    }
    return PARLOR_NO_SEAT;
}

static void add_seat(course *run, parlor_student student) {
    parlor_party_standing *now = &run->standing;
    run->seats[now->seat_count] = (struct kept_back){0};
    now->seats[now->seat_count++] = (parlor_party_seat){now->next_seat++, student};
}

static void remove_seat(course *run, size_t at) {
    size_t later = --run->standing.seat_count - at;
    memmove(run->standing.seats + at, run->standing.seats + at + 1,
            later * sizeof *run->standing.seats);
    memmove(run->seats + at, run->seats + at + 1, later * sizeof *run->seats);
}

void course_begin(course *run, const parlor_student *house, size_t house_count) {
    *run = (course){{.on_turn = PARLOR_NO_SEAT, .winner = PARLOR_NO_SEAT}};
    for (size_t i = 0; i < house_count; i++) {
        add_seat(run, house[i]);
    }
}

bool course_has_missed(const course *run, int seat) {
    return run->seats[position_of(&run->standing, seat)].missed_clocks > 0;
}

/* What is allowed */

static parlor_status refuse_out_of_place(const parlor_party_standing *now, parlor_error *error) {
    if (now->phase == PARLOR_PHASE_PREDICT) {
        return fail(error, PARLOR_NOT_YOUR_TURN,
                    "A garden awaits its flag, and the only move now is a prediction.");
    }
    return fail(error, PARLOR_NOT_YOUR_TURN, "It is the turn of seat %d to %s.", now->on_turn,
                now->phase == PARLOR_PHASE_BUILD ? "build a garden" : "guess the rule, or to pass");
}

static parlor_status allow_student(const parlor_party_standing *now, const parlor_party_move *move,
                                   parlor_error *error) {
    const parlor_party_seat *seat = parlor_party_seat_at(now, move->seat);
    if (!seat) {
        return fail(error, PARLOR_NOT_YOUR_TURN,
                    "Seat %d is not at the party. Take a new seat to play on.", move->seat);
    }
    if (move->action == PARLOR_PARTY_LEAVE) {
        return PARLOR_OK;
    }
    if (now->phase == PARLOR_PHASE_WAITING) {
        return fail(error, PARLOR_NOT_YOUR_TURN, "The host has not started the party yet.");
    }
    if (move->round && move->round != now->round) {
        return fail(error, PARLOR_STALE_ROUND,
                    "This move is for round %u, but the party is in round %u.", move->round,
                    now->round);
    }
    if (move->action == PARLOR_PARTY_RETURN) {
        return PARLOR_OK;
    }
    if (move->action == PARLOR_PARTY_PREDICT && now->phase == PARLOR_PHASE_PREDICT) {
        return seat->has_predicted
                   ? fail(error, PARLOR_ALREADY_PREDICTED,
                          "This seat has made its prediction, and cannot change it.")
                   : PARLOR_OK;
    }
    parlor_party_phase needed = move->action == PARLOR_PARTY_BUILD     ? PARLOR_PHASE_BUILD
                                : move->action == PARLOR_PARTY_PREDICT ? PARLOR_PHASE_PREDICT
                                                                       : PARLOR_PHASE_GUESS;
    if (now->phase != needed || seat->number != now->on_turn) {
        return refuse_out_of_place(now, error);
    }
    return PARLOR_OK;
}

static parlor_status allow_newcomer(const parlor_party_standing *now, parlor_error *error) {
    if (now->seat_count == PARLOR_PARTY_SEATS) {
        return fail(error, PARLOR_PARTY_FULL,
                    "All %d seats are taken. Watch until someone leaves, or start another party.",
                    PARLOR_PARTY_SEATS);
    }
    if (now->next_seat == PARLOR_PARTY_SEATS_EVER) {
        return fail(error, PARLOR_PARTY_FULL,
                    "This party has given %d seats in all, and gives no more. Start another.",
                    PARLOR_PARTY_SEATS_EVER);
    }
    return PARLOR_OK;
}

parlor_status course_allow(const course *run, const parlor_party_move *move, parlor_error *error) {
    const parlor_party_standing *now = &run->standing;
    if (now->phase == PARLOR_PHASE_OVER) {
        return fail(error, PARLOR_GAME_OVER, "The party is over; start another.");
    }
    switch (move->action) {
    case PARLOR_PARTY_SIT:
        return allow_newcomer(now, error);
    case PARLOR_PARTY_START:
        if (now->phase != PARLOR_PHASE_WAITING) {
            return fail(error, PARLOR_NOT_YOUR_TURN, "The party has started already.");
        }
        return now->seat_count ? PARLOR_OK
                               : fail(error, PARLOR_NO_STUDENTS,
                                      "Nobody is seated. Start once someone has taken a seat.");
    case PARLOR_PARTY_END:
        return PARLOR_OK;
    case PARLOR_PARTY_TIME_OUT:
        return parlor_party_awaited(now, false) == PARLOR_NO_SEAT
                   ? fail(error, PARLOR_NOT_YOUR_TURN, "No clock is running.")
                   : PARLOR_OK;
    default:
        if (move->action > PARLOR_PARTY_PASS) {
            return fail(error, PARLOR_BAD_ARGUMENT, "There is no such move.");
        }
        return allow_student(now, move, error);
    }
}

/* What follows */

static void enter(parlor_party_standing *now, parlor_party_phase phase) {
    now->phase = phase;
    now->clocks++;
    for (size_t i = 0; i < now->seat_count; i++) {
        now->seats[i].has_predicted = false;
    }
}

/* To the next seat that is not away; or, if all are, to the very next. */
static void pass_turn(parlor_party_standing *now) {
    size_t first = 0;
    while (first < now->seat_count && now->seats[first].number <= now->on_turn) {
        first++;
    }
    size_t skipped = 0;
    while (skipped < now->seat_count && now->seats[(first + skipped) % now->seat_count].is_away) {
        skipped++;
    }
    now->on_turn = now->seats[(first + skipped) % now->seat_count].number;
}

static void begin_round(parlor_party_standing *now) {
    if (now->seat_count == 0 || now->round == PARLOR_PARTY_ROUNDS) {
        enter(now, PARLOR_PHASE_OVER);
        return;
    }
    now->round++;
    pass_turn(now);
    enter(now, PARLOR_PHASE_BUILD);
}

static void offer_guess(parlor_party_standing *now) {
    const parlor_party_seat *builder = parlor_party_seat_at(now, now->on_turn);
    if (builder && builder->pebbles && !builder->is_away) {
        enter(now, PARLOR_PHASE_GUESS);
    } else {
        begin_round(now);
    }
}

static void show_flag(course *run, const parlor_rule *secret, parlor_party_outcome *outcome) {
    parlor_party_standing *now = &run->standing;
    parlor_party_origin *origin = &outcome->origin;
    outcome->shows_flag = true;
    outcome->follows = parlor_rule_judge(secret, &now->garden);
    *origin = (parlor_party_origin){now->on_turn, now->round};
    for (size_t i = 0; i < now->seat_count; i++) {
        if (now->seats[i].has_predicted) {
            bool said = run->seats[i].predicts_white;
            origin->predictions[origin->prediction_count++] =
                (struct parlor_party_prediction){now->seats[i].number, said};
            now->seats[i].pebbles += said == outcome->follows;
        }
    }
    offer_guess(now);
}

static void run_out(course *run, const parlor_rule *secret, parlor_party_outcome *outcome) {
    parlor_party_standing *now = &run->standing;
    for (size_t i = 0; i < now->seat_count; i++) {
        if (now->seats[i].student == PARLOR_PERSON && owes_move(now, &now->seats[i])) {
            now->seats[i].is_away = ++run->seats[i].missed_clocks >= CLOCKS_UNTIL_AWAY;
        }
    }
    if (now->phase == PARLOR_PHASE_PREDICT) {
        show_flag(run, secret, outcome);
    } else {
        begin_round(now);
    }
}

static void leave(course *run, int number) {
    parlor_party_standing *now = &run->standing;
    remove_seat(run, position_of(now, number));
    bool ends_round = number == now->on_turn && now->phase != PARLOR_PHASE_PREDICT;
    if (now->phase != PARLOR_PHASE_WAITING && (ends_round || now->seat_count == 0)) {
        begin_round(now);
    }
}

static void play(course *run, const parlor_party_move *move) {
    parlor_party_standing *now = &run->standing;
    size_t at = position_of(now, move->seat);
    parlor_party_seat *seat = &now->seats[at];
    run->seats[at].missed_clocks = 0;
    seat->is_away = false;
    if (move->action == PARLOR_PARTY_BUILD) {
        now->garden = move->garden;
        enter(now, PARLOR_PHASE_PREDICT);
    } else if (move->action == PARLOR_PARTY_PREDICT) {
        seat->has_predicted = true;
        run->seats[at].predicts_white = move->follows;
    } else if (move->action == PARLOR_PARTY_PASS) {
        begin_round(now);
    } else if (move->action == PARLOR_PARTY_GUESS) {
        seat->pebbles--;
        if (move->answer.correct) {
            now->winner = seat->number;
            enter(now, PARLOR_PHASE_OVER);
        } else {
            offer_guess(now);
        }
    }
}

static bool is_anyone_awaited(const parlor_party_standing *now) {
    bool found = false;
    for (size_t i = 0; i < now->seat_count; i++) {
        found |= owes_move(now, &now->seats[i]);
    }
    return found;
}

static void pause_or_resume(parlor_party_standing *now) {
    size_t people = 0;
    size_t away = 0;
    for (size_t i = 0; i < now->seat_count; i++) {
        people += now->seats[i].student == PARLOR_PERSON;
        away += now->seats[i].is_away;
    }
    bool was_paused = now->is_paused;
    now->is_paused = people > 0 && away == people && now->phase != PARLOR_PHASE_OVER;
    if (was_paused && !now->is_paused) {
        now->clocks++;
        if (now->phase == PARLOR_PHASE_BUILD && !is_anyone_awaited(now)) {
            pass_turn(now);
        }
    }
}

parlor_party_outcome course_advance(course *run, const parlor_rule *secret,
                                    const parlor_party_move *move) {
    parlor_party_standing *now = &run->standing;
    parlor_party_outcome outcome = {0};
    switch (move->action) {
    case PARLOR_PARTY_SIT:
        add_seat(run, PARLOR_PERSON);
        break;
    case PARLOR_PARTY_START:
        begin_round(now);
        break;
    case PARLOR_PARTY_END:
        enter(now, PARLOR_PHASE_OVER);
        break;
    case PARLOR_PARTY_TIME_OUT:
        run_out(run, secret, &outcome);
        break;
    case PARLOR_PARTY_LEAVE:
        leave(run, move->seat);
        break;
    default:
        play(run, move);
    }
    if (now->phase == PARLOR_PHASE_PREDICT && !is_anyone_awaited(now)) {
        show_flag(run, secret, &outcome);
    }
    pause_or_resume(now);
    outcome.standing = *now;
    return outcome;
}

/* A party: its course, its table, and what has been said at it. */
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "garden/party/course.h"
#include "garden/play/game.h"

/* A Student's move, kept so that it is known if it comes again. */
typedef struct made_move {
    uint8_t action;
    uint8_t seat;
    uint8_t round;
    bool follows;
    parlor_garden garden;
} made_move;

_Static_assert(PARLOR_PARTY_SEATS_EVER <= UINT8_MAX && PARLOR_PARTY_ROUNDS <= UINT8_MAX,
               "in bytes");

struct parlor_party {
    course run;
    unsigned moves;

    /* The secret and the table, as a game for one in which guessing is always open. */
    parlor_garden_game *master;
    parlor_party_origin *origins;

    size_t guess_count;
    parlor_party_guess *guesses;
    size_t made_count;
    made_move *made; /* all but the guesses */
};

parlor_status parlor_party_new(const parlor_rule *secret, parlor_garden_level level,
                               const parlor_garden_opening *opening, const parlor_student *house,
                               size_t house_count, parlor_party **party, parlor_error *error) {
    *party = NULL;
    bool is_sound = house_count <= PARLOR_PARTY_HOUSE_SEATS;
    for (size_t i = 0; is_sound && i < house_count; i++) {
        is_sound = house[i] == PARLOR_NOVICE || house[i] == PARLOR_ADEPT;
    }
    if (!is_sound) {
        return fail(error, PARLOR_BAD_ARGUMENT, "The house is up to %d novices and adepts.",
                    PARLOR_PARTY_HOUSE_SEATS);
    }
    parlor_party *made = calloc(1, sizeof *made);
    if (!made || !(made->origins = malloc(2 * sizeof *made->origins))) {
        free(made);
        return fail_no_memory(error);
    }
    parlor_status status = parlor_garden_game_new(secret, level, opening, &made->master, error);
    if (status) {
        parlor_party_free(made);
        return status;
    }
    made->master->correct_predictions = PARLOR_GARDEN_PREDICTIONS;
    made->origins[0] = made->origins[1] = (parlor_party_origin){PARLOR_NO_SEAT};
    course_begin(&made->run, house, house_count);
    *party = made;
    return PARLOR_OK;
}

void parlor_party_free(parlor_party *party) {
    if (!party) {
        return;
    }
    for (size_t i = 0; i < party->guess_count; i++) {
        parlor_rule_free((parlor_rule *)party->guesses[i].rule);
    }
    parlor_garden_game_free(party->master);
    free(party->origins);
    free(party->guesses);
    free(party->made);
    free(party);
}

parlor_party_sight parlor_party_see(const parlor_party *party) {
    const parlor_garden_game *master = party->master;
    return (parlor_party_sight){
        .level = master->level,
        .standing = party->run.standing,
        .table_count = party->run.standing.round ? master->table_count : 0,
        .table = master->table,
        .origins = party->origins,
        .guess_count = party->guess_count,
        .guesses = party->guesses,
    };
}

static made_move brief_of(const parlor_party_move *move, unsigned round) {
    return (made_move){(uint8_t)move->action, (uint8_t)move->seat, (uint8_t)round,
                       move->action == PARLOR_PARTY_PREDICT && move->follows,
                       move->action == PARLOR_PARTY_BUILD ? move->garden : (parlor_garden){{0}}};
}

static bool was_made(const parlor_party *party, const parlor_party_move *move, unsigned round) {
    bool found = false;
    if (move->action == PARLOR_PARTY_GUESS) {
        for (size_t i = 0; i < party->guess_count; i++) {
            const parlor_party_guess *each = &party->guesses[i];
            found |= each->seat == move->seat && each->round == round &&
                     rules_are_alike(each->rule->nodes, move->rule->nodes);
        }
        return found;
    }
    made_move sought = brief_of(move, round);
    for (size_t i = party->made_count; !found && i && party->made[i - 1].round >= round; i--) {
        found = memcmp(&party->made[i - 1], &sought, sizeof sought) == 0;
    }
    return found;
}

bool parlor_party_repeats(const parlor_party *party, const parlor_party_move *move) {
    const parlor_party_standing *now = &party->run.standing;
    if (move->action < PARLOR_PARTY_LEAVE) {
        return move->action == PARLOR_PARTY_START && now->round > 0;
    }
    if (move->seat < 0 || move->seat >= now->next_seat) {
        return false;
    }
    if (move->action == PARLOR_PARTY_LEAVE) {
        return !parlor_party_seat_at(now, move->seat);
    }
    if (move->action == PARLOR_PARTY_RETURN) {
        return !course_allow(&party->run, move, NULL) &&
               !course_has_missed(&party->run, move->seat);
    }
    /* Once the party is over no round is the current one. */
    unsigned round = move->round || now->phase == PARLOR_PHASE_OVER ? move->round : now->round;
    return round > 0 && round <= now->round && was_made(party, move, round);
}

parlor_status parlor_party_allow(const parlor_party *party, const parlor_party_move *move,
                                 parlor_error *error) {
    parlor_status status = course_allow(&party->run, move, error);
    return status || move->action != PARLOR_PARTY_BUILD
               ? status
               : parlor_garden_game_build(party->master, &move->garden, true,
                                          &(parlor_garden_move){0}, error);
}

parlor_status parlor_party_answer(const parlor_party *party, parlor_party_move *guess,
                                  uint32_t conflicts, parlor_random *random, parlor_error *error) {
    return parlor_garden_game_guess(party->master, guess->rule, conflicts, random, &guess->answer,
                                    error);
}

parlor_status parlor_party_check_answer(const parlor_party *party, const parlor_party_move *guess,
                                        uint32_t conflicts, parlor_error *error) {
    return parlor_garden_game_check_guess(party->master, guess->rule, &guess->answer, conflicts,
                                          error);
}

parlor_party_outcome parlor_party_foresee(const parlor_party *party,
                                          const parlor_party_move *move) {
    course later = party->run;
    return course_advance(&later, &party->master->secret, move);
}

/* Gives a list of `count` items room for one more, by doubling it whenever it is full. */
static bool make_room(void *list, size_t count, size_t size) {
    void *items;
    memcpy((void *)&items, list, sizeof items);
    if ((count & (count - 1)) == 0 && (items = reallocarray(items, count ? 2 * count : 1, size))) {
        memcpy(list, (void *)&items, sizeof items);
    }
    return items != NULL;
}

static void lay(parlor_party *party, parlor_garden garden, bool follows,
                parlor_party_origin origin) {
    size_t index = party->master->table_count++;
    party->master->table[index] = (parlor_garden_entry){
        garden, follows, .by_student = origin.seat != PARLOR_NO_SEAT, .turn = party->moves};
    party->origins[index] = origin;
}

parlor_status parlor_party_apply(parlor_party *party, const parlor_party_move *move,
                                 parlor_error *error) {
    parlor_garden_game *master = party->master;
    const parlor_garden_move *answer = &move->answer;
    bool is_guess = move->action == PARLOR_PARTY_GUESS;
    parlor_status status = parlor_party_allow(party, move, error);
    if (status) {
        return status;
    }
    if (is_guess && !answer->correct && answer->index > master->table_count) {
        return fail(error, PARLOR_BAD_ARGUMENT, "This guess was not answered at this party.");
    }
    parlor_rule *guessed = NULL;
    if (!make_room((void *)&master->table, master->table_count, sizeof *master->table) ||
        !make_room((void *)&party->origins, master->table_count, sizeof *party->origins) ||
        !make_room((void *)&party->guesses, party->guess_count, sizeof *party->guesses) ||
        !make_room((void *)&party->made, party->made_count, sizeof *party->made) ||
        (is_guess && rule_copy(move->rule, &guessed, error))) {
        return fail_no_memory(error);
    }

    unsigned round = party->run.standing.round;
    parlor_party_outcome outcome = course_advance(&party->run, &master->secret, move);
    party->moves++;
    if (outcome.shows_flag) {
        lay(party, outcome.standing.garden, outcome.follows, outcome.origin);
    }
    if (is_guess) {
        party->guesses[party->guess_count++] =
            (parlor_party_guess){move->seat, round, guessed, answer->correct, answer->index};
        if (!answer->correct && answer->index == master->table_count) {
            lay(party, answer->garden, answer->follows,
                (parlor_party_origin){PARLOR_NO_SEAT, round});
        }
    } else if (move->action >= PARLOR_PARTY_BUILD) {
        party->made[party->made_count++] = brief_of(move, round);
    }
    return PARLOR_OK;
}

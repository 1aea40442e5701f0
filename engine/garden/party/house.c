/* The house Students. Each thinks afresh for every move, from what anyone at the party can see. */
#include <parlor/party.h>

#include <stdlib.h>

#include "base/fail.h"
#include "garden/play/game.h"
#include "garden/play/student.h"
#include "garden/solver/scatter.h"

/* A novice bears in mind the opening, this many of the latest gardens, and one more for every so
 * many on the table. So it comes to any simple rule in the end. */
enum { NOVICE_MEMORY = 1, GARDENS_PER_MEMORY = 7 };

/* What a Student would do in each phase. */
typedef struct opinion {
    bool has_suspect;
    parlor_rule suspect;
    bool would_guess;
    bool predicts_white;
    const parlor_garden *would_build; /* NULL if it has nothing to test */
} opinion;

static bool consult_adept(const parlor_party_sight *sight, unsigned pebbles, parlor_random *random,
                          opinion *held) {
    parlor_seed seed;
    parlor_random_bytes(random, seed.bytes, sizeof seed.bytes);
    student *player = student_new(sight->level, STUDENT_SAMPLE, &seed);
    bool has_memory = player && student_consider(player, sight->table, sight->table_count);
    if (has_memory && player->sampled) {
        split best = student_best_split(player, player->sample, player->sampled);
        student_suspect(player, &held->suspect);
        held->has_suspect = true;
        bool can_try_all = player->knows_all && player->sampled <= pebbles;
        held->would_guess = can_try_all || !student_finds_worthwhile(player, best);
        held->predicts_white = student_predicts_white(player, &sight->standing.garden);
        held->would_build = best.garden;
    }
    free(player);
    return has_memory;
}

static bool was_guessed(const parlor_party_sight *sight, const rule_node *rule) {
    bool found = false;
    for (size_t i = 0; i < sight->guess_count; i++) {
        found |= rules_are_alike(sight->guesses[i].rule->nodes, rule);
    }
    return found;
}

static bool consult_novice(const parlor_party_sight *sight, opinion *held) {
    size_t count = sight->table_count;
    size_t recent = NOVICE_MEMORY + count / GARDENS_PER_MEMORY;
    studied_garden *recalled = malloc(count * sizeof *recalled);
    size_t recalled_count = 0;
    for (size_t i = 0; recalled && i < count; i++) {
        if (i < 2 || i + recent >= count) {
            recalled[recalled_count++] = studied_garden_of(&sight->table[i]);
        }
    }
    shortlist simplest;
    bool has_memory = recalled && list_simplest(recalled, recalled_count, &simplest);
    for (size_t i = 0; has_memory && !held->has_suspect && i < simplest.count; i++) {
        shortlist_rule(&simplest, i, &held->suspect);
        held->has_suspect = !was_guessed(sight, held->suspect.nodes);
    }
    if (held->has_suspect) {
        held->predicts_white = parlor_rule_judge(&held->suspect, &sight->standing.garden);
        held->would_guess = sight->guess_count == 0 ||
                            sight->guesses[sight->guess_count - 1].round < sight->standing.round;
    }
    free(recalled);
    return has_memory;
}

/* The latest garden, with a piece added, taken away or exchanged. */
static parlor_garden change_one_piece(const parlor_party_sight *sight, parlor_random *random) {
    enum { TRIES_PER_GARDEN = 64, ADDS_ONE_IN = 4 };
    for (size_t tries = 0;; tries++) {
        size_t back = tries / TRIES_PER_GARDEN % sight->table_count;
        parlor_garden garden = sight->table[sight->table_count - 1 - back].garden;
        parlor_square *square = &garden.squares[parlor_random_below(random, PARLOR_GARDEN_SQUARES)];
        bool puts = parlor_random_below(random, *square == EMPTY_SQUARE ? ADDS_ONE_IN : 2) == 0;
        *square = puts ? scatter_piece(random) : EMPTY_SQUARE;
        if (table_place(sight->table, sight->table_count, &garden) == sight->table_count) {
            return garden;
        }
    }
}

static bool is_mostly_white(const parlor_party_sight *sight) {
    size_t white = 0;
    for (size_t i = 0; i < sight->table_count; i++) {
        white += sight->table[i].follows;
    }
    return 2 * white >= sight->table_count;
}

parlor_status parlor_party_house_move(const parlor_party_sight *sight, const parlor_seed *seed,
                                      parlor_party_move *move, parlor_rule **suspected,
                                      parlor_error *error) {
    const parlor_party_standing *now = &sight->standing;
    const parlor_party_seat *seat = parlor_party_seat_at(now, parlor_party_awaited(now, true));
    *suspected = NULL;
    if (!seat || sight->table_count < 2 || sight->table_count > PARLOR_PARTY_MAX_TABLE) {
        return fail(error, PARLOR_BAD_ARGUMENT, "The party is not waiting for the house.");
    }
    /* Not by the count of moves, which depends on the order in which people predict. */
    parlor_random random;
    parlor_random_init(&random, seed, "house",
                       (uint64_t)now->round << 32 | sight->table_count << 8 |
                           (uint8_t)seat->number);
    opinion held = {.predicts_white = is_mostly_white(sight)};
    bool has_memory = seat->student == PARLOR_ADEPT
                          ? consult_adept(sight, seat->pebbles, &random, &held)
                          : consult_novice(sight, &held);
    if (!has_memory || (held.has_suspect && rule_copy(&held.suspect, suspected, error))) {
        return fail_no_memory(error);
    }
    *move = (parlor_party_move){PARLOR_PARTY_PASS, seat->number};
    if (now->phase == PARLOR_PHASE_BUILD) {
        move->action = PARLOR_PARTY_BUILD;
        move->garden = held.would_build ? *held.would_build : change_one_piece(sight, &random);
    } else if (now->phase == PARLOR_PHASE_PREDICT) {
        move->action = PARLOR_PARTY_PREDICT;
        move->follows = held.predicts_white;
    } else if (held.would_guess) {
        move->action = PARLOR_PARTY_GUESS;
        move->rule = *suspected;
    }
    return PARLOR_OK;
}

#include "house_games.h"

#include <check.h>
#include <stdlib.h>
#include <time.h>

#include "fixtures.h"

enum { MOST_GAMES = 256 };

parlor_party *party_on(const parlor_rule *secret, parlor_garden_level level, unsigned number,
                       const parlor_student *house, size_t house_count) {
    parlor_random random = stream_for("open", number);
    parlor_garden_opening opening;
    parlor_party *party = NULL;
    parlor_error error;
    if (parlor_garden_opening_draw(secret, PARLOR_DEFAULT_CONFLICTS, &random, &opening, &error) ||
        parlor_party_new(secret, level, &opening, house, house_count, &party, &error)) {
        ck_abort_msg("%s", error.message);
    }
    return party;
}

void party_make(parlor_party *party, parlor_party_move move) {
    parlor_random random = stream_for("answer", parlor_party_see(party).guess_count);
    parlor_error error;
    if ((move.action == PARLOR_PARTY_GUESS &&
         parlor_party_answer(party, &move, PARLOR_DEFAULT_CONFLICTS, &random, &error)) ||
        parlor_party_apply(party, &move, &error)) {
        ck_abort_msg("%s", error.message);
    }
}

long long let_house_move(parlor_party *party, unsigned number) {
    parlor_party_sight sight = parlor_party_see(party);
    parlor_seed seed = seed_numbered(number);
    parlor_party_move move;
    parlor_rule *suspected;
    parlor_error error;
    clock_t start = clock();
    if (parlor_party_house_move(&sight, &seed, &move, &suspected, &error)) {
        ck_abort_msg("%s", error.message);
    }
    long long taken = (clock() - start) * (1000000000LL / CLOCKS_PER_SEC);
    party_make(party, move);
    parlor_rule_free(suspected);
    return taken;
}

typedef struct series {
    parlor_student student;
    unsigned most_rounds;
    house_report report;
    unsigned rounds[MOST_GAMES];
} series;

/* Frees the secret. */
static void play_alone(series *games, parlor_rule *secret, parlor_garden_level level) {
    house_report *report = &games->report;
    unsigned number = ++report->games;
    parlor_party *party = party_on(secret, level, number, &games->student, 1);
    party_make(party, (parlor_party_move){PARLOR_PARTY_START});
    parlor_party_standing now = parlor_party_see(party).standing;
    while (now.phase != PARLOR_PHASE_OVER && now.round <= games->most_rounds) {
        long long taken = let_house_move(party, number);
        report->slowest_move = taken > report->slowest_move ? taken : report->slowest_move;
        now = parlor_party_see(party).standing;
    }
    report->won += now.winner == 0;
    games->rounds[number - 1] = now.winner == 0 ? now.round : games->most_rounds + 1;
    parlor_party_free(party);
    parlor_rule_free(secret);
}

static int ascending(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

static house_report report_on(series *games) {
    qsort(games->rounds, games->report.games, sizeof *games->rounds, ascending);
    games->report.median_rounds = games->rounds[games->report.games / 2];
    return games->report;
}

house_report house_at_level(parlor_student student, parlor_garden_level level, unsigned games,
                            unsigned most_rounds) {
    series played = {student, most_rounds};
    for (unsigned number = 1; number <= games && number <= MOST_GAMES; number++) {
        parlor_seed seed = seed_numbered(number);
        parlor_garden_game *game;
        play_alone(&played, deal_game(level, &seed, &game), level);
        parlor_garden_game_free(game);
    }
    return report_on(&played);
}

house_report house_against(parlor_student student, const char *const *rules, size_t stride,
                           unsigned most_rounds) {
    series played = {student, most_rounds};
    for (size_t i = 0; rules[i]; i++) {
        if (i % stride == 0) {
            play_alone(&played, rule_of(rules[i]), (parlor_garden_level){0});
        }
    }
    return report_on(&played);
}

const char *const own_rules_of_one[] = {
    "atleast 1 Buddha in Edge",
    "atmost 4 Piece",
    "exactly 1 Grey",
    "even Feature",
    "odd Small Stone",
    "atmost 0 Piece in Centre",
    "atleast 12 Empty",
    "exactly 3 Empty in Corner",
    "atleast 1 Large Black Buddha",
    "atmost 1 White",
    "not exactly 1 Plant",
    "more Large than Small",
    "asmany Black as White",
    "not more Buddha than Water",
    "more Piece in Left than Piece in Right",
    "more Small Plant than Large Stone",
    "asmany Piece in Corner as Piece in Centre",
    "more Black in Top than Black in Bottom",
    "Stone adjacent Stone",
    "not Buddha adjacent Buddha",
    "Water below Plant",
    "Large Plant adjacent Small",
    "Large Stone above Small Stone",
    "Black leftof White",
    "not Grey samerow Grey",
    "Plant samecolumn Water",
    "Piece in Left samerow Piece in Right",
    "Piece in Corner adjacent Piece in Centre",
    "Buddha in Centre adjacent Feature",
    "White Buddha rightof Black",
    "every Stone is Grey",
    "every Water is in Edge",
    "every Large is Plant",
    "every Piece in Corner is Large",
    "every Plant adjacent Water",
    "every Piece adjacent Piece",
    "every Small Stone adjacent Large",
    "every Buddha above Stone",
    "not every Black samerow White",
    "every Large Plant samecolumn Small Plant",
    NULL,
};

const char *const own_rules_of_two[] = {
    "atleast 1 Stone and atmost 0 Water",
    "atleast 1 Black and atleast 1 White",
    "exactly 1 Buddha or exactly 1 Water",
    "atleast 2 Grey xor atleast 1 Water",
    "even Piece and atleast 2 Small",
    "odd Stone or odd Plant",
    "odd Black xor atleast 1 Buddha in Centre",
    "atleast 2 Large and atmost 3 Large",
    "atleast 6 Piece or atmost 0 Plant",
    "atleast 1 Piece in Top and atleast 1 Piece in Bottom",
    "atleast 1 Stone in Corner or atleast 1 Water in Centre",
    "atleast 1 Large Buddha and atleast 1 Small Buddha",
    "atmost 0 White Stone and atmost 0 Black Plant",
    "more Plant than Stone or atleast 2 Water",
    "more Small than Large and atleast 1 Grey",
    "Stone adjacent Water or Plant adjacent Water",
    "Buddha above Plant and atmost 0 Water",
    "not Stone adjacent Plant and atleast 1 Stone",
    "atleast 1 Plant and every Plant is Small",
    "every Buddha is White or every Buddha is Black",
    "Black samerow Black or White samecolumn White",
    "Large adjacent Large xor atleast 5 Piece",
    "every Water is in Edge and even Buddha",
    "asmany Stone as Buddha or Grey leftof Water",
    NULL,
};

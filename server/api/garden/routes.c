#include "garden/routes.h"

#include "garden/daily.h"
#include "garden/state.h"

static limit garden_moves_limit = {"garden_moves", PARLOR_GARDEN_MAX_MOVES};
static limit rule_atoms = {"rule_atoms", PARLOR_RULE_MAX_ATOMS};
static limit rule_depth = {"rule_depth", PARLOR_RULE_MAX_DEPTH};

static const api_kind games = {&garden_game_kind, "/v1/garden/games", WORK_MOVES,
                               garden_prepare_game, garden_write_game};

static const api_route routes[] = {
    {"GET", "/v1/garden/daily", garden_show_daily, WORK_MOVES, .tagged = true},
    {"GET", "/v1/garden/games/{id}/review", garden_review, WORK_COMPUTE, &games, .tagged = true},
    {"POST", "/v1/garden/judge", garden_judge, WORK_LOOP},
    {"POST", "/v1/garden/explain", garden_explain, WORK_MOVES},
    {"POST", "/v1/garden/compare", garden_compare, WORK_COMPUTE},
    {"POST", "/v1/garden/generate", garden_generate, WORK_COMPUTE},
    {"POST", "/v1/garden/rules", garden_draw_rule, WORK_MOVES},
    {0},
};

const api_module garden_module = {
    (const api_kind *const[]){&games, &garden_parties, NULL},
    routes,
    (limit *const[]){&solver_conflicts, &garden_moves_limit, &rule_atoms, &rule_depth, NULL},
    (const api_puzzle[]){{"garden_game", "GardenGameOptions", &games}, {0}},
    garden_describe_player,
};

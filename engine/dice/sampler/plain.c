#include "sampler/plain.h"

#include <stdlib.h>

#include "sampler/ranking.h"

static uint32_t count_of(const pool_plan *pool, const int32_t *values) {
    return pool->count_node == DICE_NONE ? 1 : (uint32_t)dice_highest(values[pool->count_node], 0);
}

static dice_die die_of(const pool_plan *pool, const int32_t *values) {
    if (pool->last_node == DICE_NONE) {
        return pool->die;
    }
    return die_between(pool->first_node == DICE_NONE ? 1 : values[pool->first_node],
                       values[pool->last_node]);
}

const dice_clause *plain_endless_clause(const sampler_workspace *space, const pool_plan *pool) {
    dice_die die = die_of(pool, space->values);
    for (uint32_t i = 0; i < pool->repeat_count && count_of(pool, space->values) > 0; i++) {
        const dice_clause *clause = &pool->clauses[i];
        if (dice_clause_is_unlimited(clause) &&
            dice_die_matching(&die, clause->test, space->values[clause->operand]) == die.count) {
            return clause;
        }
    }
    return NULL;
}

static int compare_dice(const void *a, const void *b) {
    int32_t first = *(const int32_t *)a;
    int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static parlor_status worth_of_all(pool_throw *throw, dice_worth *worth) {
    while (throw->dice_left > 0) {
        dice_tray tray;
        parlor_status status = throw_tray(throw, &tray);
        if (status != PARLOR_OK) {
            return status;
        }
        throw_add_scores(throw, tray.dice, tray.count, worth);
    }
    return PARLOR_OK;
}

static parlor_status worth_of_survivors(pool_throw *throw, dice_worth *worth) {
    const pool_plan *pool = throw->pool;
    dice_window window = {0, throw->dice_left};
    for (uint32_t i = 0; i < pool->select_count; i++) {
        const dice_clause *clause = &pool->clauses[pool->repeat_count + i];
        window = dice_window_select(window, clause->kind, throw->space->values[clause->operand]);
    }
    if (throw->dice_left > TRAY_DICE) {
        return ranking_worth(throw, window, worth);
    }
    dice_tray tray;
    parlor_status status = throw_tray(throw, &tray);
    if (status != PARLOR_OK) {
        return status;
    }
    qsort(tray.dice, tray.count, sizeof *tray.dice, compare_dice);
    throw_add_scores(throw, tray.dice + window.start, window.end - window.start, worth);
    return PARLOR_OK;
}

static pool_throw begin_throw(sampler_workspace *space, const pool_plan *pool, size_t lane) {
    dice_die die = die_of(pool, space->values);
    return (pool_throw){space,
                        pool,
                        die,
                        count_of(pool, space->values),
                        workspace_stream(space, lane),
                        draw_rejected(die.count)};
}

parlor_status plain_total(sampler_workspace *space, const pool_plan *pool, size_t lane,
                          int32_t *total) {
    pool_throw throw = begin_throw(space, pool, lane);
    dice_worth worth = {0};
    parlor_status status =
        pool->select_count ? worth_of_survivors(&throw, &worth) : worth_of_all(&throw, &worth);
    workspace_set_stream(space, lane, throw.stream);
    *total = dice_clamp(dice_clamp(worth.negative) + worth.positive);
    return status;
}

static parlor_status admit_dice(sampler_workspace *space, const pool_plan *pool) {
    const dice_clause *endless = plain_endless_clause(space, pool);
    if (endless) {
        return dice_fail_never_ends(endless, &space->error);
    }
    return workspace_charge(space, pool->node, count_of(pool, space->values));
}

/* ---- Pools that need a list of their dice ---- */

static parlor_status evaluate(sampler_workspace *space, size_t lane, uint32_t root,
                              uint32_t repeater);

static parlor_status gather_rolled(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                   set_gatherer *into) {
    const dice_tree *tree = space->plan->tree;
    dice_limits limits = dice_pool_limits(tree, pool->rules, space->values);
    bool has_chains = dice_pool_separate_explosion(tree, pool->rules);
    parlor_status status = admit_dice(space, pool);
    pool_throw throw = begin_throw(space, pool, lane);
    while (throw.dice_left > 0 && status == PARLOR_OK && into->status == PARLOR_OK) {
        dice_tray tray;
        tray.count = 0;
        status = has_chains ? throw_chain(&throw, into, limits) : throw_tray(&throw, &tray);
        for (uint32_t i = 0; status == PARLOR_OK && i < tray.count; i++) {
            gather_dice(into, dice_limit(limits, tray.dice[i]), 1);
        }
    }
    workspace_set_stream(space, lane, throw.stream);
    return status;
}

static parlor_status gather_repeated(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                     set_gatherer *into) {
    uint32_t body = pool->rules->body;
    uint32_t count = count_of(pool, space->values);
    parlor_status status = workspace_charge(space, pool->node, count);
    for (; count > 0 && status == PARLOR_OK && into->status == PARLOR_OK; count--) {
        status = evaluate(space, lane, body, space->plan->tree->nodes[body].repeater);
        gather_dice(into, space->values[body], 1);
    }
    return status;
}

static parlor_status gather_drawn(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                  set_gatherer *into) {
    dice_deck deck = dice_deck_open(space->plan->tree, pool->rules, space->values,
                                    space->copies + pool->rules->first_entry);
    parlor_status status = workspace_charge(space, pool->node, deck.hand);
    lane_stream stream = workspace_stream(space, lane);
    for (uint32_t i = 0; i < deck.hand && status == PARLOR_OK && into->status == PARLOR_OK; i++) {
        gather_dice(into, dice_deck_take(&deck, draw_card(&stream, deck.cards)), 1);
        status = meter_work(&space->meter, pool->rules->entry_count) ? PARLOR_OK : PARLOR_CANCELLED;
    }
    workspace_set_stream(space, lane, stream);
    return status;
}

static void gather_part(sampler_workspace *space, uint32_t node, set_gatherer *into) {
    if (!dice_held_pool(space->plan->tree, node)) {
        gather_dice(into, space->values[node], 1);
        return;
    }
    const dice_set_list *list = &space->lists[space->plan->pool_of[node]];
    for (size_t i = 0; i < list->count; i++) {
        gather_dice(into, list->sets[i].value, list->sets[i].size);
    }
    space->meter.work += list->count;
}

static parlor_status gather(sampler_workspace *space, const pool_plan *pool, size_t lane,
                            set_gatherer *into) {
    const dice_pool *rules = pool->rules;
    switch (rules->source) {
    case SOURCE_DICE:
        return gather_rolled(space, pool, lane, into);
    case SOURCE_OF:
        return gather_repeated(space, pool, lane, into);
    case SOURCE_DECK:
        return gather_drawn(space, pool, lane, into);
    case SOURCE_NAME:
        gather_part(space, rules->named, into);
        return PARLOR_OK;
    default:
        for (uint32_t i = 0; i < rules->entry_count; i++) {
            gather_part(space, dice_pool_entries(space->plan->tree, rules)[i].node, into);
        }
        return PARLOR_OK;
    }
}

static parlor_status roll_listed(sampler_workspace *space, const pool_plan *pool, size_t lane,
                                 int32_t *total) {
    const sampler_plan *plan = space->plan;
    dice_set_list *list = &space->lists[pool - plan->pools];
    set_gatherer dice = {list, plan->most_sets};
    list->count = 0;
    parlor_status status = gather(space, pool, lane, &dice);
    if (status != PARLOR_OK || gather_finish(&dice) == PARLOR_NO_MEMORY) {
        return status != PARLOR_OK ? status : PARLOR_NO_MEMORY;
    }
    if (dice.status == PARLOR_TOO_COSTLY) {
        return fail_at(&space->error, PARLOR_TOO_COSTLY, pool->node->span,
                       "This pool is too large to hold: it may have %" PRIu32
                       " different values, and "
                       "%d dice. Use fewer or smaller dice.",
                       plan->most_sets, DICE_LARGEST_POOL);
    }
    space->meter.work += list->count * pool->rules->clause_count;
    list->count = dice_sets_select(list->sets, list->count, plan->tree, pool->rules, space->values);
    *total = dice_sets_read(list->sets, list->count, plan->tree, pool->rules, space->values);
    return PARLOR_OK;
}

/* ---- The whole function ---- */

static parlor_status roll(sampler_workspace *space, const pool_plan *pool, size_t lane,
                          int32_t *total) {
    if (!pool->is_simple) {
        return roll_listed(space, pool, lane, total);
    }
    parlor_status status = admit_dice(space, pool);
    return status == PARLOR_OK ? plain_total(space, pool, lane, total) : status;
}

static parlor_status count_turns(sampler_workspace *space, size_t lane, uint32_t index) {
    const dice_node *node = &space->plan->tree->nodes[index];
    int32_t *values = space->values;
    int32_t turns = 0;
    int32_t total = 0;
    parlor_status status = PARLOR_OK;
    for (; total < values[node->right] && turns < values[node->third] && status == PARLOR_OK;
         turns++) {
        status = workspace_charge(space, node, 1);
        if (status == PARLOR_OK) {
            status = evaluate(space, lane, node->left, index);
            total = dice_add(total, values[node->left]);
        }
    }
    values[index] = dice_add(turns, total < values[node->right]);
    return status;
}

/* Evaluates the subtree of `root`, but for what is repeated within it. Both branches of an `if` are
 * rolled, as they must be in vector code. */
static parlor_status evaluate(sampler_workspace *space, size_t lane, uint32_t root,
                              uint32_t repeater) {
    const dice_node *nodes = space->plan->tree->nodes;
    int32_t *values = space->values;
    for (uint32_t i = nodes[root].first; i <= root; i++) {
        const dice_node *node = &nodes[i];
        parlor_status status = PARLOR_OK;
        if (node->repeater != repeater) {
            continue;
        }
        if (dice_node_rolls(node)) {
            status = roll(space, plan_of_node(space->plan, i), lane, &values[i]);
        } else if (node->op == DICE_TURNS) {
            status = count_turns(space, lane, i);
        } else if (node->op == DICE_IF) {
            values[i] = values[values[node->left] ? node->right : node->third];
        } else {
            values[i] = dice_calculate(node, values);
        }
        if (status != PARLOR_OK) {
            return status;
        }
    }
    return meter_work(&space->meter, root + 1 - nodes[root].first) ? PARLOR_OK : PARLOR_CANCELLED;
}

parlor_status plain_evaluate(sampler_workspace *space, size_t lane) {
    const dice_tree *tree = space->plan->tree;
    parlor_status status =
        workspace_charge(space, &tree->nodes[dice_root(tree)], space->plan->has_condition);
    return status == PARLOR_OK ? evaluate(space, lane, dice_root(tree), DICE_NONE) : status;
}

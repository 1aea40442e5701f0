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

const dice_clause *plain_endless_clause(const sampler_table *table, const pool_plan *pool) {
    dice_die die = die_of(pool, table->values);
    for (uint32_t i = 0; i < pool->repeat_count && count_of(pool, table->values) > 0; i++) {
        const dice_clause *clause = &pool->clauses[i];
        if (dice_clause_is_unlimited(clause) &&
            dice_die_matching(&die, clause->test, table->values[clause->operand]) == die.count) {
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
        window = dice_window_select(window, clause->kind, throw->table->values[clause->operand]);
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

parlor_status plain_total(sampler_table *table, const pool_plan *pool, size_t lane,
                          int32_t *total) {
    dice_die die = die_of(pool, table->values);
    pool_throw throw = {table,
                        pool,
                        die,
                        count_of(pool, table->values),
                        table_stream(table, lane),
                        draw_rejected(die.count)};
    dice_worth worth = {0};
    parlor_status status =
        pool->select_count ? worth_of_survivors(&throw, &worth) : worth_of_all(&throw, &worth);
    table_set_stream(table, lane, throw.stream);
    *total = dice_clamp(dice_clamp(worth.negative) + worth.positive);
    return status;
}

static parlor_status roll(sampler_table *table, const pool_plan *pool, size_t lane,
                          int32_t *total) {
    const dice_clause *endless = plain_endless_clause(table, pool);
    if (endless) {
        return dice_fail_never_ends(endless, &table->error);
    }
    parlor_status status = throw_charge(table, pool, count_of(pool, table->values));
    return status == PARLOR_OK ? plain_total(table, pool, lane, total) : status;
}

parlor_status plain_evaluate(sampler_table *table, size_t lane, int32_t *result) {
    const dice_tree *tree = table->plan->tree;
    const pool_plan *pool = table->plan->pools;
    int32_t *values = table->values;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const dice_node *node = &tree->nodes[i];
        if (dice_node_rolls(node)) {
            parlor_status status = roll(table, pool++, lane, &values[i]);
            if (status != PARLOR_OK) {
                return status;
            }
        } else if (dice_is_binary(node->op)) {
            values[i] = dice_apply(node->op, values[node->left], values[node->right]);
        } else if (node->op == DICE_NEGATE) {
            values[i] = dice_negate(values[node->left]);
        } else {
            values[i] = node->op == DICE_NUMBER ? node->value : values[node->left];
        }
    }
    *result = values[dice_root(tree)];
    return meter_work(&table->meter, tree->node_count) ? PARLOR_OK : PARLOR_CANCELLED;
}

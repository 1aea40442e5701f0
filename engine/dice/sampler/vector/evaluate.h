/* The vector_round of round.h, at the width that the including file is compiled for. */
#pragma once

#include <string.h>

#include "language/fraction.h"
#include "sampler/vector/listed.h"

enum { VECTORS = LANES / WIDTH };

static const vector *filled_row(sampler_workspace *space, uint32_t node, size_t vectors) {
    const dice_node *source = &space->plan->tree->nodes[node];
    vector *row = (vector *)workspace_row(space, node);
    if (source->op == DICE_NUMBER) {
        vector value = splat(source->value);
        for (size_t i = 0; i < vectors; i++) {
            row[i] = value;
        }
    }
    return row;
}

/* ---- Arithmetic ---- */

/* `status` may be PARLOR_OK. False if it is a fault, and there is no condition to throw it away. */
static bool note_fault(sampler_workspace *space, size_t lane, parlor_status status) {
    space->faulty[lane] |= -(status != PARLOR_OK);
    return status == PARLOR_OK || space->plan->has_condition;
}

/* Lanes that are suspected of a fault are worked out one by one, and get a stand-in if they had
 * one. */
static bool operate_with_care(sampler_workspace *space, dice_op op, const vector *left,
                              const vector *right, vector *out, size_t vectors) {
    vector suspect[VECTORS];
    vector results[VECTORS];
    find_faults(op, left, right, suspect, vectors);
    apply_to_rows(op, left, right, results, vectors);
    for (size_t i = 0; i < vectors; i++) {
        for (unsigned lanes = lane_bits(suspect[i] & active_at(space, i * WIDTH)); lanes != 0;
             lanes &= lanes - 1) {
            unsigned lane = (unsigned)__builtin_ctz(lanes);
            results[i][lane] = dice_apply(op, left[i][lane], right[i][lane]);
            if (!note_fault(space, i * WIDTH + lane,
                            dice_check(op, left[i][lane], right[i][lane]))) {
                return false;
            }
        }
        out[i] = results[i];
    }
    return true;
}

static bool round_lane_by_lane(sampler_workspace *space, uint32_t node, size_t lanes) {
    const dice_tree *tree = space->plan->tree;
    int32_t *out = workspace_row(space, node);
    for (size_t lane = 0; lane < lanes; lane++) {
        for (uint32_t i = node; (i = dice_operand_before(tree, node, i)) != DICE_NONE;) {
            hand_over(space, i, lane);
        }
        if (is_active(space, lane) &&
            !note_fault(space, lane,
                        dice_round(tree, node, space->plain.values, &out[lane]).status)) {
            return false;
        }
    }
    return budget_work(&space->plain.budget, 256 * lanes);
}

static bool calculate(sampler_workspace *space, const dice_node *node, vector *out,
                      size_t vectors) {
    if (node->op == DICE_BIND || node->op == DICE_GIVEN || node->op == DICE_LET) {
        uint32_t value = node->op == DICE_LET ? node->right : node->left;
        memmove(out, filled_row(space, value, vectors), vectors * sizeof *out);
        return true;
    }
    const vector *left = filled_row(space, node->left, vectors);
    const vector *right = dice_is_unary(node->op) ? left : filled_row(space, node->right, vectors);
    if (node->may_fault) {
        return operate_with_care(space, node->op, left, right, out, vectors);
    }
    apply_to_rows(node->op, left, right, out, vectors);
    return true;
}

/* ---- Bodies ---- */

static bool evaluate_rows(sampler_workspace *space, uint32_t root, size_t lanes);

/* Evaluates a body in the `count` lanes of `mask`, all of which are active. */
static bool evaluate_body(sampler_workspace *space, uint32_t body, const vector *mask,
                          uint32_t count, size_t lanes) {
    const int32_t *outer = space->active;
    uint32_t outer_count = space->active_count;
    space->active = count == lanes ? NULL : (const int32_t *)mask;
    space->active_count = count;
    bool evaluated = count == 0 || evaluate_rows(space, body, lanes);
    space->active = outer;
    space->active_count = outer_count;
    return evaluated;
}

static bool take_branches(sampler_workspace *space, uint32_t index, size_t lanes) {
    const dice_node *node = &space->plan->tree->nodes[index];
    const size_t vectors = lanes / WIDTH;
    const vector *tests = filled_row(space, node->left, vectors);
    vector passing[VECTORS];
    vector failing[VECTORS];
    vector passed = splat(0);
    for (size_t i = 0; i < vectors; i++) {
        vector active = active_at(space, i * WIDTH);
        failing[i] = active & (tests[i] == 0);
        passing[i] = active ^ failing[i];
        passed -= passing[i];
    }
    uint32_t all = space->active ? space->active_count : (uint32_t)lanes;
    uint32_t count = total_of_lanes(passed);
    if (!evaluate_body(space, node->right, passing, count, lanes) ||
        !evaluate_body(space, node->third, failing, all - count, lanes)) {
        return false;
    }
    const vector *then = (const vector *)workspace_row(space, node->right);
    const vector *otherwise = (const vector *)workspace_row(space, node->third);
    vector *out = (vector *)workspace_row(space, index);
    for (size_t i = 0; i < vectors; i++) {
        out[i] = choose(passing[i], then[i], otherwise[i]);
    }
    return true;
}

/* Puts each fresh value of an `of` in one of its rows. */
static bool repeat_body(sampler_workspace *space, const pool_plan *pool, size_t lanes) {
    for (uint32_t die = 0; die < pool->most_dice; die++) {
        vector *row = rows_of(space, pool) + (size_t)die * TO_NEXT;
        vector count = splat(0);
        for (size_t i = 0; i < lanes / WIDTH; i++) {
            row[i + TO_MASK] = counts_at(space, pool, i * WIDTH) > (int32_t)die;
            count -= row[i + TO_MASK];
        }
        if (!evaluate_body(space, pool->rules->body, row + TO_MASK, total_of_lanes(count), lanes)) {
            return false;
        }
        memcpy(row, workspace_row(space, pool->rules->body), lanes * sizeof(int32_t));
    }
    return true;
}

/* Where the turns of a round stand. */
typedef struct turn_rows {
    vector going[VECTORS];
    vector lacking[VECTORS]; /* of the target */
    vector taken[VECTORS];
} turn_rows;

/* Adds a turn of `each`, and gives how many lanes go on. Sets the sign bits of `trouble` where a
 * turn was below 0, if those are `forbidden`, or a total may have overflowed. */
KERNEL uint32_t take_turn(turn_rows *turns, const vector *each, const vector *limits,
                          size_t vectors, vector forbidden, vector *trouble, bool is_risky) {
    vector count = splat(0);
    for (size_t i = 0; i < vectors; i++) {
        vector gain = each[i] & turns->going[i];
        if (is_risky) {
            *trouble |= (gain & forbidden) | subtract_overflows(turns->lacking[i], gain);
        }
        turns->lacking[i] = subtract(turns->lacking[i], gain);
        turns->taken[i] -= turns->going[i];
        turns->going[i] &= (turns->lacking[i] > 0) & (turns->taken[i] < limits[i]);
        count -= turns->going[i];
    }
    return total_of_lanes(count);
}

__attribute__((noinline)) static bool count_turns(sampler_workspace *space, uint32_t index,
                                                  size_t lanes) {
    const dice_node *node = &space->plan->tree->nodes[index];
    const size_t vectors = lanes / WIDTH;
    const bool is_unlimited = node->third == DICE_NONE;
    const bool may_fall = space->plan->tree->nodes[node->left].low < 0;
    turn_rows turns;
    vector limits[VECTORS];
    vector going = splat(0);
    for (size_t i = 0; i < vectors; i++) {
        limits[i] = is_unlimited ? splat(INT32_MAX) : operand_at(space, node->third, i * WIDTH);
        turns.lacking[i] = operand_at(space, node->right, i * WIDTH);
        turns.taken[i] = splat(0);
        turns.going[i] = active_at(space, i * WIDTH) & (turns.lacking[i] > 0) & (limits[i] > 0);
        going -= turns.going[i];
    }
    const vector *each = (const vector *)workspace_row(space, node->left);
    const vector forbidden = splat(-is_unlimited);
    vector trouble = splat(0);
    for (uint32_t count = total_of_lanes(going); count > 0;) {
        if (node->is_endless || any(trouble) || !budget_take(&space->plain.budget, count) ||
            !evaluate_body(space, node->left, turns.going, count, lanes)) {
            return false;
        }
        count = may_fall ? take_turn(&turns, each, limits, vectors, forbidden, &trouble, true)
                         : take_turn(&turns, each, limits, vectors, forbidden, &trouble, false);
    }
    vector *out = (vector *)workspace_row(space, index);
    for (size_t i = 0; i < vectors; i++) {
        out[i] = subtract(turns.taken[i], turns.lacking[i] > 0);
        trouble |= out[i];
    }
    return !any(trouble);
}

/* ---- The whole function ---- */

static bool roll(sampler_workspace *space, uint32_t node, size_t lanes) {
    const pool_plan *pool = plan_of_node(&space->plan->pools, node);
    if (pool->is_simple) {
        return admit_pool(space, pool, lanes) &&
               roll_pool(space, pool, workspace_row(space, node), lanes);
    }
    dice_source source = pool->rules->source; /* a deck pays for its cards as it draws them */
    return (source == SOURCE_DECK || admit_pool(space, pool, lanes)) &&
           (source != SOURCE_OF || repeat_body(space, pool, lanes)) &&
           roll_listed(space, node, lanes);
}

static bool evaluate_row(sampler_workspace *space, uint32_t index, size_t lanes) {
    const dice_node *node = &space->plan->tree->nodes[index];
    switch (node->op) {
    case DICE_NUMBER:
    case DICE_READ:
        return true;
    case DICE_POOL:
    case DICE_RANGE:
        return roll(space, index, lanes);
    case DICE_IF:
        return take_branches(space, index, lanes);
    case DICE_TURNS:
        return count_turns(space, index, lanes);
    case DICE_ROUND:
        return round_lane_by_lane(space, index, lanes);
    default:
        return calculate(space, node, (vector *)workspace_row(space, index), lanes / WIDTH);
    }
}

/* Evaluates the subtree of `root`, which is the whole function or a body, but for its own bodies.
 */
static bool evaluate_rows(sampler_workspace *space, uint32_t root, size_t lanes) {
    const dice_node *nodes = space->plan->tree->nodes;
    for (uint32_t i = nodes[root].first; i <= root; i++) {
        if (nodes[i].body == nodes[root].body && !nodes[i].is_fraction &&
            !evaluate_row(space, i, lanes)) {
            return false;
        }
    }
    filled_row(space, root, lanes / WIDTH);
    return budget_work(&space->plain.budget, (uint64_t)(root + 1 - nodes[root].first) * lanes);
}

/* Whether each try with a fault is surely thrown away: by a condition that can have none. */
static bool faults_are_thrown_away(sampler_workspace *space, const dice_node *root, size_t lanes) {
    bool may_throw_away = !space->plan->tree->nodes[root->right].is_risky;
    vector kept = splat(0);
    for (size_t lane = 0; lane < lanes; lane += WIDTH) {
        vector faulty = *(const vector *)&space->faulty[lane];
        kept |= faulty & (splat(-!may_throw_away) | (operand_at(space, root->right, lane) != 0));
    }
    return !any(kept);
}

static bool evaluate_round(sampler_workspace *space, size_t lanes) {
    const dice_tree *tree = space->plan->tree;
    const dice_node *root = &tree->nodes[dice_root(tree)];
    bool has_condition = space->plan->has_condition;
    bool defers_faults = has_condition && root->is_risky;
    for (size_t lane = 0; space->plan->may_refuse && lane < lanes; lane += WIDTH) {
        const streams from = load_streams(space, lane); /* far quicker than assigning them all */
        put_streams(&space->saved, lane, &from);
    }
    if (defers_faults) {
        memset(space->faulty, 0, sizeof space->faulty);
    }
    if (!budget_take(&space->plain.budget, has_condition ? lanes : 0) ||
        !evaluate_rows(space, dice_root(tree), lanes)) {
        return false;
    }
    if (has_condition) {
        filled_row(space, root->right, lanes / WIDTH);
    }
    return !defers_faults || faults_are_thrown_away(space, root, lanes);
}

#include "literal.h"

#include <search.h>
#include <stdlib.h>

#include "account.h"
#include "language/arithmetic.h"

typedef struct evaluation {
    const dice_tree *tree;
    int32_t *values;
    lane_stream *stream;
    uint64_t budget;
    uint64_t consumed;
    parlor_error error;
    parlor_shortfall shortfall;
} evaluation;

static bool charge(evaluation *now, const dice_node *node, uint64_t dice) {
    if (dice > now->budget - now->consumed) {
        parlor_shortfall found = {dice, now->budget - now->consumed, now->consumed};
        dice_fail_budget(node, found, &now->shortfall, &now->error);
        return false;
    }
    now->consumed += dice;
    return true;
}

static bool is_number(const evaluation *now, uint32_t node) {
    return node == DICE_NONE || now->tree->nodes[node].op == DICE_NUMBER;
}

/* The draw numbered `index` in a run that shares `fraction`. */
static uint32_t draw(evaluation *now, uint32_t faces, const draw_batch *batch, uint32_t index,
                     uint32_t *fraction) {
    if (batch->dice == 0) {
        return draw_position(now->stream, faces, draw_rejected(faces));
    }
    if (index % batch->dice == 0) {
        *fraction = draw_fraction(now->stream, batch);
    }
    return draw_from_fraction(fraction, batch);
}

static bool roll_range(evaluation *now, const dice_node *node, int32_t *result) {
    int64_t first = now->values[node->left];
    int64_t last = now->values[node->right];
    uint32_t faces = last < first ? 1 : (uint32_t)(last - first + 1);
    bool fixed = is_number(now, node->left) && is_number(now, node->right);
    draw_batch batch = draw_batch_for(fixed ? faces : 0);
    uint32_t position = draw(now, faces, &batch, 0, &(uint32_t){0});
    *result = last < first ? 0 : (int32_t)(first + position);
    return charge(now, node, 1);
}

static bool throw_dice(evaluation *now, const dice_node *node, const dice_die *die, int32_t *dice,
                       uint32_t count) {
    const dice_pool *pool = &now->tree->pools[node->pool];
    draw_batch batch = draw_batch_for(is_number(now, pool->size) ? die->count : 0);
    uint32_t fraction = 0;
    for (uint32_t i = 0; i < count; i++) {
        dice[i] = dice_die_face(die, draw(now, die->count, &batch, i, &fraction));
        for (uint32_t c = 0; c < pool->clause_count; c++) {
            const dice_clause *clause = &now->tree->clauses[pool->first_clause + c];
            int32_t newest = dice[i];
            for (int64_t times = 0;
                 dice_clause_repeats(clause) &&
                 (clause->limit == DICE_NONE || times < now->values[clause->limit]) &&
                 dice_matches(clause->test, newest, now->values[clause->operand]);
                 times++) {
                if (!charge(now, node, 1)) {
                    return false;
                }
                newest = dice_die_face(die, draw(now, die->count, &batch, 0, &(uint32_t){0}));
                dice[i] = clause->kind == DICE_REROLL ? newest : dice_add(dice[i], newest);
            }
        }
    }
    return true;
}

/* Serves for tallies too, which begin with their value. */
static int ascending(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

static int32_t total_of(const evaluation *now, const dice_pool *pool, int32_t *dice,
                        uint32_t count) {
    qsort(dice, count, sizeof *dice, ascending);
    dice_window window = {0, count};
    for (uint32_t c = 0; c < pool->clause_count; c++) {
        const dice_clause *clause = &now->tree->clauses[pool->first_clause + c];
        int32_t operand = now->values[clause->operand];
        window = dice_window_select(window, clause->kind, operand);
        for (uint32_t i = 0; clause->kind == DICE_COUNT && i < count; i++) {
            dice[i] = dice_matches(clause->test, dice[i], operand);
        }
    }
    int32_t total = 0;
    for (uint32_t i = window.start; i < window.end; i++) {
        total = dice_add(total, dice[i]);
    }
    return total;
}

static bool roll_pool(evaluation *now, const dice_node *node, int32_t *result) {
    const dice_pool *pool = &now->tree->pools[node->pool];
    uint32_t count = (uint32_t)dice_highest(now->values[pool->count], 0);
    dice_die die =
        dice_pool_die(now->tree, pool, pool->size == DICE_NONE ? 0 : now->values[pool->size]);
    for (uint32_t c = 0; c < pool->clause_count && count > 0; c++) {
        const dice_clause *clause = &now->tree->clauses[pool->first_clause + c];
        if (dice_clause_is_unlimited(clause) &&
            dice_die_matching(&die, clause->test, now->values[clause->operand]) == die.count) {
            dice_fail_never_ends(clause, &now->error);
            return false;
        }
    }
    if (!charge(now, node, count)) {
        return false;
    }
    int32_t *dice = calloc((size_t)count + 1, sizeof *dice);
    bool thrown = throw_dice(now, node, &die, dice, count);
    *result = total_of(now, pool, dice, count);
    free(dice);
    return thrown;
}

static bool evaluate(evaluation *now, uint32_t index) {
    const dice_node *node = &now->tree->nodes[index];
    int32_t *values = now->values;
    switch (node->op) {
    case DICE_POOL:
        return roll_pool(now, node, &values[index]);
    case DICE_RANGE:
        return roll_range(now, node, &values[index]);
    case DICE_NUMBER:
        values[index] = node->value;
        return true;
    case DICE_BIND:
    case DICE_READ:
        values[index] = values[node->left];
        return true;
    case DICE_NEGATE:
        values[index] = dice_negate(values[node->left]);
        return true;
    default:
        values[index] = dice_apply(node->op, values[node->left], values[node->right]);
        return true;
    }
}

static void seed_lanes(lane_stream *lanes, const parlor_seed *seed, uint64_t block) {
    parlor_random random;
    parlor_random_init(&random, seed, "dice sample", block);
    uint32_t words[4][LANES];
    for (size_t i = 0; i < 4 * LANES; i++) {
        words[i / LANES][i % LANES] = parlor_random_u32(&random);
    }
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = (lane_stream){words[0][i], words[1][i], words[2][i], words[3][i]};
    }
}

/* Fills in `tallies` and gives their number, or 0 on a refusal. */
static size_t evaluate_all(evaluation *now, const parlor_sampling *sampling, parlor_tally *tallies,
                           void **seen) {
    lane_stream lanes[LANES];
    uint64_t block = 0;
    uint32_t left_in_block = 0;
    size_t count = 0;
    for (uint64_t i = 0; i < sampling->samples; i++, left_in_block--) {
        if (left_in_block == 0) {
            seed_lanes(lanes, &sampling->seed, block);
            left_in_block = block_length(block++);
        }
        evaluation one = *now;
        one.stream = &lanes[i % LANES];
        uint32_t node = 0;
        while (node < one.tree->node_count && evaluate(&one, node)) {
            node++;
        }
        one.stream = NULL;
        *now = one;
        if (node < now->tree->node_count) {
            return 0;
        }
        tallies[count].value = now->values[node - 1];
        parlor_tally *tally = *(parlor_tally **)tsearch(&tallies[count], seen, ascending);
        if (tally->count++ == 0 && ++count > sampling->max_outcomes) {
            now->error = (parlor_error){PARLOR_TOO_MANY_OUTCOMES};
            return 0;
        }
    }
    return count;
}

static void keep(void *tally) {
    (void)tally;
}

char *account_literally(const parlor_function *function, const parlor_sampling *sampling) {
    int32_t *values = calloc(function->tree.node_count, sizeof *values);
    parlor_tally *tallies = calloc(sampling->samples, sizeof *tallies);
    evaluation now = {&function->tree, values, .budget = sampling->dice_budget};
    void *seen = NULL;
    size_t count = evaluate_all(&now, sampling, tallies, &seen);
    parlor_sample *sample = NULL;
    if (count > 0) {
        parlor_sample_from_tallies(tallies, count, sampling->samples, &sample, &now.error);
    }
    char *account = sample ? account_of_sample(sample, now.consumed)
                           : account_of_refusal(&now.error, &now.shortfall);
    parlor_sample_free(sample);
    tdestroy(seen, keep);
    free(tallies);
    free(values);
    return account;
}

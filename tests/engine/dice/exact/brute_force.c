#include "brute_force.h"

#include <stdlib.h>
#include <string.h>

#include "language/arithmetic.h"
#include "language/function.h"

enum { MOST_DRAWS = 64, MOST_FACES = 1000, MOST_NODES = 1000 };

/* One way to roll: what each draw gave, and out of how many. The next way is found as on an
 * odometer, except that the later wheels depend on the earlier. */
typedef struct way {
    uint32_t drawn[MOST_DRAWS];
    uint32_t choices[MOST_DRAWS];
    size_t fixed; /* the draws to repeat; any after them give 0 */
    size_t made;
    parlor_status status;
} way;

typedef struct faces {
    int32_t values[MOST_FACES];
    uint32_t count;
} faces;

static uint32_t draw(way *roll, uint32_t choices) {
    if (roll->made == MOST_DRAWS) {
        roll->status = PARLOR_TOO_COSTLY;
        return 0;
    }
    if (roll->made >= roll->fixed) {
        roll->drawn[roll->made] = 0;
    }
    roll->choices[roll->made] = choices;
    return roll->drawn[roll->made++];
}

static bool next_way(way *roll) {
    while (roll->made > 0 && ++roll->drawn[roll->made - 1] == roll->choices[roll->made - 1]) {
        roll->made--;
    }
    roll->fixed = roll->made;
    roll->made = 0;
    return roll->fixed > 0;
}

static int32_t roll_die(way *roll, const faces *die) {
    return die->values[draw(roll, die->count)];
}

static void list_faces(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                       faces *die) {
    die->count = 0;
    if (pool->size == DICE_NONE) {
        die->count = pool->face_count;
        memcpy(die->values, tree->faces + pool->first_face, die->count * sizeof *die->values);
        return;
    }
    for (int32_t face = 1; face <= values[pool->size] && face <= MOST_FACES; face++) {
        die->values[die->count++] = face;
    }
    if (die->count == 0) {
        die->values[die->count++] = 0;
    }
}

/* Rolling until a die does not match is one roll of the faces that do not. */
static void reroll_without_limit(way *roll, const faces *die, dice_op test, int32_t operand,
                                 int32_t *dice, int32_t count) {
    faces others;
    others.count = 0;
    for (uint32_t i = 0; i < die->count; i++) {
        if (!dice_matches(test, die->values[i], operand)) {
            others.values[others.count++] = die->values[i];
        }
    }
    if (count > 0 && others.count == 0) {
        roll->status = PARLOR_NEVER_ENDS;
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        dice[i] = dice_matches(test, dice[i], operand) ? roll_die(roll, &others) : dice[i];
    }
}

static void repeat_die(way *roll, const faces *die, const dice_clause *clause,
                       const int32_t *values, int32_t *worth) {
    int32_t newest = *worth;
    for (int32_t times = 0; times < values[clause->limit] && roll->status == PARLOR_OK &&
                            dice_matches(clause->test, newest, values[clause->operand]);
         times++) {
        newest = roll_die(roll, die);
        *worth = clause->kind == DICE_REROLL ? newest : dice_add(*worth, newest);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

/* Removes dice one at a time from a sorted pool, and gives how many are left. */
static int32_t select_dice(dice_clause_kind kind, int32_t amount, int32_t *dice, int32_t count) {
    bool keeps = kind == DICE_KEEP_LOWEST || kind == DICE_KEEP_HIGHEST;
    for (int32_t removed = 0; count > 0 && (keeps ? count > amount : removed < amount); removed++) {
        count--;
        if (kind == DICE_DROP_LOWEST || kind == DICE_KEEP_HIGHEST) {
            memmove(dice, dice + 1, (size_t)count * sizeof *dice);
        }
    }
    return count;
}

static int32_t roll_pool(way *roll, const dice_tree *tree, const dice_pool *pool,
                         const int32_t *values) {
    if (values[pool->count] > MOST_DRAWS ||
        (pool->size != DICE_NONE && values[pool->size] > MOST_FACES)) {
        roll->status = PARLOR_TOO_COSTLY;
        return 0;
    }
    faces die;
    list_faces(tree, pool, values, &die);
    int32_t dice[MOST_DRAWS];
    int32_t count = 0;
    while (count < values[pool->count]) {
        dice[count++] = roll_die(roll, &die);
    }
    qsort(dice, (size_t)count, sizeof *dice, ascending);
    for (uint32_t c = 0; c < pool->clause_count; c++) {
        const dice_clause *clause = &tree->clauses[pool->first_clause + c];
        int32_t operand = values[clause->operand];
        if (dice_clause_is_unlimited(clause)) {
            reroll_without_limit(roll, &die, clause->test, operand, dice, count);
        } else if (dice_clause_selects(clause)) {
            count = select_dice(clause->kind, operand, dice, count);
        } else {
            for (int32_t i = 0; i < count; i++) {
                if (clause->kind == DICE_COUNT) {
                    dice[i] = dice_matches(clause->test, dice[i], operand);
                } else {
                    repeat_die(roll, &die, clause, values, &dice[i]);
                }
            }
        }
        qsort(dice, (size_t)count, sizeof *dice, ascending);
    }
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        total = dice_add(total, dice[i]);
    }
    return total;
}

static int32_t roll_node(way *roll, const dice_tree *tree, const dice_node *node,
                         const int32_t *values) {
    switch (node->op) {
    case DICE_NUMBER:
        return node->value;
    case DICE_BIND:
    case DICE_READ:
        return values[node->left];
    case DICE_NEGATE:
        return dice_negate(values[node->left]);
    case DICE_POOL:
        return roll_pool(roll, tree, &tree->pools[node->pool], values);
    case DICE_RANGE: {
        int64_t low = values[node->left];
        int64_t high = values[node->right];
        return high < low ? 0 : (int32_t)(low + draw(roll, (uint32_t)(high - low + 1)));
    }
    default:
        return dice_apply(node->op, values[node->left], values[node->right]);
    }
}

static void record(brute_odds *found, int32_t value, const way *roll) {
    size_t at = 0;
    while (at < found->count && found->outcomes[at].value < value) {
        at++;
    }
    brute_outcome *outcome = &found->outcomes[at];
    if (at == found->count || outcome->value != value) {
        memmove(outcome + 1, outcome, (found->count++ - at) * sizeof *outcome);
        outcome->value = value;
        mpq_init(outcome->probability);
    }
    mpq_t chance;
    mpq_init(chance);
    mpq_set_ui(chance, 1, 1);
    for (size_t i = 0; i < roll->made; i++) {
        mpz_mul_ui(mpq_denref(chance), mpq_denref(chance), roll->choices[i]);
    }
    mpq_add(outcome->probability, outcome->probability, chance);
    mpq_clear(chance);
}

brute_odds brute_force(const parlor_function *function, size_t most_ways) {
    const dice_tree *tree = &function->tree;
    brute_odds found = {PARLOR_TOO_COSTLY, malloc(most_ways * sizeof(brute_outcome))};
    if (!found.outcomes || tree->node_count > MOST_NODES) {
        abort();
    }
    int32_t values[MOST_NODES] = {0};
    way roll = {0};
    for (size_t ways = 0; ways < most_ways; ways++) {
        for (uint32_t i = 0; i < tree->node_count && roll.status == PARLOR_OK; i++) {
            values[i] = roll_node(&roll, tree, &tree->nodes[i], values);
        }
        if (roll.status == PARLOR_OK) {
            record(&found, values[dice_root(tree)], &roll);
        }
        if (roll.status != PARLOR_OK || !next_way(&roll)) {
            found.status = roll.status;
            break;
        }
    }
    return found;
}

void brute_odds_free(brute_odds *found) {
    for (size_t i = 0; i < found->count; i++) {
        mpq_clear(found->outcomes[i].probability);
    }
    free(found->outcomes);
}

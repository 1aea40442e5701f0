/* A pool of n dice costs n log n time, and memory for each die that was charged to the budget. */
#include "language/roller.h"

#include <stdlib.h>

#include "language/arithmetic.h"
#include "language/pool.h"

/* One roll of one of a pool's dice. Sorted by place and then by time, these tell each die's story.
 */
typedef struct toss {
    uint32_t place;
    size_t time;
    int32_t face;
    bool is_added; /* by an explosion; otherwise it replaces what the place showed */
} toss;

/* A pool on the table. */
typedef struct table {
    const dice_node *node;
    dice_die die;
    uint32_t count;
    int32_t *showing; /* the latest face at each place */
    toss *tosses;
    size_t toss_count;
    size_t capacity;
} table;

static parlor_status charge(roller *roll, const dice_node *node, uint64_t dice) {
    uint64_t remaining = roll->budget - roll->consumed;
    if (dice > remaining) {
        return dice_fail_budget(node, (parlor_shortfall){dice, remaining, roll->consumed},
                                roll->shortfall, roll->error);
    }
    roll->consumed += dice;
    return PARLOR_OK;
}

static parlor_status toss_die(roller *roll, table *pool, uint32_t place, bool is_added) {
    if (pool->toss_count == pool->capacity) {
        size_t capacity = 2 * pool->capacity + pool->count;
        toss *tosses = reallocarray(pool->tosses, capacity, sizeof *tosses);
        if (!tosses) {
            return fail_no_memory(roll->error);
        }
        pool->tosses = tosses;
        pool->capacity = capacity;
    }
    int32_t face = dice_die_face(&pool->die, parlor_random_below(&roll->random, pool->die.count));
    pool->tosses[pool->toss_count] = (toss){place, pool->toss_count, face, is_added};
    pool->toss_count++;
    pool->showing[place] = face;
    return PARLOR_OK;
}

/* A reroll or an explosion, for every die. */
static parlor_status repeat(roller *roll, table *pool, const dice_clause *clause) {
    int32_t target = roll->values[clause->operand];
    int64_t limit = dice_clause_is_unlimited(clause) ? INT64_MAX : roll->values[clause->limit];
    for (uint32_t place = 0; place < pool->count; place++) {
        for (int64_t done = 0;
             done < limit && dice_matches(clause->test, pool->showing[place], target); done++) {
            parlor_status status = charge(roll, pool->node, 1);
            if (status == PARLOR_OK) {
                status = toss_die(roll, pool, place, clause->kind == DICE_EXPLODE);
            }
            if (status != PARLOR_OK) {
                return status;
            }
        }
    }
    return PARLOR_OK;
}

static int by_place(const void *left, const void *right) {
    const toss *a = left;
    const toss *b = right;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->time > b->time) - (a->time < b->time);
}

/* Turns the tosses into the term's dice, each kept unless it was rerolled. */
static parlor_status record(table *pool, rolled_term *out, parlor_error *error) {
    out->dice = calloc(pool->toss_count, sizeof *out->dice);
    out->parts = calloc(pool->toss_count, sizeof *out->parts);
    if (!out->dice || !out->parts) {
        return fail_no_memory(error);
    }
    qsort(pool->tosses, pool->toss_count, sizeof *pool->tosses, by_place);
    size_t count = 0;
    for (size_t i = 0; i < pool->toss_count; i++) {
        const toss *now = &pool->tosses[i];
        out->parts[i] = now->face;
        bool is_again = i > 0 && now[-1].place == now->place;
        if (is_again && now->is_added) {
            parlor_die *die = &out->dice[count - 1];
            die->value = dice_add(die->value, now->face);
            die->part_count += die->parts ? 1 : 2;
            die->parts = out->parts + i + 1 - die->part_count;
            continue;
        }
        if (is_again) {
            out->dice[count - 1].fate = PARLOR_DIE_REROLLED;
        }
        out->dice[count++] = (parlor_die){now->face, PARLOR_DIE_KEPT};
    }
    out->term.die_count = count;
    return PARLOR_OK;
}

/* Equal dice rank by place, so that each has a rank of its own. */
static int by_value(const void *left, const void *right) {
    const parlor_die *a = *(parlor_die *const *)left;
    const parlor_die *b = *(parlor_die *const *)right;
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* Marks the dice that are dropped, and totals the rest. */
static parlor_status score(const roller *roll, const table *pool, rolled_term *out) {
    parlor_die **ranked = calloc(pool->count, sizeof *ranked);
    if (!ranked) {
        return fail_no_memory(roll->error);
    }
    uint32_t count = 0;
    for (size_t i = 0; i < out->term.die_count; i++) {
        if (out->dice[i].fate == PARLOR_DIE_KEPT) {
            ranked[count++] = &out->dice[i];
        }
    }
    qsort(ranked, count, sizeof *ranked, by_value);

    const dice_pool *rules = &roll->tree->pools[pool->node->pool];
    const dice_clause *counting = NULL;
    dice_window kept = {0, count};
    for (uint32_t i = 0; i < rules->clause_count; i++) {
        const dice_clause *clause = &roll->tree->clauses[rules->first_clause + i];
        kept = dice_window_select(kept, clause->kind, roll->values[clause->operand]);
        counting = clause->kind == DICE_COUNT ? clause : NULL;
    }
    for (uint32_t rank = 0; rank < count; rank++) {
        int32_t value = ranked[rank]->value;
        if (rank < kept.start || rank >= kept.end) {
            ranked[rank]->fate = PARLOR_DIE_DROPPED;
        } else if (counting) {
            out->term.total += dice_matches(counting->test, value, roll->values[counting->operand]);
        } else {
            out->term.total = dice_add(out->term.total, value);
        }
    }
    free(ranked);
    return PARLOR_OK;
}

/* Refuses a pool that never ends or does not fit, before anything is drawn or allocated. */
static parlor_status admit_pool(roller *roll, const table *pool) {
    const dice_pool *rules = &roll->tree->pools[pool->node->pool];
    const dice_clause *clauses = roll->tree->clauses + rules->first_clause;
    for (uint32_t i = 0; i < rules->clause_count; i++) {
        if (dice_clause_is_unlimited(&clauses[i]) &&
            dice_die_matching(&pool->die, clauses[i].test, roll->values[clauses[i].operand]) ==
                pool->die.count) {
            return dice_fail_never_ends(&clauses[i], roll->error);
        }
    }
    return charge(roll, pool->node, pool->count);
}

static parlor_status toss_pool(roller *roll, table *pool) {
    const dice_pool *rules = &roll->tree->pools[pool->node->pool];
    const dice_clause *clauses = roll->tree->clauses + rules->first_clause;
    parlor_status status = PARLOR_OK;
    pool->showing = calloc(pool->count, sizeof *pool->showing);
    if (!pool->showing) {
        return fail_no_memory(roll->error);
    }
    for (uint32_t place = 0; place < pool->count && status == PARLOR_OK; place++) {
        status = toss_die(roll, pool, place, false);
    }
    for (uint32_t i = 0; i < rules->clause_count && status == PARLOR_OK; i++) {
        if (dice_clause_repeats(&clauses[i])) {
            status = repeat(roll, pool, &clauses[i]);
        }
    }
    return status;
}

parlor_status dice_roll_pool(roller *roll, const dice_node *node, rolled_term *out) {
    const dice_pool *rules = &roll->tree->pools[node->pool];
    uint32_t count = (uint32_t)dice_highest(roll->values[rules->count], 0);
    if (count == 0) {
        return PARLOR_OK;
    }
    int32_t size = rules->size == DICE_NONE ? 0 : roll->values[rules->size];
    table pool = {node, dice_pool_die(roll->tree, rules, size), count};
    parlor_status status = admit_pool(roll, &pool);
    if (status == PARLOR_OK) {
        status = toss_pool(roll, &pool);
    }
    if (status == PARLOR_OK) {
        status = record(&pool, out, roll->error);
    }
    if (status == PARLOR_OK) {
        status = score(roll, &pool, out);
    }
    free(pool.showing);
    free(pool.tosses);
    return status;
}

parlor_status dice_roll_range(roller *roll, const dice_node *node, rolled_term *out) {
    parlor_status status = charge(roll, node, 1);
    if (status != PARLOR_OK) {
        return status;
    }
    int64_t low = roll->values[node->left];
    int64_t width = roll->values[node->right] - low + 1;
    if (width > 0) {
        uint32_t draw = width > UINT32_MAX ? parlor_random_u32(&roll->random)
                                           : parlor_random_below(&roll->random, (uint32_t)width);
        out->term.total = (int32_t)(low + draw);
    }
    out->dice = malloc(sizeof *out->dice);
    if (!out->dice) {
        return fail_no_memory(roll->error);
    }
    *out->dice = (parlor_die){out->term.total, PARLOR_DIE_KEPT};
    out->term.die_count = 1;
    return PARLOR_OK;
}

/* A pool of n dice costs n log n time, and memory for each die that was charged to the budget. */
#include "language/roller.h"

#include <stdlib.h>

#include "language/arithmetic.h"
#include "language/pool.h"
#include "language/sets.h"

/* One roll of one of a pool's dice. Sorted by place and then by time, these tell each die's story.
 */
typedef struct toss {
    uint32_t place;
    size_t time;
    int32_t face;
    bool is_added; /* by an explosion; otherwise it replaces what the place showed */
} toss;

/* A dice term while it is being rolled. */
typedef struct tossed_dice {
    const dice_node *node;
    dice_die die;
    uint32_t count;
    int32_t *showing; /* the latest face at each place */
    toss *tosses;
    size_t toss_count;
    size_t capacity;
} tossed_dice;

parlor_status roller_charge(roller *roll, const dice_node *node, uint64_t dice) {
    uint64_t remaining = roll->budget - roll->consumed;
    if (dice > remaining) {
        return dice_fail_budget(node, (parlor_shortfall){dice, remaining, roll->consumed},
                                roll->shortfall, roll->error);
    }
    roll->consumed += dice;
    return PARLOR_OK;
}

parlor_status roller_make_room(roller *roll, rolled_term *out, size_t dice) {
    out->dice = reallocarray(NULL, dice + 1, sizeof *out->dice);
    return out->dice ? PARLOR_OK : fail_no_memory(roll->error);
}

static parlor_status toss_die(roller *roll, tossed_dice *pool, uint32_t place, bool is_added) {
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
static parlor_status repeat(roller *roll, tossed_dice *pool, const dice_clause *clause) {
    int32_t target = roll->values[clause->operand];
    int64_t limit = dice_clause_is_unlimited(clause) ? INT64_MAX : roll->values[clause->limit];
    for (uint32_t place = 0; place < pool->count; place++) {
        for (int64_t done = 0;
             done < limit && dice_matches(clause->test, pool->showing[place], target); done++) {
            parlor_status status = roller_charge(roll, pool->node, 1);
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
static parlor_status record(tossed_dice *pool, bool is_separate, rolled_term *out,
                            parlor_error *error) {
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
        if (is_again && now->is_added && !is_separate) {
            parlor_die *die = &out->dice[count - 1];
            die->value = dice_add(die->value, now->face);
            die->part_count += die->parts ? 1 : 2;
            die->parts = out->parts + i + 1 - die->part_count;
            continue;
        }
        if (is_again && !now->is_added) {
            out->dice[count - 1].fate = PARLOR_DIE_REROLLED;
        }
        out->dice[count++] = (parlor_die){now->face, PARLOR_DIE_KEPT};
    }
    out->term.die_count = count;
    return PARLOR_OK;
}

/* Applies `minimum` and `maximum`. */
static parlor_status limit_dice(roller *roll, const dice_pool *rules, rolled_term *out) {
    dice_limits limits = dice_pool_limits(roll->tree, rules, roll->values);
    for (size_t i = 0; i < out->term.die_count; i++) {
        parlor_die *die = &out->dice[i];
        die->rolled = die->value;
        if (die->fate == PARLOR_DIE_KEPT) {
            die->value = dice_limit(limits, die->value);
        }
    }
    return PARLOR_OK;
}

/* Refuses a pool that never ends or does not fit, before anything is drawn or allocated. */
static parlor_status admit_pool(roller *roll, const tossed_dice *pool) {
    const dice_pool *rules = &roll->tree->pools[pool->node->pool];
    const dice_clause *clauses = roll->tree->clauses + rules->first_clause;
    for (uint32_t i = 0; i < rules->clause_count; i++) {
        if (dice_clause_is_unlimited(&clauses[i]) &&
            dice_die_matching(&pool->die, clauses[i].test, roll->values[clauses[i].operand]) ==
                pool->die.count) {
            return dice_fail_never_ends(&clauses[i], roll->error);
        }
    }
    return roller_charge(roll, pool->node, pool->count);
}

static parlor_status toss_pool(roller *roll, tossed_dice *pool) {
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

parlor_status roller_toss_dice(roller *roll, const dice_node *node, rolled_term *out) {
    const dice_pool *rules = &roll->tree->pools[node->pool];
    uint32_t count = (uint32_t)dice_highest(roll->values[rules->count], 0);
    if (count == 0) {
        return PARLOR_OK;
    }
    int32_t size = rules->size == DICE_NONE ? 0 : roll->values[rules->size];
    tossed_dice pool = {node, dice_pool_die(roll->tree, rules, size), count};
    parlor_status status = admit_pool(roll, &pool);
    if (status == PARLOR_OK) {
        status = toss_pool(roll, &pool);
    }
    if (status == PARLOR_OK) {
        status = record(&pool, dice_pool_separate_explosion(roll->tree, rules), out, roll->error);
    }
    if (status == PARLOR_OK) {
        status = limit_dice(roll, rules, out);
    }
    free(pool.showing);
    free(pool.tosses);
    return status;
}

/* Without bias, from 0 to `bound` - 1. */
static uint64_t draw_below(parlor_random *random, uint64_t bound) {
    uint64_t draw;
    do {
        draw = parlor_random_u64(random);
    } while (draw < -bound % bound);
    return draw % bound;
}

parlor_status roller_draw_cards(roller *roll, const dice_node *node, rolled_term *out) {
    const dice_pool *pool = &roll->tree->pools[node->pool];
    uint32_t *copies = calloc(pool->entry_count, sizeof *copies);
    if (!copies) {
        return fail_no_memory(roll->error);
    }
    dice_deck deck = dice_deck_open(roll->tree, pool, roll->values, copies);
    parlor_status status = roller_charge(roll, node, deck.hand);
    if (status == PARLOR_OK) {
        status = roller_make_room(roll, out, deck.hand);
    }
    while (status == PARLOR_OK && out->term.die_count < deck.hand) {
        roller_add_die(out, dice_deck_take(&deck, draw_below(&roll->random, deck.cards)));
    }
    free(copies);
    return status;
}

parlor_status roller_draw_range(roller *roll, const dice_node *node, rolled_term *out) {
    parlor_status status = roller_charge(roll, node, 1);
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
    status = roller_make_room(roll, out, 1);
    if (status == PARLOR_OK) {
        roller_add_die(out, out->term.total);
    }
    return status;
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

/* Ranks the dice that were not rerolled and lists their sets. Gives how many sets there are. */
static size_t list_sets(rolled_term *term, parlor_die **ranked, dice_set *sets) {
    size_t dice = 0;
    for (size_t i = 0; i < term->term.die_count; i++) {
        if (term->dice[i].fate == PARLOR_DIE_KEPT) {
            ranked[dice++] = &term->dice[i];
        }
    }
    qsort(ranked, dice, sizeof *ranked, by_value);
    size_t count = 0;
    for (uint32_t rank = 0; rank < dice; rank++) {
        if (count == 0 || sets[count - 1].value != ranked[rank]->value) {
            sets[count++] = (dice_set){ranked[rank]->value, .rank = rank};
        }
        sets[count - 1].size++;
        ranked[rank]->fate = PARLOR_DIE_DROPPED; /* unless it proves to be kept */
    }
    return count;
}

parlor_status roller_score(roller *roll, const dice_pool *pool, rolled_term *out) {
    parlor_die **ranked = calloc(out->term.die_count + 1, sizeof *ranked);
    dice_set *sets = calloc(out->term.die_count + 1, sizeof *sets);
    bool has_room = ranked && sets;
    if (has_room) {
        size_t count = list_sets(out, ranked, sets);
        count = dice_sets_select(sets, count, roll->tree, pool, roll->values);
        out->term.total = dice_sets_read(sets, count, roll->tree, pool, roll->values);
        for (const dice_set *set = sets; set < sets + count; set++) {
            for (uint32_t rank = set->rank; rank < set->rank + set->size; rank++) {
                ranked[rank]->fate = PARLOR_DIE_KEPT;
            }
        }
    }
    free(ranked);
    free(sets);
    return has_room ? PARLOR_OK : fail_no_memory(roll->error);
}

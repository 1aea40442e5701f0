#include "language/pool.h"

#include "language/arithmetic.h"

dice_die dice_pool_die(const dice_tree *tree, const dice_pool *pool, int32_t size) {
    if (pool->size != DICE_NONE) {
        return dice_die_between(1, size);
    }
    dice_die die = {tree->faces + pool->first_face, pool->face_count, INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < die.count; i++) {
        die.lowest = dice_lowest(die.lowest, die.listed[i]);
        die.highest = dice_highest(die.highest, die.listed[i]);
    }
    return die;
}

static uint32_t within(int64_t value, uint32_t most) {
    return value < 0 ? 0 : value > most ? most : (uint32_t)value;
}

uint32_t dice_die_matching(const dice_die *die, dice_op test, int32_t operand) {
    if (die->listed) {
        uint32_t matching = 0;
        for (uint32_t i = 0; i < die->count; i++) {
            matching += dice_matches(test, die->listed[i], operand);
        }
        return matching;
    }
    uint32_t below = within((int64_t)operand - die->lowest, die->count);
    uint32_t above = within((int64_t)die->highest - operand, die->count);
    uint32_t equal = die->count - below - above;
    return below * dice_matches(test, -1, 0) + equal * dice_matches(test, 0, 0) +
           above * dice_matches(test, 1, 0);
}

dice_limits dice_pool_limits(const dice_tree *tree, const dice_pool *pool, const int32_t *values) {
    dice_limits limits = {INT32_MIN, INT32_MAX};
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (clause->kind == DICE_MINIMUM) {
            limits.minimum = values[clause->operand];
        } else if (clause->kind == DICE_MAXIMUM) {
            limits.maximum = values[clause->operand];
        }
    }
    return limits;
}

dice_deck dice_deck_open(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                         uint32_t *copies) {
    dice_deck deck = {dice_pool_entries(tree, pool), copies};
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        copies[i] = (uint32_t)dice_highest(values[deck.entries[i].node], 0);
        deck.cards += copies[i];
    }
    deck.hand =
        within(values[pool->count], deck.cards < INT32_MAX ? (uint32_t)deck.cards : INT32_MAX);
    return deck;
}

int32_t dice_deck_take(dice_deck *deck, uint64_t position) {
    uint32_t entry = 0;
    for (; position >= deck->copies[entry]; entry++) {
        position -= deck->copies[entry];
    }
    deck->copies[entry]--;
    deck->cards--;
    return deck->entries[entry].value;
}

dice_window dice_window_select(dice_window window, dice_clause_kind kind, int32_t amount) {
    uint32_t taken = within(amount, window.end - window.start);
    switch (kind) {
    case DICE_DROP_LOWEST:
        return (dice_window){window.start + taken, window.end};
    case DICE_DROP_HIGHEST:
        return (dice_window){window.start, window.end - taken};
    case DICE_KEEP_LOWEST:
        return (dice_window){window.start, window.start + taken};
    case DICE_KEEP_HIGHEST:
        return (dice_window){window.end - taken, window.end};
    default:
        return window;
    }
}

const dice_clause *dice_endless_clause(const dice_tree *tree, const dice_pool *pool,
                                       const dice_die *die, const int32_t *values) {
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (dice_clause_is_unlimited(clause) &&
            dice_die_matching(die, clause->test, values[clause->operand]) == die->count) {
            return clause;
        }
    }
    return NULL;
}

#include "language/sets.h"

#include "language/arithmetic.h"
#include "language/pool.h"

static size_t keep_window(dice_set *sets, size_t count, dice_clause_kind kind, int32_t amount) {
    dice_window window = {0, 0};
    for (size_t i = 0; i < count; i++) {
        window.end += sets[i].size;
    }
    window = dice_window_select(window, kind, amount);
    size_t kept = 0;
    uint32_t below = 0;
    for (size_t i = 0; i < count; i++) {
        dice_set set = sets[i];
        uint32_t start = below > window.start ? below : window.start;
        uint32_t end = below + set.size < window.end ? below + set.size : window.end;
        if (start < end) {
            sets[kept++] = (dice_set){set.value, end - start, set.rank + start - below};
        }
        below += set.size;
    }
    return kept;
}

static size_t keep_passing(dice_set *sets, size_t count, const dice_clause *clause,
                           int32_t operand) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t tested = clause->kind == DICE_KEEP_SETS ? (int32_t)sets[i].size : sets[i].value;
        if (dice_matches(clause->test, tested, operand)) {
            sets[kept++] = sets[i];
        }
    }
    return kept;
}

size_t dice_sets_select(dice_set *sets, size_t count, const dice_tree *tree, const dice_pool *pool,
                        const int32_t *values) {
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (dice_clause_selects(clause)) {
            count = keep_window(sets, count, clause->kind, values[clause->operand]);
        } else if (dice_clause_filters(clause)) {
            count = keep_passing(sets, count, clause, values[clause->operand]);
        }
    }
    return count;
}

int32_t dice_sets_read(const dice_set *sets, size_t count, const dice_tree *tree,
                       const dice_pool *pool, const int32_t *values) {
    const dice_clause *reader = dice_pool_reader(tree, pool);
    int32_t result = 0;
    int32_t run = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t value = sets[i].value;
        int32_t size = (int32_t)sets[i].size;
        if (!reader) {
            result = dice_clamp(result + (int64_t)value * size);
        } else if (reader->kind == DICE_COUNT) {
            result += dice_matches(reader->test, value, values[reader->operand]) ? size : 0;
        } else if (reader->kind == DICE_COUNT_SETS) {
            result += dice_matches(reader->test, size, values[reader->operand]);
        } else if (reader->kind == DICE_LARGEST_SET) {
            result = dice_highest(result, size);
        } else {
            run = i > 0 && sets[i - 1].value == value - 1 ? run + 1 : 1;
            result = dice_highest(result, run);
        }
    }
    return result;
}

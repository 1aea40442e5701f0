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

static size_t drop_matching(dice_set *sets, size_t count, const dice_set_list *rival) {
    size_t kept = 0;
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        dice_set set = sets[i];
        while (next < rival->count && rival->sets[next].value < set.value) {
            next++;
        }
        bool is_matched = next < rival->count && rival->sets[next].value == set.value;
        uint32_t lost = is_matched ? rival->sets[next].size : 0;
        if (set.size > lost) {
            sets[kept++] = (dice_set){set.value, set.size - lost, set.rank};
        }
    }
    return kept;
}

void dice_sets_select(dice_set_list *dice, const dice_pool *pool, const dice_operands *operands) {
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(operands->tree, pool)[i];
        uint32_t operand = clause->operand;
        if (dice_clause_selects(clause)) {
            dice->count =
                keep_window(dice->sets, dice->count, clause->kind, operands->values[operand]);
        } else if (clause->kind == DICE_DROP_MATCHING) {
            dice->count = drop_matching(dice->sets, dice->count, &operands->lists[operand]);
        } else if (dice_clause_filters(clause)) {
            dice->count = keep_passing(dice->sets, dice->count, clause, operands->values[operand]);
        }
    }
}

static int64_t count_pairs(const dice_set_list *dice, dice_op test, const dice_set_list *rival) {
    int64_t passing = 0;
    uint32_t paired = 0; /* of the dice in each side's set in hand */
    uint32_t rival_paired = 0;
    for (size_t i = dice->count, j = rival->count; i > 0 && j > 0;) {
        dice_set own = dice->sets[i - 1];
        dice_set other = rival->sets[j - 1];
        uint32_t pairs = (uint32_t)dice_lowest((int32_t)(own.size - paired),
                                               (int32_t)(other.size - rival_paired));
        passing += dice_matches(test, own.value, other.value) ? pairs : 0;
        paired = (paired + pairs) % own.size;
        rival_paired = (rival_paired + pairs) % other.size;
        i -= paired == 0;
        j -= rival_paired == 0;
    }
    return passing;
}

int64_t dice_sets_read(const dice_set_list *dice, const dice_pool *pool,
                       const dice_operands *operands) {
    const dice_clause *reader = dice_pool_reader(operands->tree, pool);
    if (reader && reader->kind == DICE_COUNT_PAIRS) {
        return count_pairs(dice, reader->test, &operands->lists[reader->operand]);
    }
    int64_t result = 0;
    int32_t run = 0;
    for (size_t i = 0; i < dice->count; i++) {
        int32_t value = dice->sets[i].value;
        int32_t size = (int32_t)dice->sets[i].size;
        if (!reader) {
            result += (int64_t)value * size;
        } else if (reader->kind == DICE_COUNT) {
            result +=
                dice_matches(reader->test, value, operands->values[reader->operand]) ? size : 0;
        } else if (reader->kind == DICE_COUNT_SETS) {
            result += dice_matches(reader->test, size, operands->values[reader->operand]);
        } else if (reader->kind == DICE_LARGEST_SET) {
            result = size > result ? size : result;
        } else {
            run = i > 0 && dice->sets[i - 1].value == value - 1 ? run + 1 : 1;
            result = run > result ? run : result;
        }
    }
    return result;
}

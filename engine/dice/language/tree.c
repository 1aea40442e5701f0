#include "language/tree.h"

#include <stdlib.h>
#include <string.h>

bool dice_tree_reserve(dice_tree *tree, const dice_tree *room) {
    *tree = (dice_tree){
        .nodes = reallocarray(NULL, (size_t)room->node_count + 1, sizeof *tree->nodes),
        .pools = reallocarray(NULL, (size_t)room->pool_count + 1, sizeof *tree->pools),
        .clauses = reallocarray(NULL, (size_t)room->clause_count + 1, sizeof *tree->clauses),
        .entries = reallocarray(NULL, (size_t)room->entry_count + 1, sizeof *tree->entries),
        .faces = reallocarray(NULL, (size_t)room->face_count + 1, sizeof *tree->faces),
    };
    return tree->nodes && tree->pools && tree->clauses && tree->entries && tree->faces;
}

bool dice_tree_copy(dice_tree *copy, const dice_tree *tree, uint32_t spare_nodes) {
    dice_tree room;
    dice_tree counts = *tree;
    counts.node_count += spare_nodes;
    if (!dice_tree_reserve(&room, &counts)) {
        *copy = room;
        return false;
    }
    *copy = *tree;
    copy->nodes = memcpy(room.nodes, tree->nodes, tree->node_count * sizeof *tree->nodes);
    copy->pools = memcpy(room.pools, tree->pools, tree->pool_count * sizeof *tree->pools);
    copy->clauses = memcpy(room.clauses, tree->clauses, tree->clause_count * sizeof *tree->clauses);
    copy->entries = memcpy(room.entries, tree->entries, tree->entry_count * sizeof *tree->entries);
    copy->faces = memcpy(room.faces, tree->faces, tree->face_count * sizeof *tree->faces);
    return true;
}

void dice_tree_free(dice_tree *tree) {
    free(tree->nodes);
    free(tree->pools);
    free(tree->clauses);
    free(tree->entries);
    free(tree->faces);
}

const dice_clause *dice_pool_last_clause(const dice_tree *tree, const dice_pool *pool) {
    return pool->clause_count ? &dice_pool_clauses(tree, pool)[pool->clause_count - 1] : NULL;
}

const dice_clause *dice_pool_reader(const dice_tree *tree, const dice_pool *pool) {
    const dice_clause *last = dice_pool_last_clause(tree, pool);
    return last && dice_clause_reads(last) ? last : NULL;
}

const dice_clause *dice_pool_count_clause(const dice_tree *tree, const dice_pool *pool) {
    const dice_clause *last = dice_pool_last_clause(tree, pool);
    return last && last->kind == DICE_COUNT ? last : NULL;
}

const dice_clause *dice_pool_separate_explosion(const dice_tree *tree, const dice_pool *pool) {
    const dice_clause *clauses = dice_pool_clauses(tree, pool);
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        if (clauses[i].is_separate) {
            return &clauses[i];
        }
    }
    return NULL;
}

dice_clause *dice_unlimited_explosion(const dice_tree *tree, uint32_t node) {
    const dice_pool *pool = dice_node_pool(tree, node);
    for (uint32_t i = 0; pool && i < pool->clause_count; i++) {
        dice_clause *clause = &tree->clauses[pool->first_clause + i];
        if (clause->kind == DICE_EXPLODE && dice_clause_is_unlimited(clause)) {
            return clause;
        }
    }
    return NULL;
}

bool dice_turns_may_go_on(const dice_tree *tree, uint32_t node) {
    const dice_node *turns = &tree->nodes[node];
    return dice_turns_are_unlimited(turns) && !turns->is_endless &&
           tree->nodes[turns->left].low <= 0 && tree->nodes[turns->right].high > 0;
}

bool dice_pool_has_rival(const dice_tree *tree, const dice_pool *pool) {
    bool has_rival = false;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        has_rival |= dice_clause_has_rival(&dice_pool_clauses(tree, pool)[i]);
    }
    return has_rival;
}

bool dice_pool_is_simple(const dice_tree *tree, const dice_pool *pool) {
    bool is_simple = !pool->is_held;
    for (uint32_t i = 0; i < pool->clause_count && is_simple; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        is_simple = clause->is_separate
                        ? i + 1 == pool->clause_count && pool->initial.low >= 0
                        : clause->kind <= DICE_KEEP_HIGHEST || clause->kind == DICE_COUNT;
    }
    return is_simple;
}

const char *dice_operator_symbol(dice_op op) {
    static const char *const symbols[] = {
        [DICE_ADD] = "+",      [DICE_SUBTRACT] = "-",  [DICE_MULTIPLY] = "*",
        [DICE_DIVIDE] = "/",   [DICE_REMAINDER] = "%", [DICE_POWER] = "^",
        [DICE_EQUAL] = "==",   [DICE_UNEQUAL] = "!=",  [DICE_LESS] = "<",
        [DICE_AT_MOST] = "<=", [DICE_GREATER] = ">",   [DICE_AT_LEAST] = ">=",
        [DICE_AND] = "and",    [DICE_OR] = "or",
    };
    return symbols[op];
}

const char *dice_test_symbol(dice_op test) {
    return test == DICE_EQUAL ? "=" : dice_operator_symbol(test);
}

const char *dice_clause_words(dice_clause_kind kind) {
    static const char *const words[] = {
        [DICE_REROLL] = "reroll",
        [DICE_EXPLODE] = "explode",
        [DICE_MINIMUM] = "minimum",
        [DICE_MAXIMUM] = "maximum",
        [DICE_DROP_LOWEST] = "drop lowest",
        [DICE_DROP_HIGHEST] = "drop highest",
        [DICE_KEEP_LOWEST] = "keep lowest",
        [DICE_KEEP_HIGHEST] = "keep highest",
        [DICE_KEEP_VALUES] = "keep",
        [DICE_KEEP_SETS] = "keep sets",
        [DICE_DROP_MATCHING] = "drop matching",
        [DICE_COUNT] = "count",
        [DICE_COUNT_SETS] = "count sets",
        [DICE_COUNT_PAIRS] = "count pairs",
        [DICE_LARGEST_SET] = "largest set",
        [DICE_LONGEST_RUN] = "longest run",
    };
    return words[kind];
}
